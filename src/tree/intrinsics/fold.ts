// The value of a primitive whose operands are all constant.
import { fit } from "../../base/arithmetic.js";
import { fromBits, toBits } from "../../base/bits.js";
import { foldMath, multiplyMatrices, transposeMatrix } from "../../base/math.js";
import type { Scalar, Value } from "../../base/scalar.js";
import { type Glsl, Op } from "../../grammar/enums.generated.js";
import { constant, Kind, type Node } from "../nodes.js";
import type { IntrinsicCall } from "./intrinsic.js";
import { IntrinsicForm, opcodeFor } from "./operations.js";

function reinterpret(values: readonly Value[], from: Scalar, to: Scalar, count: number): Value[] | undefined {
  let patterns = values.map((value) => toBits(value, from));
  if (count < values.length) patterns = [BigInt(patterns[0]) | (BigInt(patterns[1]) << 32n)];
  if (count > values.length) patterns = [0n, 32n].map((shift) => Number((BigInt(patterns[0]) >> shift) & 0xffffffffn));
  const results = patterns.map((pattern) => fromBits(pattern, to));
  return results.every((result) => result !== undefined) ? results : undefined;
}

function evaluate(node: IntrinsicCall, values: readonly (readonly Value[])[]): Value[] | undefined {
  const { scalar, rows } = node.operands[0].type;
  const { operation } = node.data;
  const compute = (opcode: Op | Glsl | undefined): Value[] | undefined =>
    opcode === undefined ? undefined : foldMath(opcode, scalar, values)?.map((value) => fit(value, node.type.scalar));
  switch (operation.form) {
    case IntrinsicForm.Lanes:
      return compute(opcodeFor(operation.opcodes, scalar));
    case IntrinsicForm.Whole:
    case IntrinsicForm.Reduce:
      return compute(operation.opcode);
    case IntrinsicForm.Dot:
      return compute(Op.Dot);
    case IntrinsicForm.Product:
      return multiplyMatrices(scalar, values[1], values[0], node.operands[1].type.columns);
    case IntrinsicForm.Transpose:
      return transposeMatrix(values[0], rows);
    case IntrinsicForm.Bitcast:
      return reinterpret(values[0], scalar, node.type.scalar, node.type.components);
    default:
      return undefined;
  }
}

/** A constant if it can be one, else `node`. */
export function foldPrimitive(node: IntrinsicCall): Node {
  const values: (readonly Value[])[] = [];
  for (const operand of node.operands) {
    if (operand.kind !== Kind.Constant) return node;
    values.push(operand.data);
  }
  const result = values.length > 0 ? evaluate(node, values) : undefined;
  return result ? constant(node.type, result, node.pos) : node;
}
