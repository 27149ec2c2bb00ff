// The `?:` operator. Before HLSL 2021, and for a condition of several components, it evaluates both sides.

import { NONE } from "../../base/lists.js";
import { isIncrementOrDecrement, Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { isLiteral, Scalar } from "../../base/scalar.js";
import type { Conditional } from "../../syntax/ast.js";
import { fold } from "../../tree/evaluate.js";
import { Kind, makeNode, type Node } from "../../tree/nodes.js";
import { BOOL, isNumeric, type Type, TypeKind, VOID, withScalar } from "../../tree/types.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { conversionCost, IMPOSSIBLE } from "../conversion-costs.js";
import { convert } from "../conversions.js";
import { mapLanes, needsLanes, vectorOfLength } from "../long-vectors.js";
import * as messages from "../messages.js";
import { commonScalar, commonShape, concreteScalar } from "../promotions.js";
import { checkExpression } from "./expressions.js";

const LAZY = { lazy: true };
const EAGER = { lazy: false };
const MAX_HARMLESS_DEPTH = 4;

/** Whether it is so cheap and safe that it may as well be evaluated where its value is not needed. */
export function isHarmless(node: Node, depth = MAX_HARMLESS_DEPTH): boolean {
  switch (node.kind) {
    case Kind.Constant:
    case Kind.Variable:
      return true;
    case Kind.Member:
    case Kind.Swizzle:
    case Kind.Convert:
    case Kind.Construct:
      break;
    case Kind.Unary:
    case Kind.Binary:
      if (isIncrementOrDecrement(node.data) || node.data === Operator.Divide || node.data === Operator.Remainder)
        return false;
      break;
    default:
      return false;
  }
  for (const operand of node.operands) if (depth === 0 || !isHarmless(operand, depth - 1)) return false;
  return true;
}

/** A Select of operands whose types already agree. */
export function choose(condition: Node, then: Node, otherwise: Node, lazy: boolean, pos: Position): Node {
  if (lazy && condition.kind === Kind.Constant) return condition.data[0] ? then : otherwise;
  return fold(makeNode(Kind.Select, then.type, pos, [condition, then, otherwise], lazy ? LAZY : EAGER));
}

export function checkConditional(checker: Checker, { head, items, pos }: Conditional): Node {
  const test = checkExpression(checker, head);
  const left = checker.branch(test, true, checkExpression, items[0]);
  const right = checker.branch(test, false, checkExpression, items[1]);
  if (isInvalid(test) || isInvalid(left) || isInvalid(right)) return INVALID;
  if (test.type.components > 1 && needsLanes([test, left, right])) {
    return mapLanes(checker, [test, left, right], NONE, pos, ([a, b, c]) => applyConditional(checker, a, b, c, pos));
  }
  return applyConditional(checker, test, left, right, pos);
}

function applyConditional(checker: Checker, test: Node, left: Node, right: Node, pos: Position): Node {
  const isScalarTest = !isNumeric(test.type) || test.type.components === 1;
  const sides = commonType(checker, left, right, test);
  const type = isScalarTest || sides === undefined ? sides : spread(test.type, sides);
  if (type === undefined) {
    const names = (isScalarTest ? [left, right] : [test, left, right]).map((node) => node.type.name);
    return checker.fail(messages.badOperands, pos, "?:", ...names);
  }
  const condition = convert(checker, test, isScalarTest ? BOOL : withScalar(type, Scalar.Bool));
  const then = convert(checker, left, type);
  const otherwise = convert(checker, right, type);
  if (isInvalid(condition) || isInvalid(then) || isInvalid(otherwise)) return INVALID;
  const shortCircuits = checker.rules.year >= 2021 && !(isNumeric(type) && isHarmless(then) && isHarmless(otherwise));
  const lazy = isScalarTest && (shortCircuits || type === VOID || type.hasObjects);
  return choose(
    condition,
    then,
    otherwise,
    lazy || (checker.adaptiveLiterals && isDecided(condition, then, otherwise)),
    pos,
  );
}

/** Whether a constant condition picks one side, and the other does nothing. */
function isDecided(condition: Node, then: Node, otherwise: Node): boolean {
  if (condition.kind !== Kind.Constant || condition.type !== BOOL) return false;
  return isHarmless(condition.data[0] ? otherwise : then);
}

function spread(test: Type, sides: Type): Type | undefined {
  return isNumeric(sides) ? commonShape(test, sides, sides.scalar) : undefined;
}

function commonType(checker: Checker, left: Node, right: Node, test: Node): Type | undefined {
  const a = left.type;
  const b = right.type;
  if (needsLanes([left, right])) {
    const length = Math.min(...[a.components, b.components].filter((count) => count > 1));
    return vectorOfLength(checker, commonScalar(checker, a.element.scalar, b.element.scalar), length);
  }
  if (!isNumeric(a) || !isNumeric(b)) {
    if (a.kind === TypeKind.String) return undefined;
    if (conversionCost(checker, b, a) !== IMPOSSIBLE) return a;
    return conversionCost(checker, a, b) === IMPOSSIBLE ? undefined : b;
  }
  if (a === b && !isLiteral(a.scalar)) return a;
  const scalar = commonScalar(checker, a.scalar, b.scalar);
  // A choice between two scalar literals is itself one, until it meets a type.
  const isScalar = a.components === 1 && b.components === 1 && test.type.components === 1;
  if (!isLiteral(scalar) || (isScalar && checker.adaptiveLiterals && a.kind === b.kind))
    return commonShape(a, b, scalar);
  return commonShape(a, b, commonScalar(checker, concreteScalar(left), concreteScalar(right)));
}
