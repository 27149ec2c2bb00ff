// A matrix is held as its rows: a SPIR-V matrix of them if it has floats, else an array. One with a single row or
// column is a vector, and a 1x1 is a scalar.
import { mapList } from "../base/lists.js";
import { isScalarOrVector } from "../ir/copy.js";
import type { Inst } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import type { Type } from "../tree/types.js";
import type { Generator } from "./generator.js";

/** Whether the IR holds it as several vectors. */
export const hasRows = (type: Type): boolean => type.rows > 1 && type.columns > 1;

export function mapRows(
  generator: Generator,
  type: Type,
  operands: Inst[],
  each: (rowType: IrType, rows: Inst[]) => Inst,
): Inst {
  const whole = generator.type(type);
  if (!hasRows(type)) return each(whole, operands);
  const results: Inst[] = [];
  for (let row = 0; row < type.rows; row++) {
    const rows = mapList(operands, (operand) =>
      isScalarOrVector(operand.type) ? operand : generator.extract(operand, row),
    );
    results.push(each(whole.element, rows));
  }
  return generator.construct(whole, results);
}
