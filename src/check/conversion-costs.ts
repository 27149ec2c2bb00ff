// Which implicit conversions exist, and what each costs an overload.

import { LIMITS } from "../base/limits.js";
import { repeated } from "../base/lists.js";
import { bitsOf, isFloat, isLiteral, isSigned, SCALARS, Scalar, storedAs } from "../base/scalar.js";
import { isAggregate } from "../tree/categories.js";
import { ERROR_TYPE, isNumeric, type Type, TypeKind, withScalar } from "../tree/types.js";
import type { Checker } from "./checker.js";
import { basePath, isEnum } from "./conversions.js";
import { hasLanes } from "./long-vectors.js";
import { canConvertObject } from "./objects/conversions.js";
import { isRowOrColumn, rankOf } from "./promotions.js";

/** What a conversion costs. Those of a call's arguments add up, and each step outweighs 15 of the one before. */
export const enum Cost {
  /** A groupshared argument suits a groupshared parameter better than any other. */
  Reference = -1,
  Exact = 0,
  /** Between `float` and `float1`, from an enum to its integer, from a struct to its base. */
  Trivial = 1 << 6,
  CheapSplat = 1 << 10,
  Promotion = 1 << 14,
  ToSigned = 1 << 18,
  ToUnsigned = 1 << 22,
  /** To fewer bits, from a float to an integer, or to a bool. */
  Narrowing = 1 << 26,
  /** From an integer to a float, from a bool, or between objects. Both peers like it less than a narrowing. */
  Conversion = 1 << 30,
  Splat = 2 ** 34,
  Truncation = 2 ** 38,
  /** DXC has no such conversion, so it is only for a call that nothing else takes. */
  ToEnum = 2 ** 42,
  /** A template whose arguments had to be made to fit. */
  InexactDeduction = 2 ** 46,
  /** An argument that cannot be written, for an `out` parameter. If nothing is better, the call says why it fails. */
  Unwritable = 2 ** 47,
}

export const IMPOSSIBLE = Number.POSITIVE_INFINITY;

/** Whether a sum of costs has a narrowing in it. */
export const narrows = (cost: number): boolean => cost % Cost.Conversion >= Cost.Narrowing;

/** What it costs to convert a value of one type to another without a cast, or IMPOSSIBLE. */
export function conversionCost(checker: Checker, from: Type, to: Type): number {
  if (from === to) return Cost.Exact;
  if (isNumeric(from) && isNumeric(to)) return numericCost(checker, from, to);
  if (from === ERROR_TYPE || to === ERROR_TYPE) return Cost.Exact;
  if (convertsByLane(from, to)) return laneCost(checker, from, to);
  if (from.kind === TypeKind.Object || to.kind === TypeKind.Object) {
    return canConvertObject(from, to) ? Cost.Conversion : IMPOSSIBLE;
  }
  const path = basePath(from, to);
  if (path !== undefined) return Cost.Trivial * path.length;
  return convertsByMember(checker, from, to) ? Cost.Truncation : IMPOSSIBLE;
}

function numericCost(checker: Checker, from: Type, to: Type): number {
  const shape = shapeCost(checker, from, to);
  if (isEnum(to)) return shape + Cost.ToEnum;
  if (from.scalar === to.scalar) return shape || Cost.Trivial;
  // An enum would rather be any number than a bool.
  const testsEnum = to.scalar === Scalar.Bool && isEnum(from);
  return shape + scalarCost(checker, from.scalar, to.scalar) + (testsEnum ? Cost.Conversion : 0);
}

/** Whether both are scalars or vectors, one of them long, and `from` fills `to` or has enough components for it. */
export function convertsByLane(from: Type, to: Type): boolean {
  if (!(from.isLongVector || to.isLongVector) || !hasLanes(from) || !hasLanes(to)) return false;
  return from.components === 1 || from.components >= to.components;
}

function laneCost(checker: Checker, from: Type, to: Type): number {
  const conversion = scalarCost(checker, from.element.scalar, to.element.scalar);
  if (from.components === 1) return conversion + (checker.rules.splatBeforeConversion ? Cost.CheapSplat : Cost.Splat);
  const dropped = from.components - to.components;
  return dropped === 0 ? conversion : conversion + Cost.Truncation + dropped * Cost.Trivial;
}

function shapeCost(checker: Checker, from: Type, to: Type): number {
  if (from.kind === to.kind && from.rows === to.rows && from.columns === to.columns) return Cost.Exact;
  if (from.components === 1) {
    if (to.components === 1) return Cost.Trivial;
    return checker.rules.splatBeforeConversion ? Cost.CheapSplat : Cost.Splat;
  }
  // Of two truncations, the one that keeps more is better.
  const truncation = Cost.Truncation + (from.components - to.components) * Cost.Trivial;
  if (to.components === 1) return truncation;
  if (from.kind === to.kind) return to.rows <= from.rows && to.columns <= from.columns ? truncation : IMPOSSIBLE;
  if (from.components === to.components) return Cost.Trivial;
  return from.components > to.components && isRowOrColumn(from) && isRowOrColumn(to) ? truncation : IMPOSSIBLE;
}

