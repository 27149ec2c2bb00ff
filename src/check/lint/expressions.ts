// Warns of expressions and statements that are legal, but are rarely what their author meant. The checker calls these
// only while `checker.lints` holds.
import { isBitwise, isComparison, isIncrementOrDecrement, OPERATOR_TEXT, Operator } from "../../base/operator.js";
import { isFloat, isInteger, Scalar } from "../../base/scalar.js";
import { type Binary, type Call, type Comma, type Expression, type If, type Path, Syntax } from "../../syntax/ast.js";
import { firstPosition, lastPosition } from "../../syntax/span.js";
import { THIS_NAME } from "../../tree/declarations.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { isNumeric, type Type } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import * as messages from "./messages.js";

/** `if (a = 0)`. */
export function lintCondition(checker: Checker, syntax: Expression): void {
  if (syntax.kind !== Syntax.Assign || syntax.op !== Operator.None || checker.unit.parenthesized.has(syntax)) return;
  checker.report(messages.assignedCondition, syntax.pos).suggest("==");
}

/** `if (a);`. A macro that expands to nothing also leaves a lone `;`, but not straight after the `)`. */
export function lintIf(checker: Checker, { body, otherwise }: If): void {
  if (body.kind === Syntax.Empty && otherwise === null && checker.unit.abutting.has(body.pos)) {
    checker.report(messages.emptyBody, body.pos, "if");
  }
}

/** `left` and `right` are the checked operands. */
export function lintBinary(checker: Checker, syntax: Binary, left: Node, right: Node): void {
  lintConversion(checker, syntax.left, right.type, false);
  lintConversion(checker, syntax.right, left.type, false);
  // `a < b & c < d` joins two truths on purpose.
  if (!isBitwise(syntax.op) || (left.type.scalar === Scalar.Bool && right.type.scalar === Scalar.Bool)) return;
  for (const side of [syntax.left, syntax.right]) {
    if (side.kind !== Syntax.Binary || !isComparison(side.op) || checker.unit.parenthesized.has(side)) continue;
    checker.report(messages.comparisonFirst, side.pos, OPERATOR_TEXT[side.op], OPERATOR_TEXT[syntax.op]);
  }
}

/** `int n = 0.5` and `float h = 1 / 2`. A value that only meets an operand of type `to` is never narrowed to it. */
export function lintConversion(checker: Checker, syntax: Expression, to: Type, mayNarrow = true): void {
  if (!isNumeric(to)) return;
  if (isInteger(to.scalar) && mayNarrow) {
    const value = literalValue(syntax);
    if (value === undefined || Number.isInteger(value)) return;
    checker.report(messages.changedLiteral, firstPosition(syntax), value, to.name).through(lastPosition(syntax));
  } else if (isFloat(to.scalar) && syntax.kind === Syntax.Binary && syntax.op === Operator.Divide) {
    const [dividend, divisor] = [integerValue(syntax.left), integerValue(syntax.right)];
    // Halving an odd size is the usual way to find a kernel's centre.
    if (!dividend || !divisor || dividend % divisor === 0 || (divisor === 2 && Math.abs(dividend) > 1)) return;
    checker.report(messages.integerDivision, firstPosition(syntax), dividend, divisor).through(lastPosition(syntax));
  }
}

function literalValue(syntax: Expression): number | undefined {
  if (syntax.kind === Syntax.Number) return Number(syntax.value);
  const isNegative = syntax.kind === Syntax.Unary && syntax.op === Operator.Negate;
  return isNegative && syntax.left.kind === Syntax.Number ? -Number(syntax.left.value) : undefined;
}

function integerValue(syntax: Expression): number | undefined {
  const literal = syntax.kind === Syntax.Unary ? syntax.left : syntax;
  return literal.kind === Syntax.Number && isInteger(literal.scalar) ? literalValue(syntax) : undefined;
}

/** The arguments of a function convert to its parameters, and those of a constructor or built-in to its result. */
export function lintCall(checker: Checker, { head, items }: Call, call: Node): void {
  if (head.kind !== Syntax.Path) return;
  // A conversion that changes nothing gives its operand, which may be another call.
  if (call.kind === Kind.Call && call.pos === head.pos) {
    const parameters = call.data.parameters.filter(({ name }) => name !== THIS_NAME);
    for (const [i, item] of items.entries()) lintConversion(checker, item, parameters[i].type);
  } else if (items.length > 1 && call.kind !== Kind.Comma) {
    for (const item of items) lintConversion(checker, item, call.type, false);
  }
}

/** `float x = x * 2`, where there is an outer `x`. */
export function lintName(checker: Checker, path: Path): void {
  if (path.qualifier !== null || path.name.text !== checker.initializing?.name) return;
  checker.report(messages.selfInitialization, path.pos, path.name.text);
}

/** `float3 c = (1, 0.5, 0.25)`. */
export function lintComma(checker: Checker, { items }: Comma, operands: readonly Node[]): void {
  const dropped = operands.slice(0, -1).findIndex((operand) => isNumeric(operand.type) && onlyComputes(operand));
  if (dropped < 0) return;
  checker.report(messages.droppedByComma, firstPosition(items[dropped])).through(lastPosition(items[dropped]));
}

/** `a == 1;` and `normalize(n);`. A lone name or cast is how an unused variable is marked. */
export function lintStatement(checker: Checker, syntax: Expression, value: Node): void {
  if ((value.kind !== Kind.Binary && value.kind !== Kind.Intrinsic) || !onlyComputes(value)) return;
  const report = checker.report(messages.unusedValue, syntax.pos);
  if (syntax.kind === Syntax.Binary && syntax.op === Operator.Equal) report.suggest("=");
}

function onlyComputes(node: Node): boolean {
  switch (node.kind) {
    case Kind.Assign:
    case Kind.Call:
    case Kind.Method:
    case Kind.Sequence:
      return false;
    case Kind.Unary:
      return !isIncrementOrDecrement(node.data) && onlyComputes(node.operands[0]);
    case Kind.Intrinsic:
      return node.data.isFoldable && node.operands.every(onlyComputes);
    default:
      return node.operands.every(onlyComputes);
  }
}
