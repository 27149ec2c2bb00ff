// Unary and binary operators, with HLSL's promotions.

import { fit } from "../../base/arithmetic.js";
import { NONE } from "../../base/lists.js";
import {
  isArithmetic,
  isBitwise,
  isComparison,
  isIncrementOrDecrement,
  isLogical,
  isShift,
  OPERATOR_TEXT,
  Operator,
} from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { isFloat, isLiteral, Scalar } from "../../base/scalar.js";
import { type Binary, Syntax, type Unary } from "../../syntax/ast.js";
import { convertScalar, withSetup } from "../../tree/build.js";
import { isAggregate } from "../../tree/categories.js";
import { fold } from "../../tree/evaluate.js";
import { binary, Kind, makeNode, type Node, scalarConstant } from "../../tree/nodes.js";
import { BOOL, isNumeric, scalarType, type Type, TypeKind, withScalar } from "../../tree/types.js";
import { checkAssignable } from "../assignable.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { convert, convertNumeric } from "../conversions.js";
import { lintBinary } from "../lint/expressions.js";
import { LaneUse, mapLanes, needsLanes } from "../long-vectors.js";
import * as messages from "../messages.js";
import { commonScalar, commonShape, concreteScalar } from "../promotions.js";
import { hold } from "../temporaries.js";
import { writeTo } from "./assignments.js";
import { callOperator } from "./calls.js";
import { choose, isHarmless } from "./conditional.js";
import { checkExpression } from "./expressions.js";
import { suggestProduct } from "./products.js";

// A long chain of operators is stored in a temporary after each run of terms, which bounds the tree's depth.
// Chains within chains add up, so past some depth the runs are short.
const LONG_RUN = 100;
const SHORT_RUN = 2;
const DEPTH_FOR_LONG_RUNS = 200;

export function checkUnary(checker: Checker, syntax: Unary): Node {
  return applyUnary(checker, checkExpression(checker, syntax.left), syntax);
}

function applyUnary(checker: Checker, operand: Node, syntax: Unary): Node {
  const { op, left, pos } = syntax;
  if (operand.type.isLongVector) {
    const uses = [isIncrementOrDecrement(op) ? LaneUse.Written : LaneUse.Read];
    return mapLanes(checker, [operand], uses, pos, ([lane]) => applyUnary(checker, lane, syntax));
  }
  const scalar = operand.type.scalar;
  if (isInvalid(operand)) return INVALID;
  if (op === Operator.LogicalNot && operand.type.kind === TypeKind.Object) {
    const test = convert(checker, operand, BOOL);
    return isInvalid(test) ? test : makeNode(Kind.Unary, BOOL, pos, [test], op);
  }
  if (!isNumeric(operand.type)) return applyOverloaded(checker, OPERATOR_TEXT[op], [operand], pos);
  if (isIncrementOrDecrement(op) ? scalar === Scalar.Bool : op === Operator.BitNot && isFloat(scalar)) {
    return checker.fail(messages.badOperands, pos, OPERATOR_TEXT[op], operand.type.name);
  }
  if (isIncrementOrDecrement(op)) return writeTo(checker, operand, step, syntax);
  // `-3000000000` is negative, though the number alone may be a uint.
  const isLargeLiteral = left.kind === Syntax.Number && left.scalar === Scalar.LiteralInt && scalar === Scalar.Uint;
  if (isLargeLiteral && op === Operator.Negate)
    return scalarConstant(scalarType(Scalar.LiteralInt), fit(-left.value, Scalar.LiteralInt), pos);
  const natural = operand.kind === Kind.Constant ? scalar : concreteScalar(operand);
  const promoted = convertScalar(operand, op === Operator.LogicalNot ? Scalar.Bool : arithmeticScalar(natural));
  return op === Operator.Plus ? promoted : fold(makeNode(Kind.Unary, promoted.type, pos, [promoted], op));
}

function step(checker: Checker, place: Node, { op, pos }: Unary): Node {
  return checkAssignable(checker, place, pos) ? makeNode(Kind.Unary, place.type, pos, [place], op) : INVALID;
}

const arithmeticScalar = (scalar: Scalar): Scalar => (scalar === Scalar.Bool ? Scalar.Int : scalar);

/** Calls the user's operator, or reports that there is none. */
export function applyOverloaded(checker: Checker, op: string, operands: readonly Node[], pos: Position): Node {
  const call = callOperator(checker, op, operands, pos);
  return call ?? checker.fail(messages.badOperands, pos, op, ...operands.map((operand) => operand.type.name));
}

export function checkBinary(checker: Checker, syntax: Binary): Node {
  if (syntax.left.kind !== Syntax.Binary) return extend(checker, checkExpression(checker, syntax.left), syntax);
  const links = [syntax, syntax.left];
  let first = syntax.left.left;
  for (; first.kind === Syntax.Binary; first = first.left) links.push(first);
  const run = checker.chainDepth < DEPTH_FOR_LONG_RUNS ? LONG_RUN : SHORT_RUN;
  const depth = Math.min(links.length, run);
  const setup: Node[] = [];
  checker.chainDepth += depth;
  let value = checkExpression(checker, first);
  for (let i = links.length - 1; i >= 0; i--) {
    value = extend(checker, value, links[i]);
    const endsRun = i > 0 && i % run === 0;
    if (endsRun && !isInvalid(value)) value = hold(checker, value, setup);
  }
  checker.chainDepth -= depth;
  return isInvalid(value) ? value : withSetup(setup, value);
}

