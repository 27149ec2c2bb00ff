// The constant evaluator. The checker folds each node as it makes it, so a constant expression is always one node.
import { fit, foldBinary, foldUnary } from "../base/arithmetic.js";
import type { Operator } from "../base/operator.js";
import { isSigned, type Value } from "../base/scalar.js";
import { constant, Kind, type Node } from "./nodes.js";
import { isNumeric, type Type, TypeKind } from "./types.js";

const NO_VALUES: readonly Value[] = [];

/** The Constant that `node` gives if its operands are constants and its value is defined; else `node`. */
export function fold(node: Node): Node {
  const operands = node.operands;
  for (let i = 0; i < operands.length; i++) if (operands[i].kind !== Kind.Constant) return node;
  const values = evaluate(node);
  if (values === undefined) return node;
  return constant(node.type, values, node.kind === Kind.Binary ? operands[0].pos : node.pos);
}

/** The components of a Constant, and none for any other node. */
export const valuesOf = (node: Node): readonly Value[] => (node.kind === Kind.Constant ? node.data : NO_VALUES);

function evaluate(node: Node): readonly Value[] | undefined {
  const first = node.operands[0];
  switch (node.kind) {
    case Kind.Member:
      return part(first, fieldOffset(first.type, node.data), node.type);
    case Kind.Index:
      return part(first, Number(valuesOf(node.operands[1])[0]) * node.type.components, node.type);
    case Kind.Swizzle:
    case Kind.MatrixSwizzle:
      return node.data.map((lane) => valuesOf(first)[lane]);
    case Kind.BitField:
      return [extractBits(valuesOf(first)[0], node.data.offset, node.data.width, node.type)];
    case Kind.Unary:
      return valuesOf(first).map((value) => foldUnary(node.data, first.type.scalar, value));
    case Kind.Binary:
      return evaluateBinary(node.data, first, node.operands[1], node.type.components);
    case Kind.Construct:
      return evaluateConstruct(node.type, node.operands);
    case Kind.Select:
      return evaluateSelect(valuesOf(first), valuesOf(node.operands[1]), valuesOf(node.operands[2]));
    default:
      return undefined;
  }
}

function fieldOffset(struct: Type, field: number): number {
  let offset = 0;
  for (let i = 0; i < field; i++) offset += struct.fields[i].type.components;
  return offset;
}

function part(whole: Node, offset: number, type: Type): readonly Value[] | undefined {
  const end = offset + type.components;
  return offset >= 0 && end <= whole.type.components ? valuesOf(whole).slice(offset, end) : undefined;
}

function extractBits(stored: Value, offset: number, width: number, type: Type): Value {
  const shifted = BigInt(stored) >> BigInt(offset);
  return fit(isSigned(type.scalar) ? BigInt.asIntN(width, shifted) : BigInt.asUintN(width, shifted), type.scalar);
}

function evaluateBinary(op: Operator, left: Node, right: Node, count: number): Value[] | undefined {
  const lefts = valuesOf(left);
  const rights = valuesOf(right);
  const values = new Array<Value>(count);
  for (let i = 0; i < count; i++) {
    const value = foldBinary(op, left.type.scalar, lefts[i % lefts.length], rights[i % rights.length]);
    if (value === undefined) return undefined;
    values[i] = value;
  }
  return values;
}

function evaluateConstruct(type: Type, operands: readonly Node[]): Value[] {
  const values = new Array<Value>(type.components);
  const lone = operands.length === 1 && isNumeric(type) ? operands[0] : undefined;
  if (lone?.type.components === 1) return values.fill(valuesOf(lone)[0]);
  if (lone?.type.kind === TypeKind.Matrix && type.kind === TypeKind.Matrix) {
    const { columns } = type;
    for (let i = 0; i < values.length; i++) {
      values[i] = valuesOf(lone)[Math.floor(i / columns) * lone.type.columns + (i % columns)];
    }
    return values;
  }
  let next = 0;
  for (let i = 0; i < operands.length; i++) {
    const source = valuesOf(operands[i]);
    for (let j = 0; j < source.length && next < values.length; j++) values[next++] = source[j];
  }
  return values;
}

function evaluateSelect(tests: readonly Value[], then: readonly Value[], otherwise: readonly Value[]): Value[] {
  return then.map((value, i) => (tests[i % tests.length] ? value : otherwise[i]));
}
