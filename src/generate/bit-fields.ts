// Reads and writes a bit-field within the integer that stores it.
import { fit } from "../base/arithmetic.js";
import { Operator } from "../base/operator.js";
import { bitsOf, isSigned, Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { Kind, NodeOf } from "../tree/nodes.js";
import { scalarType, UINT } from "../tree/types.js";
import type { Generator } from "./generator.js";

type BitField = NodeOf<Kind.BitField>;

export function extractBitField(generator: Generator, storage: Inst, { data, type }: BitField): Inst {
  const { constants } = generator;
  // Signed and unsigned fields may share their storage.
  const word = generator.convert(storage, type.scalar === Scalar.Bool ? UINT : scalarType(type.scalar));
  const { scalar } = word.type;
  const bits = bitsOf(scalar);
  // Vulkan has the bit-field instructions for 32 bits only.
  if (bits === 32) {
    const op = isSigned(scalar) ? Op.BitFieldSExtract : Op.BitFieldUExtract;
    return generator.convert(
      generator.emit(op, word.type, [word, constants.uint(data.offset), constants.uint(data.width)]),
      type,
    );
  }
  const atTop = generator.operate(Operator.ShiftLeft, word, constants.uint(bits - data.offset - data.width));
  return generator.operate(Operator.ShiftRight, atTop, constants.uint(bits - data.width));
}

export function insertBitField(generator: Generator, word: Inst, value: Inst, { data }: BitField): Inst {
  const { constants } = generator;
  const { type } = word;
  const field = generator.convert(value, scalarType(type.scalar));
  const offset = constants.uint(data.offset);
  if (bitsOf(type.scalar) === 32) {
    return generator.emit(Op.BitFieldInsert, type, [word, field, offset, constants.uint(data.width)]);
  }
  const mask = ((1n << BigInt(data.width)) - 1n) << BigInt(data.offset);
  const others = generator.operate(Operator.BitAnd, word, constants.scalar(type, fit(~mask, type.scalar)));
  const shifted = generator.operate(Operator.ShiftLeft, field, offset);
  const own = generator.operate(Operator.BitAnd, shifted, constants.scalar(type, fit(mask, type.scalar)));
  return generator.operate(Operator.BitOr, others, own);
}
