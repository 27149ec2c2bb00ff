// The constant evaluator. The checker folds each node as it makes it, so a constant expression is always one node.

import { fit, foldBinary, foldUnary } from "../base/arithmetic.js";
import { blankList, NONE } from "../base/lists.js";
import { isSigned, type Value } from "../base/scalar.js";
import { constant, Kind, type Node } from "./nodes.js";
import { isNumeric, type Type, TypeKind } from "./types.js";

/** The Constant that `node` gives if its operands are constants and its value is defined; else `node`. */
export function fold(node: Node): Node {
  const { operands, type } = node;
  for (let i = 0; i < operands.length; i++) if (operands[i].kind !== Kind.Constant) return node;
  const values = blankList<Value>(type.components);
  if (node.kind === Kind.Construct && !(operands.length === 1 && isNumeric(type))) {
    concatenate(operands, values);
  } else {
    for (let i = 0; i < values.length; i++) {
      const value = component(node, i);
      if (value === undefined) return node;
      values[i] = value;
    }
  }
  return constant(type, values, node.kind === Kind.Binary ? operands[0].pos : node.pos);
}

/** The components of a Constant, and none for any other node. */
export const valuesOf = (node: Node): readonly Value[] => (node.kind === Kind.Constant ? node.data : NONE);

function concatenate(operands: readonly Node[], values: Value[]): void {
  let next = 0;
  for (let i = 0; i < operands.length; i++) {
    const source = valuesOf(operands[i]);
    for (let j = 0; j < source.length && next < values.length; j++) values[next++] = source[j];
  }
}

/** A scalar stands for each component. */
const spread = (values: readonly Value[], i: number): Value => values[i % values.length];

function component(node: Node, i: number): Value | undefined {
  const { operands, type } = node;
  const from = operands[0].type;
  const values = valuesOf(operands[0]);
  switch (node.kind) {
    case Kind.Binary:
      return foldBinary(node.data, from.scalar, spread(values, i), spread(valuesOf(operands[1]), i));
    case Kind.Unary:
      return foldUnary(node.data, from.scalar, values[i]);
    case Kind.Construct: {
      const isCorner = from.kind === TypeKind.Matrix && type.kind === TypeKind.Matrix;
      return spread(values, isCorner ? Math.floor(i / type.columns) * from.columns + (i % type.columns) : i);
    }
    case Kind.Member:
      return values[fieldOffset(from, node.data) + i];
    case Kind.Index:
      return values[Number(valuesOf(operands[1])[0]) * type.components + i];
    case Kind.Swizzle:
    case Kind.MatrixSwizzle:
      return values[node.data[i]];
    case Kind.BitField: {
      const cut = isSigned(type.scalar) ? BigInt.asIntN : BigInt.asUintN;
      return fit(cut(node.data.width, BigInt(values[0]) >> BigInt(node.data.offset)), type.scalar);
    }
    case Kind.Select:
      return valuesOf(operands[spread(values, i) ? 1 : 2])[i];
    default:
      return undefined;
  }
}

function fieldOffset(struct: Type, field: number): number {
  let offset = 0;
  for (let i = 0; i < field; i++) offset += struct.fields[i].type.components;
  return offset;
}
