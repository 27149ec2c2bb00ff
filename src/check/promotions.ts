// The type in which two operands meet, and the type that a literal takes when it meets none.
import { isFloat, isLiteral, isUnsigned, Scalar, type Value } from "../base/scalar.js";
import { convertScalar } from "../tree/build.js";
import { Kind, type Node } from "../tree/nodes.js";
import { matrixType, type Type, TypeKind, vectorType, withScalar } from "../tree/types.js";
import type { Checker } from "./checker.js";

/** From the narrowest to the widest. Two operands meet in the later of their kinds. */
const PROMOTION_ORDER: readonly Scalar[] = [
  Scalar.Bool,
  Scalar.LiteralInt,
  Scalar.Min12Int,
  Scalar.Min16Int,
  Scalar.Int16,
  Scalar.Min16Uint,
  Scalar.Uint16,
  Scalar.Int,
  Scalar.Uint,
  Scalar.Int64,
  Scalar.Uint64,
  Scalar.LiteralFloat,
  Scalar.Min10Float,
  Scalar.Min16Float,
  Scalar.Float16,
  Scalar.Half,
  Scalar.Float,
  Scalar.Double,
];

/** By `Scalar`, its place in that order. */
const RANKS: readonly number[] = PROMOTION_ORDER.map((_, scalar) => PROMOTION_ORDER.indexOf(scalar));

export const rankOf = (scalar: Scalar): number => RANKS[scalar];

const widerOf = (a: Scalar, b: Scalar): Scalar => (RANKS[a] > RANKS[b] ? a : b);

/** Unlike in C, an unsigned operand makes the result unsigned even if the other is wider. */
const UNSIGNED_FORMS: ReadonlyMap<Scalar, Scalar> = new Map([
  [Scalar.Int, Scalar.Uint],
  [Scalar.Int64, Scalar.Uint64],
]);

/** The kind of scalar in which two operands meet. It is a literal kind only if both are. */
export function commonScalar(checker: Checker, a: Scalar, b: Scalar): Scalar {
  if (a === b) return a;
  const wider = widerOf(a, b);
  const narrower = wider === a ? b : a;
  if (isLiteral(wider) && !isLiteral(narrower)) return isFloat(wider) ? Scalar.Float : Scalar.Int;
  if (isUnsigned(narrower)) return UNSIGNED_FORMS.get(wider) ?? wider;
  const keepsFloat = narrower === Scalar.LiteralFloat && !checker.adaptiveLiterals && wider !== Scalar.Double;
  return keepsFloat ? Scalar.Float : wider;
}

/** Even with one component each, a matrix outranks a vector, and a vector a scalar. */
function dimensionCount({ kind }: Type): number {
  if (kind === TypeKind.Matrix) return 2;
  return kind === TypeKind.Vector ? 1 : 0;
}

/** The shape in which two numeric operands meet, with `scalar` for components: one component fills, more truncate. */
export function commonShape(a: Type, b: Type, scalar: Scalar): Type | undefined {
  if (b.components === 1 && (a.components > 1 || dimensionCount(a) >= dimensionCount(b))) return withScalar(a, scalar);
  if (a.components === 1) return withScalar(b, scalar);
  if (a.kind === b.kind) {
    const columns = Math.min(a.columns, b.columns);
    if (a.kind === TypeKind.Vector) return vectorType(scalar, columns);
    return matrixType(scalar, Math.min(a.rows, b.rows), columns);
  }
  if (a.components === b.components) return withScalar(a, scalar);
  if (!isRowOrColumn(a) || !isRowOrColumn(b)) return undefined;
  return withScalar(a.components < b.components ? a : b, scalar);
}

/** Whether a numeric type has one row or one column. */
export const isRowOrColumn = (type: Type): boolean => type.rows === 1 || type.columns === 1;

/** The narrowest of int, uint and int64_t that holds an integer. */
export function scalarHolding(value: Value): Scalar {
  const number = Number(value);
  if (number >= -0x80000000 && number <= 0x7fffffff) return Scalar.Int;
  return number >= 0 && number <= 0xffffffff ? Scalar.Uint : Scalar.Int64;
}

/** The kind of scalar that `node` has where nothing asks for one: a literal becomes a float, or an int if it fits. */
export function concreteScalar(node: Node): Scalar {
  const scalar = node.type.scalar;
  if (scalar !== Scalar.LiteralInt) return scalar === Scalar.LiteralFloat ? Scalar.Float : scalar;
  if (node.kind !== Kind.Constant) return widerOf(concreteScalar(node.operands[1]), concreteScalar(node.operands[2]));
  let widest = Scalar.Int;
  for (let i = 0; i < node.data.length; i++) widest = widerOf(widest, scalarHolding(node.data[i]));
  return widest;
}

/** `node`, but not of a literal type. Whatever goes into the tree without a conversion must pass through here. */
export function concrete(node: Node): Node {
  return isLiteral(node.type.scalar) ? convertScalar(node, concreteScalar(node)) : node;
}
