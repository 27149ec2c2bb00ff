// Nodes whose type follows from their operands, for the checker and lowering alike.

import { convertValue } from "../base/arithmetic.js";
import { blankList } from "../base/lists.js";
import { isIncrementOrDecrement } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { isLiteral, type Scalar, type Value } from "../base/scalar.js";
import { constant, Kind, makeNode, type Node, scalarConstant, withOperands } from "./nodes.js";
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
  const type = withScalar(node.type, scalar);
  if (type === node.type) return node;
  if (node.kind === Kind.Constant) {
    if (type.components === 1) return scalarConstant(type, convertValue(node.data[0], from, scalar), node.pos);
    const values = blankList<Value>(type.components);
    for (let i = 0; i < values.length; i++) values[i] = convertValue(node.data[i], from, scalar);
    return constant(type, values, node.pos);
  }
  if (!isLiteral(from)) return makeNode(Kind.Convert, type, node.pos, [node], null);
  // Only a choice between literals has a literal type without being constant.
  const [condition, then, otherwise] = node.operands;
  return withOperands(node, [condition, convertScalar(then, scalar), convertScalar(otherwise, scalar)], type);
}

export function convertEach(nodes: readonly Node[], scalar: Scalar): Node[] {
  const converted = blankList<Node>(nodes.length);
  for (let i = 0; i < nodes.length; i++) converted[i] = convertScalar(nodes[i], scalar);
  return converted;
}

/** Runs `setup`, if there is any, and then gives `value`. */
export function withSetup(setup: readonly Node[], value: Node): Node {
  return setup.length === 0 ? value : makeNode(Kind.Comma, value.type, value.pos, [...setup, value], null);
}

/** Whether evaluating it may change anything, so that it must happen exactly once. */
export function hasEffects(node: Node): boolean {
  switch (node.kind) {
    case Kind.Assign:
    case Kind.Call:
      return true;
    case Kind.Unary:
      if (isIncrementOrDecrement(node.data)) return true;
      break;
    case Kind.Intrinsic:
    case Kind.Method:
      if (node.data.hasEffects) return true;
      break;
  }
  return node.operands.some(hasEffects);
}
