// WGSL has no 16-bit integers. The writer holds each in 32 bits, extended by its own sign, and this pass leaves it
// little else to do.
// Needs: no buffer whose WGSL type holds one, so it runs after buffers are viewed as words.
// Guarantees: a 16-bit integer is only moved about, or converted by SConvert and UConvert.

import { bitsOf, isInteger, isSigned, Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import { Inst, type Opcode } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";
import { rewrite } from "../../ir/visit.js";
import { OPERATIONS, REDUCTIONS } from "../operation-table.js";

const CONVERSIONS: ReadonlyMap<Opcode, { readonly scalar: Scalar }> = new Map([
  [Op.ConvertSToF, { scalar: Scalar.Int }],
  [Op.ConvertUToF, { scalar: Scalar.Uint }],
  [Op.ConvertFToS, { scalar: Scalar.Int }],
  [Op.ConvertFToU, { scalar: Scalar.Uint }],
]);

export const isShort = ({ scalar }: IrType): boolean => isInteger(scalar) && bitsOf(scalar) === 16;

export const hasShortIntegers = (module: Module): boolean =>
  module.declarations.some((each) => !(each instanceof Inst) && isShort(each));

export function widenShortIntegers(module: Module): void {
  rewrite(module, (inst, builder) => {
    const short = [inst, ...inst.args].find(({ type }) => isShort(type) && !type.opaque);
    if (!short) return inst;
    if (inst.op === Op.Bitcast) return fromHalves(builder, halvesOf(builder, inst.args[0]), inst.type);
    const row = OPERATIONS.get(inst.op) ?? REDUCTIONS.get(inst.op) ?? CONVERSIONS.get(inst.op);
    return row ? widen(builder, inst, row.scalar ?? (isSigned(short.type.scalar) ? Scalar.Int : Scalar.Uint)) : inst;
  });
}

/** Does the operation on the 32-bit `scalar`. */
function widen(builder: Builder, { op, type, args, literals, details }: Inst, scalar: Scalar): Inst {
  const convert = scalar === Scalar.Int ? Op.SConvert : Op.UConvert;
  const operands = args.map((arg) =>
    isShort(arg.type) ? builder.emit(convert, builder.shaped(scalar, arg.type), [arg]) : arg,
  );
  const wide = builder.emit(op, isShort(type) ? builder.shaped(scalar, type) : type, operands, literals);
  const result = isShort(type) ? builder.emit(convert, type, [wide]) : wide;
  result.details = details;
  return result;
}

/** Each 16 bits of a value, as a uint. */
function halvesOf(builder: Builder, value: Inst): Inst[] {
  const { constants, types } = builder;
  const uint = types.scalar(Scalar.Uint);
  const lanes = Array.from({ length: value.type.count }, (_, i) => builder.extract(value, i));
  return lanes.flatMap((lane) => {
    const { type } = lane;
    if (isShort(type)) return builder.emit(Op.UConvert, uint, [lane]);
    if (type.scalar === Scalar.Float16) {
      return builder.emit(Op.Bitcast, uint, [
        builder.construct(types.vector(type, 2), [lane, constants.scalar(type, 0)]),
      ]);
    }
    const word = builder.emit(Op.Bitcast, uint, [lane]);
    return [0, 16].map((bit) =>
      builder.emit(Op.BitFieldUExtract, uint, [word, constants.uint(bit), constants.uint(16)]),
    );
  });
}

function fromHalves(builder: Builder, halves: readonly Inst[], whole: IrType): Inst {
  const type = builder.types.scalar(whole.scalar);
  const lanes = Array.from({ length: whole.count }, (_, i) => {
    if (isShort(type)) return builder.emit(Op.UConvert, type, [halves[i]]);
    if (type.scalar === Scalar.Float16) {
      return builder.extract(builder.emit(Op.Bitcast, builder.types.vector(type, 2), [halves[i]]), 0);
    }
    const [low, high] = halves.slice(2 * i);
    const sixteen = builder.constants.uint(16);
    return builder.emit(Op.Bitcast, type, [builder.emit(Op.BitFieldInsert, low.type, [low, high, sixteen, sixteen])]);
  });
  return builder.construct(whole, lanes);
}
