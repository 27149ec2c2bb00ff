// Plain and compound assignment.
import { isShift, OPERATOR_TEXT, Operator } from "../../base/operator.js";
import { bitsOf, isInteger, type Scalar, storedAs } from "../../base/scalar.js";
import type { Assign } from "../../syntax/ast.js";
import { swizzle } from "../../tree/build.js";
import { assign, Kind, makeNode, type Node } from "../../tree/nodes.js";
import { isNumeric, TypeKind, UNSIZED } from "../../tree/types.js";
import { checkAssignable } from "../assignable.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { shapeConverts } from "../conversions.js";
import { messages } from "../messages.js";
import { checkExpression } from "./expressions.js";
import { checkInitializer } from "./initializers.js";
import { applyOverloaded, fitOperand, operationScalar, rightScalar } from "./operators.js";

export function checkAssignment(checker: Checker, syntax: Assign): Node {
  const { op, pos } = syntax;
  const target = asPlace(checkExpression(checker, syntax.left));
  if (op === Operator.None) {
    const value = checkInitializer(checker, syntax.right, target.type, pos);
    if (isInvalid(value) || !checkAssignable(checker, target, pos)) return INVALID;
    if (target.type.length === UNSIZED) return checker.fail(messages.notAssignable, pos, "an array of unknown size");
    return assign(target, value, pos);
  }
  const value = checkExpression(checker, syntax.right);
  if (isInvalid(target) || isInvalid(value)) return INVALID;
  const isBuiltin = isNumeric(target.type) && isNumeric(value.type);
  if (!isBuiltin) return applyOverloaded(checker, `${OPERATOR_TEXT[op]}=`, [target, value], pos);
  const common = operationScalar(checker, op, target, value);
  if (common === undefined || !shapeConverts(checker, value.type, target.type)) {
    return checker.fail(messages.badOperands, pos, `${OPERATOR_TEXT[op]}=`, target.type.name, value.type.name);
  }
  if (!checkAssignable(checker, target, pos)) return INVALID;
  const scalar = givesSameResult(op, target.type.scalar, common) ? target.type.scalar : common;
  const operand = fitOperand(checker, value, rightScalar(op, value, scalar), target.type, true);
  return makeNode(Kind.Assign, target.type, pos, [target, operand], op);
}

/** Whether computing in the target's own kind of scalar is as good as computing in the common one. */
function givesSameResult(op: Operator, target: Scalar, common: Scalar): boolean {
  if (storedAs(target) === storedAs(common)) return true;
  const wraps = op !== Operator.Divide && op !== Operator.Remainder && !isShift(op);
  return wraps && isInteger(target) && isInteger(common) && bitsOf(target) <= bitsOf(common);
}

/** A vector that is cast to a shorter one can be assigned to, as its first components. */
function asPlace(node: Node): Node {
  if (node.kind !== Kind.Construct || node.operands.length !== 1) return node;
  const whole = node.operands[0];
  const isShorter = node.type.kind !== TypeKind.Matrix && node.type.components < whole.type.components;
  if (whole.type.kind !== TypeKind.Vector || !isShorter) return node;
  return swizzle(whole, [0, 1, 2].slice(0, node.type.components), node.pos);
}