function extend(checker: Checker, left: Node, syntax: Binary): Node {
  const { op, pos } = syntax;
  const right = checkExpression(checker, syntax.right);
  if (checker.lints) lintBinary(checker, syntax, left, right);
  if (isNumeric(left.type) && isNumeric(right.type)) {
    const result = applyBinary(checker, op, left, right, pos);
    if (result === INVALID) suggestProduct(checker, syntax, left.type, right.type);
    return result;
  }
  if (isInvalid(left) || isInvalid(right)) return INVALID;
  if (needsLanes([left, right])) {
    return mapLanes(checker, [left, right], NONE, pos, ([a, b]) => applyBinary(checker, op, a, b, pos));
  }
  const overloaded = callOperator(checker, OPERATOR_TEXT[op], [left, right], pos);
  if (overloaded !== undefined) return overloaded;
  const isEquality = op === Operator.Equal || op === Operator.NotEqual;
  const isComparable = isAggregate(left.type) && left.type === right.type && !left.type.hasObjects;
  if (isEquality && isComparable) {
    checker.checkExpandable(left.type, pos);
    return binary(op, BOOL, left, right, pos);
  }
  return checker.fail(messages.badOperands, pos, OPERATOR_TEXT[op], left.type.name, right.type.name);
}

/** The kind of scalar in which `op` is computed, or undefined if it does not take these operands. */
export function operationScalar(checker: Checker, op: Operator, left: Node, right: Node): Scalar | undefined {
  if (isLogical(op)) return Scalar.Bool;
  let common = commonScalar(checker, left.type.scalar, right.type.scalar);
  if ((isShift(op) || isBitwise(op)) && isFloat(common)) return undefined;
  if (isShift(op)) common = shiftScalar(checker, left, right.type.scalar);
  if (isLiteral(common) && (left.kind !== Kind.Constant || right.kind !== Kind.Constant)) {
    common = isShift(op) ? concreteScalar(left) : commonScalar(checker, concreteScalar(left), concreteScalar(right));
  }
  return op === Operator.Equal || op === Operator.NotEqual ? common : arithmeticScalar(common);
}

/** A shift has the type of its left side. As in DXC, a literal that adapts is unsigned beside a `uint` count. */
function shiftScalar(checker: Checker, left: Node, count: Scalar): Scalar {
  const adapts = checker.adaptiveLiterals && count === Scalar.Uint && left.type.scalar === Scalar.LiteralInt;
  return adapts && concreteScalar(left) === Scalar.Int ? Scalar.Uint : left.type.scalar;
}

/** The kind of scalar that the right operand gets. A shift count keeps its own. */
export function rightScalar(op: Operator, right: Node, scalar: Scalar): Scalar {
  return isShift(op) && !isLiteral(right.type.scalar) ? arithmeticScalar(right.type.scalar) : scalar;
}

/** Converts an operand to `scalar` and to `shape`. With `mayStayScalar`, a single component is not spread. */
export function fitOperand(checker: Checker, node: Node, scalar: Scalar, shape: Type, mayStayScalar: boolean): Node {
  const type = node.type;
  const hasShape = type.kind === shape.kind && shape.components === 1;
  if (mayStayScalar && type.components === 1 && !hasShape) return convertNumeric(node, scalarType(scalar));
  const to = withScalar(shape, scalar);
  if (to.components < type.components) checker.report(messages.truncation, node.pos, type.name, to.name);
  return convertNumeric(node, to);
}

/** A built-in operator on numeric operands. */
function applyBinary(checker: Checker, op: Operator, left: Node, right: Node, pos: Position): Node {
  const scalar = operationScalar(checker, op, left, right);
  const common = scalar === undefined ? undefined : commonShape(left.type, right.type, scalar);
  const takesScalars = isArithmetic(op);
  const hasScalar = isLogical(op) || left.type.kind === TypeKind.Scalar || right.type.kind === TypeKind.Scalar;
  const shape = common?.components === 1 && hasScalar && !takesScalars ? scalarType(common.scalar) : common;
  if (scalar === undefined || shape === undefined) {
    return checker.fail(messages.badOperands, pos, OPERATOR_TEXT[op], left.type.name, right.type.name);
  }
  const a = left.type === shape ? left : fitOperand(checker, left, scalar, shape, takesScalars);
  const b =
    right.type === shape
      ? right
      : fitOperand(checker, right, rightScalar(op, right, scalar), shape, takesScalars || isShift(op));
  if (isLogical(op) && shape === BOOL && checker.rules.year >= 2021 && !isHarmless(b)) {
    const isAnd = op === Operator.LogicalAnd;
    const settled = scalarConstant(BOOL, isAnd ? 0 : 1, pos);
    return choose(a, isAnd ? b : settled, isAnd ? settled : b, true, pos);
  }
  const type = isComparison(op) ? withScalar(shape, Scalar.Bool) : shape;
  const result = fold(binary(op, type, a, b, pos));
  if (result.kind === Kind.Constant || a.kind !== Kind.Constant || b.kind !== Kind.Constant) return result;
  checker.report(messages.divisionByZero, pos);
  const stored = concreteScalar(a);
  return binary(op, withScalar(type, stored), convertScalar(a, stored), convertScalar(b, stored), pos);
}
