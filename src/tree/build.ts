// Nodes whose type follows from their operands, for the checker and lowering alike.
import { convertValue } from "../base/arithmetic.js";
import { isStep } from "../base/operator.js";
import type { Position } from "../base/position.js";
import type { Scalar } from "../base/scalar.js";
import { constant, Kind, makeNode, type Node } from "./nodes.js";
import { scalarOrVector, scalarType, type Type, TypeKind, vectorType, withScalar } from "./types.js";

/** What one subscript of `type` gives. */
export function indexedType(type: Type): Type {
  if (type.kind === TypeKind.Matrix) return vectorType(type.scalar, type.columns);
  if (type.kind === TypeKind.Array) return type.element;
  return type.object?.element ?? scalarType(type.scalar);
}

export function index(base: Node, at: Node, pos: Position): Node {
  return makeNode(Kind.Index, indexedType(base.type), pos, [base, at], null);
}

export function swizzle(base: Node, lanes: readonly number[], pos: Position): Node {
  return makeNode(Kind.Swizzle, scalarOrVector(base.type.scalar, lanes.length), pos, [base], lanes);
}

/** The same shape with another kind of scalar. A constant stays one. */
export function convertScalar(node: Node, scalar: Scalar): Node {
  const from = node.type.scalar;
  if (from === scalar) return node;
  const type = withScalar(node.type, scalar);
  if (node.kind !== Kind.Constant) return makeNode(Kind.Convert, type, node.pos, [node], null);
  return constant(
    type,
    node.data.map((value) => convertValue(value, from, scalar)),
    node.pos,
  );
}

/** Whether evaluating it may change anything, so that it must happen exactly once. */
export function hasEffects(node: Node): boolean {
  switch (node.kind) {
    case Kind.Assign:
    case Kind.Call:
      return true;
    case Kind.Unary:
      if (isStep(node.data)) return true;
      break;
    case Kind.Intrinsic:
    case Kind.Method:
      if (node.data.hasEffects) return true;
      break;
  }
  return node.operands.some(hasEffects);
}
