// `*` works on each component, so between a matrix and a vector it is an error where `mul` was meant.
import { Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import type { Sources } from "../../base/sources.js";
import { type Assign, type Binary, Syntax } from "../../syntax/ast.js";
import { firstPosition, lastPosition } from "../../syntax/span.js";
import { type Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";

/** If `syntax`, whose error is the latest report, could be a matrix product, says so there. */
export function suggestProduct({ session }: Checker, syntax: Binary | Assign, left: Type, right: Type): void {
  const report = session.diagnostics.reports.at(-1);
  const hasMatrix = left.kind === TypeKind.Matrix || right.kind === TypeKind.Matrix;
  const inner = right.kind === TypeKind.Matrix ? right.rows : right.columns;
  if (syntax.op !== Operator.Multiply || !hasMatrix || left.columns !== inner || report?.pos !== syntax.pos) return;
  const written = writtenOperands(session.sources, syntax);
  if (written === undefined) {
    report.note(syntax.pos, "'*' multiplies each component; the matrix product is 'mul(a, b)'");
    return;
  }
  const { first, last, operands } = written;
  const product = `mul(${operands.join(", ")})`;
  report
    .from(first)
    .through(last)
    .suggest(syntax.kind === Syntax.Assign ? `${operands[0]} = ${product}` : product);
}

const depthOf = (text: string): number => text.replace(/[^([]/g, "").length - text.replace(/[^)\]]/g, "").length;

/** Undefined unless the operation is written on one line, and by no macro. */
function writtenOperands(
  sources: Sources,
  syntax: Binary | Assign,
): { first: Position; last: Position; operands: string[] } | undefined {
  const positions = [firstPosition(syntax), syntax.pos, lastPosition(syntax)];
  const [from, operator, to] = positions.map((pos) =>
    sources.expansionSite(pos) === pos ? sources.locate(pos) : undefined,
  );
  if (!from || !operator || !to || from.line !== to.line || from.source !== to.source) return undefined;
  const text = operator.lineText;
  const [middle, afterOperator] = [operator.column - 1, operator.column - 1 + operator.length];
  // The syntax tree has no parentheses, nor the end of a subscript, so the text is widened until they balance.
  let start = from.column - 1;
  while (start > 0 && depthOf(text.slice(start, middle)) < 0) start--;
  let last = to.column - 1;
  let end = last + to.length;
  while (end < text.length && depthOf(text.slice(afterOperator, end)) > 0) last = end++;
  const operands = [text.slice(start, middle).trim(), text.slice(afterOperator, end).trim()];
  if (operands.some((operand) => operand === "" || depthOf(operand) !== 0)) return undefined;
  return { first: syntax.pos - middle + start, last: syntax.pos - middle + last, operands };
}
