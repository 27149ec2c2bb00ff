// Small questions about types and constants that every pass asks.
import { Scalar, type Value } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Constants } from "../../ir/constants.js";
import { isScalarOrVector } from "../../ir/copy.js";
import type { Inst } from "../../ir/instruction.js";
import type { IrType } from "../../ir/types.js";

export const isVector = (type: IrType): boolean => type.op === Op.TypeVector;

export const isAggregateIrType = (type: IrType): boolean =>
  type.op === Op.TypeStruct || type.op === Op.TypeArray || type.op === Op.TypeRuntimeArray;

/** An image, sampler, acceleration structure or buffer, which no variable, phi or selection may hold. */
export const isHandle = (type: IrType): boolean => type.opaque && !isAggregateIrType(type);

export const hasRuntimeArray = (type: IrType): boolean =>
  type.op === Op.TypeRuntimeArray ||
  (type.members.length > 0 && type.members[type.count - 1].type.op === Op.TypeRuntimeArray);

export const hasParts = (value: Inst): boolean =>
  value.op === Op.CompositeConstruct || value.op === Op.ConstantComposite;

const MAX_COUNTED = 0x3fffffff;

/** How many scalars, vectors, matrices and handles a type holds. */
export function leafCount(type: IrType): number {
  if (!isAggregateIrType(type)) return 1;
  if (type.leafCount > 0) return type.leafCount;
  let count = type.op === Op.TypeArray ? type.count * leafCount(type.element) : 0;
  for (let i = 0; i < type.members.length; i++) count += leafCount(type.members[i].type);
  type.leafCount = Math.min(count, MAX_COUNTED) | 0;
  return type.leafCount;
}

/** A scalar or vector with a small integer in every lane. */
export function splatOf(constants: Constants, type: IrType, value: number): Inst {
  const isWide = type.scalar === Scalar.Int64 || type.scalar === Scalar.Uint64;
  return constants.splat(type, isWide ? BigInt(value) : value);
}

export function holdsRayQuery(type: IrType): boolean {
  if (type.op === Op.TypeArray) return holdsRayQuery(type.element);
  for (let i = 0; i < type.members.length; i++) if (holdsRayQuery(type.members[i].type)) return true;
  return type.op === Op.TypeRayQueryKHR;
}

export function zeroOf(constants: Constants, type: IrType): Inst {
  if (type.opaque || type.op === Op.TypePointer || holdsRayQuery(type)) return constants.undef(type);
  if (type.template?.size === 0) return constants.undef(type);
  return isScalarOrVector(type) ? splatOf(constants, type, 0) : constants.null(type);
}

/** The value of a constant scalar, or of every lane of a constant vector if they are alike. */
export function uniformValue(value: Inst): Value | undefined {
  if (value.op === Op.Constant) return value.value;
  if (value.op !== Op.ConstantComposite || !isVector(value.type)) return undefined;
  return allSame(value.args) ? value.args[0].value : undefined;
}

/** Whether it is a constant with the small integer `wanted` in every lane. */
export function equals(value: Inst, wanted: number): boolean {
  const known = uniformValue(value);
  return known !== undefined && Number(known) === wanted;
}

/** The scalar in every lane of a vector that is built from it alone. */
export function splatted(value: Inst): Inst | undefined {
  if (!hasParts(value) || !isVector(value.type) || value.args.length !== value.type.count) return undefined;
  return allSame(value.args) ? value.args[0] : undefined;
}

export function allSame(values: readonly Inst[]): boolean {
  for (let i = 1; i < values.length; i++) if (values[i] !== values[0]) return false;
  return true;
}
