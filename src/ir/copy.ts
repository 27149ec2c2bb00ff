// Copies between types that hold the same values in different forms: with other offsets and strides, or with bools
// and integer matrices in the form that buffers keep them.
import { isFloat, Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { type Builder, isScalar } from "./builder.js";
import type { Inst } from "./instruction.js";
import { type IrType, partType } from "./types.js";

/** An array with more components is copied by a loop. */
export const LONGEST_EXPANDED_ARRAY = 64;
/** In a buffer, a component has at most a row to itself. */
const MAX_EXPANDED_BYTES = LONGEST_EXPANDED_ARRAY * 16;

export const isScalarOrVector = (type: IrType): boolean => type.op === Op.TypeVector || isScalar(type);

/** What Op.CopyLogical means, in instructions that every target has. */
export function expandCopy(builder: Builder, value: Inst, type: IrType): Inst {
  if (value.type === type) return value;
  if (isScalarOrVector(type) && isScalarOrVector(value.type)) return copyLanes(builder, value, type);
  // A handle or pointer is forwarded, though its image format or block may differ.
  if (type.op === Op.TypePointer || (type.opaque && type.op !== Op.TypeStruct && type.op !== Op.TypeArray))
    return value;
  if (type.count * Math.max(type.stride, value.type.stride) > MAX_EXPANDED_BYTES)
    return copyByLoop(builder, value, type);
  const parts: Inst[] = [];
  for (let i = 0; i < type.count; i++) parts.push(expandCopy(builder, builder.extract(value, i), partType(type, i)));
  return builder.construct(type, parts);
}

function copyLanes(builder: Builder, value: Inst, type: IrType): Inst {
  const { constants } = builder;
  if (type.scalar === Scalar.Bool) {
    const bits = isFloat(value.type.scalar) ? copyLanes(builder, value, builder.shaped(Scalar.Uint, type)) : value;
    return builder.emit(Op.INotEqual, type, [bits, constants.splat(bits.type, 0)]);
  }
  if (value.type.scalar !== Scalar.Bool) return builder.emit(Op.Bitcast, type, [value]);
  const bits = isFloat(type.scalar) ? builder.shaped(Scalar.Uint, type) : type;
  const one = constants.splat(bits, 1);
  return expandCopy(builder, builder.emit(Op.Select, bits, [value, one, constants.splat(bits, 0)]), type);
}

function copyByLoop(builder: Builder, value: Inst, type: IrType): Inst {
  const source = builder.variable(value.type);
  const target = builder.variable(type);
  builder.write(source, value);
  builder.repeat(type.count, (index) => {
    const element = expandCopy(builder, builder.load(builder.accessChain([source, index])), type.element);
    builder.write(builder.accessChain([target, index]), element);
  });
  return builder.load(target);
}
