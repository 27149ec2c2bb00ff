// `dot`, `mul` and `transpose`. SPIR-V has instructions only for floats in at least two rows and columns.

import { Operator } from "../../base/operator.js";
import { isFloat } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { TypeKind } from "../../tree/types.js";
import type { Generator } from "../generator.js";

export function dotProduct(g: Generator, left: Inst, right: Inst): Inst {
  const type = left.type;
  if (type.op === Op.TypeVector && isFloat(type.scalar)) return g.emit(Op.Dot, type.element, [left, right]);
  const products = g.operate(Operator.Multiply, left, right);
  return sum(g, type.count, (i) => g.extract(products, i));
}

function sum(g: Generator, count: number, term: (i: number) => Inst): Inst {
  let total = term(0);
  for (let i = 1; i < count; i++) total = g.operate(Operator.Add, total, term(i));
  return total;
}

/** `left` and `right` are as `mul` has them. */
export function matrixProduct(g: Generator, node: IntrinsicCall): Inst {
  const right = g.value(node.operands[0]);
  const left = g.value(node.operands[1]);
  const type = g.type(node.type);
  const rightType = node.operands[0].type;
  const { rows, columns: inner } = node.operands[1].type;
  const columns = rightType.kind === TypeKind.Matrix ? rightType.columns : 1;
  if (right.type.op === Op.TypeMatrix) {
    return g.emit(rows === 1 ? Op.MatrixTimesVector : Op.MatrixTimesMatrix, type, [right, left]);
  }
  if (left.type.op === Op.TypeMatrix) return g.emit(Op.VectorTimesMatrix, type, [right, left]);
  const parts: Inst[] = [];
  for (let i = 0; i < rows; i++) {
    const row = rows === 1 ? left : g.extract(left, i);
    const scaledRow = (at: number): Inst =>
      g.operate(Operator.Multiply, inner === 1 ? right : g.extract(right, at), g.extract(row, at));
    parts.push(columns === 1 ? dotProduct(g, row, right) : sum(g, inner, scaledRow));
  }
  return rows === 1 ? parts[0] : g.construct(type, parts);
}

export function transpose(g: Generator, node: IntrinsicCall): Inst {
  const matrix = g.value(node.operands[0]);
  if (node.type.rows === 1 || node.type.columns === 1) return matrix;
  const type = g.type(node.type);
  if (type.op === Op.TypeMatrix) return g.emit(Op.Transpose, type, [matrix]);
  const rows = Array.from({ length: matrix.type.count }, (_, i) => g.extract(matrix, i));
  const column = (i: number): Inst =>
    g.construct(
      type.element,
      rows.map((row) => g.extract(row, i)),
    );
  return g.construct(
    type,
    Array.from({ length: type.count }, (_, i) => column(i)),
  );
}