/** The cost of changing the kind of scalar. Within one class of change, where DXC sees a tie, the nearest kind is the best. */
function scalarCost(checker: Checker, from: Scalar, to: Scalar): number {
  if (from === to) return Cost.Exact;
  if (to === Scalar.Bool) return Cost.Narrowing + 2 * Cost.Trivial;
  if (isFloat(to) !== isFloat(from)) {
    if (isFloat(to)) return Cost.Conversion + Cost.Trivial + rankDistance(Scalar.Float, to);
    return Cost.Narrowing + Cost.Trivial + rankDistance(Scalar.Uint, to);
  }
  if (isLiteral(from)) {
    const natural = isFloat(from) ? Scalar.Float : Scalar.Int;
    return checker.adaptiveLiterals ? rankDistance(natural, to) : scalarCost(checker, natural, to);
  }
  if (from === Scalar.Bool) return Cost.Conversion + rankDistance(Scalar.Int, to);
  const distance = rankDistance(from, to);
  if (isSigned(from) !== isSigned(to)) return signChangeCost(from, to) + distance;
  return (rankOf(to) > rankOf(from) ? Cost.Promotion : Cost.Narrowing) + distance;
}

/** As in DXC, the sign costs nothing more when widening to an unsigned type, or narrowing to a signed one. */
function signChangeCost(from: Scalar, to: Scalar): number {
  const growth = leastBitsOf(to) - leastBitsOf(from);
  if (growth > 0) return isSigned(to) ? Cost.Promotion + Cost.ToSigned : Cost.Promotion;
  if (growth < 0) return isSigned(to) ? Cost.Narrowing : Cost.Narrowing + Cost.ToUnsigned;
  return isSigned(to) ? Cost.ToSigned : Cost.ToUnsigned;
}

const leastBitsOf = (scalar: Scalar): number => (SCALARS[scalar].relaxed ? 16 : bitsOf(scalar));

/** How far apart two kinds rank. No two kinds are equally far, and a 64-bit kind is further than its neighbour. */
function rankDistance(near: Scalar, to: Scalar): number {
  const distance = rankOf(to) - rankOf(near);
  // Steps down get the even numbers and steps up the odd ones.
  return distance > 0 ? distance * 2 + 1 : -distance * 2;
}

export function convertsByMember(checker: Checker, from: Type, to: Type): boolean {
  const areArrays = from.kind === TypeKind.Array && to.kind === TypeKind.Array;
  if ((areArrays || checker.rules.year < 2021) && hasSameScalars(from, to)) return true;
  const isPair = from.length === to.length && from.length > 0 && isNumeric(from.element) && isNumeric(to.element);
  return isPair ? withScalar(from.element, to.element.scalar) === to.element : isAlike(from, to);
}

/** Whether two structs or arrays flatten to the same scalars, however they are grouped. */
function hasSameScalars(a: Type, b: Type): boolean {
  const isPlain = (type: Type): boolean =>
    isAggregate(type) && !type.hasObjects && type.extent <= LIMITS.expandedComponents.max;
  if (a.components !== b.components || a.components === 0 || !isPlain(a) || !isPlain(b)) return false;
  const others = scalarsOf(b);
  return scalarsOf(a).every((scalar, i) => scalar === others[i]);
}

function scalarsOf(type: Type): Scalar[] {
  if (type.kind === TypeKind.Struct) return type.fields.flatMap((field) => scalarsOf(field.type));
  if (type.kind !== TypeKind.Array) return repeated(storedAs(type.scalar), type.components);
  return repeated(scalarsOf(type.element), Math.max(type.length, 0)).flat();
}

/** Whether two structs or arrays differ only in names and in precision. */
function isAlike(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || a.components !== b.components) return false;
  if (isNumeric(a)) return a.rows === b.rows && storedAs(a.scalar) === storedAs(b.scalar);
  if (a.kind === TypeKind.Array) return a.length === b.length && isAlike(a.element, b.element);
  if (a.kind !== TypeKind.Struct || a.fields.length !== b.fields.length) return false;
  return a.fields.every((field, i) => isAlike(field.type, b.fields[i].type));
}

/** Whether one numeric type converts to another by its shape. */
export const shapeConverts = (checker: Checker, from: Type, to: Type): boolean =>
  shapeCost(checker, from, to) !== IMPOSSIBLE;
