// The types of `mul`, whose operands are cut down until their inner sizes agree.
import type { Scalar } from "../../base/scalar.js";
import { matrixType, scalarType, type Type, TypeKind, vectorType, withScalar } from "../../tree/types.js";

/** The types of the left operand, the right operand and the product, all with components of `scalar`. */
export function productTypes(left: Type, right: Type, scalar: Scalar): readonly [Type, Type, Type] {
  if (scales(left, right)) return [scalarType(scalar), withScalar(right, scalar), withScalar(right, scalar)];
  if (scales(right, left)) return [withScalar(left, scalar), scalarType(scalar), withScalar(left, scalar)];
  const inner = Math.min(left.columns, right.kind === TypeKind.Matrix ? right.rows : right.columns);
  const vector = vectorType(scalar, inner);
  if (right.kind !== TypeKind.Matrix) {
    if (left.kind !== TypeKind.Matrix) return [vector, vector, scalarType(scalar)];
    return [matrixType(scalar, left.rows, inner), vector, vectorType(scalar, left.rows)];
  }
  const matrix = matrixType(scalar, inner, right.columns);
  if (left.kind !== TypeKind.Matrix) return [vector, matrix, vectorType(scalar, right.columns)];
  return [matrixType(scalar, left.rows, inner), matrix, matrixType(scalar, left.rows, right.columns)];
}

/** A `float1` is a scalar beside a longer vector. */
function scales(factor: Type, other: Type): boolean {
  if (factor.kind === TypeKind.Scalar) return true;
  return factor.kind === TypeKind.Vector && factor.columns === 1 && other.kind === TypeKind.Vector && other.columns > 1;
}
