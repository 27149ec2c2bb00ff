// `dot`, `mul` and `transpose`. SPIR-V has instructions only for floats in at least two rows and columns.

import { Operator } from "../../base/operator.js";
import { isFloat } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import type { IntrinsicCall } from "../../tree/intrinsics/intrinsic.js";
import { TypeKind } from "../../tree/types.js";
import type { Generator } from "../generator.js";

export function dotProduct(generator: Generator, left: Inst, right: Inst): Inst {
  const type = left.type;
  if (type.op === Op.TypeVector && isFloat(type.scalar)) return generator.emit(Op.Dot, type.element, [left, right]);
  const products = generator.operate(Operator.Multiply, left, right);
  return sum(generator, type.count, (i) => generator.extract(products, i));
}

function sum(generator: Generator, count: number, term: (i: number) => Inst): Inst {
  let total = term(0);
  for (let i = 1; i < count; i++) total = generator.operate(Operator.Add, total, term(i));
  return total;
}

/** `left` and `right` are as `mul` has them. */
export function matrixProduct(generator: Generator, node: IntrinsicCall): Inst {
  const right = generator.value(node.operands[0]);
  const left = generator.value(node.operands[1]);
  const type = generator.type(node.type);
  const rightType = node.operands[0].type;
  const { rows, columns: inner } = node.operands[1].type;
  const columns = rightType.kind === TypeKind.Matrix ? rightType.columns : 1;
  if (right.type.op === Op.TypeMatrix) {
    return generator.emit(rows === 1 ? Op.MatrixTimesVector : Op.MatrixTimesMatrix, type, [right, left]);
  }
  if (left.type.op === Op.TypeMatrix) return generator.emit(Op.VectorTimesMatrix, type, [right, left]);
  const parts: Inst[] = [];
  for (let i = 0; i < rows; i++) {
    const row = rows === 1 ? left : generator.extract(left, i);
    const scaledRow = (at: number): Inst =>
      generator.operate(
        Operator.Multiply,
        inner === 1 ? right : generator.extract(right, at),
        generator.extract(row, at),
      );
    parts.push(columns === 1 ? dotProduct(generator, row, right) : sum(generator, inner, scaledRow));
  }
  return rows === 1 ? parts[0] : generator.construct(type, parts);
}

export function transpose(generator: Generator, node: IntrinsicCall): Inst {
  const matrix = generator.value(node.operands[0]);
  if (node.type.rows === 1 || node.type.columns === 1) return matrix;
  const type = generator.type(node.type);
  if (type.op === Op.TypeMatrix) return generator.emit(Op.Transpose, type, [matrix]);
  const rows = Array.from({ length: matrix.type.count }, (_, i) => generator.extract(matrix, i));
  const column = (i: number): Inst =>
    generator.construct(
      type.element,
      rows.map((row) => generator.extract(row, i)),
    );
  return generator.construct(
    type,
    Array.from({ length: type.count }, (_, i) => column(i)),
  );
}
