// Plain and compound assignment.

import { isShift, OPERATOR_TEXT, Operator } from "../../base/operator.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { bitsOf, isInteger, type Scalar, storedAs } from "../../base/scalar.js";
import { type Assign, Syntax } from "../../syntax/ast.js";
import { withSetup } from "../../tree/build.js";
import { isLeaf, isPathStep } from "../../tree/categories.js";
import { assign, Kind, makeNode, type Node, sequence, withOperands } from "../../tree/nodes.js";
import { ERROR_TYPE, isNumeric, type Type, TypeKind, UNSIZED } from "../../tree/types.js";
import { castAsPlace, checkAssignable, firstComponents } from "../assignable.js";
import { type Checker, INVALID, isInvalid } from "../checker.js";
import { conversionCost, IMPOSSIBLE, shapeConverts } from "../conversion-costs.js";
import { withRightSideFirst } from "../evaluation-order.js";
import { elementAt, partNodes } from "../flatten.js";
import { LaneUse, mapLanes, needsLanes } from "../long-vectors.js";
import * as messages from "../messages.js";
import { Meaning, type Overload } from "../symbols.js";
import { isPlain, pinTarget, spill } from "../temporaries.js";
import { checkExpression } from "./expressions.js";
import { checkInitializer } from "./initializers.js";
import { applyOverloaded, fitOperand, operationScalar, rightScalar } from "./operators.js";
import { suggestProduct } from "./products.js";

export function checkAssignment(checker: Checker, syntax: Assign): Node {
  return writeTo(checker, checkExpression(checker, syntax.left), assignTo, syntax);
}

/** Calls `write` with the place that `node` stands for. As in C++, an assignment, `++x` or a comma gives one. */
export function writeTo<S>(
  checker: Checker,
  node: Node,
  write: (checker: Checker, place: Node, syntax: S) => Node,
  syntax: S,
): Node {
  if (isLeaf(node) || isPathStep(node)) return write(checker, node, syntax);
  const setup: Node[] = [];
  const result = write(checker, placeOf(checker, node, setup), syntax);
  return isInvalid(result) ? result : withSetup(setup, result);
}

function placeOf(checker: Checker, node: Node, setup: Node[]): Node {
  const { operands } = node;
  const isPrefix =
    node.kind === Kind.Unary && (node.data === Operator.PreIncrement || node.data === Operator.PreDecrement);
  if (node.kind === Kind.Assign || isPrefix) {
    const place = pinTarget(checker, operands[0], setup);
    setup.push(withOperands(node, operands.with(0, place)));
    return place;
  }
  if (node.kind !== Kind.Comma) return castAsPlace(node);
  for (const operand of operands.slice(0, -1)) setup.push(operand);
  return placeOf(checker, operands[operands.length - 1], setup);
}

function assignTo(checker: Checker, target: Node, syntax: Assign): Node {
  if (syntax.op === Operator.None) return assignWhole(checker, target, syntax);
  const value = checkExpression(checker, syntax.right);
  return isInvalid(target) || isInvalid(value) ? INVALID : assignCompound(checker, target, value, syntax);
}

function assignCompound(checker: Checker, target: Node, value: Node, syntax: Assign): Node {
  const { op, pos } = syntax;
  if (needsLanes([target, value]) && conversionCost(checker, value.type, target.type) !== IMPOSSIBLE) {
    const uses = [LaneUse.Read, LaneUse.Written];
    return mapLanes(checker, [value, target], uses, pos, ([lane, place]) =>
      assignCompound(checker, place, lane, syntax),
    );
  }
  const isBuiltin = isNumeric(target.type) && isNumeric(value.type);
  if (!isBuiltin) return applyOverloaded(checker, `${OPERATOR_TEXT[op]}=`, [target, value], pos);
  const common = operationScalar(checker, op, target, value);
  if (common === undefined || !shapeConverts(checker, value.type, target.type)) {
    checker.report(messages.badOperands, pos, `${OPERATOR_TEXT[op]}=`, target.type.name, value.type.name);
    suggestProduct(checker, syntax, target.type, value.type);
    return INVALID;
  }
  if (!checkAssignable(checker, target, pos)) return INVALID;
  const scalar = givesSameResult(op, target.type.scalar, common) ? target.type.scalar : common;
  const operand = fitOperand(checker, value, rightScalar(op, value, scalar), target.type, true);
  return withRightSideFirst(checker, makeNode(Kind.Assign, target.type, pos, [target, operand], op));
}

function assignWhole(checker: Checker, target: Node, { right, pos }: Assign): Node {
  const overloads = right.kind === Syntax.InitializerList ? undefined : assignmentOperators(checker, target.type);
  if (overloads !== undefined)
    return assignOverloaded(checker, target, checkExpression(checker, right), overloads, pos);
  const isCorner = isMatrixCast(target);
  const isWritable = checkAssignable(checker, isCorner ? target.operands[0] : target, pos);
  const value = checkInitializer(checker, right, isWritable ? target.type : ERROR_TYPE, pos);
  if (isInvalid(value)) return INVALID;
  if (target.type.length === UNSIZED) return checker.fail(messages.notAssignable, pos, "an array of unknown size");
  if (isCorner) return assignCorner(checker, target.operands[0], value, pos);
  return withRightSideFirst(checker, assign(target, value, pos));
}

function assignmentOperators(checker: Checker, type: Type): readonly Overload[] | undefined {
  if (type.kind !== TypeKind.Struct) return undefined;
  const set = checker.typeInfos.get(type)?.scope.own(checker.unit.intern("operator="), false);
  return set?.meaning === Meaning.Functions ? set.overloads : undefined;
}

/** As in C++, a struct is still copied as usual unless one of the operators takes the struct itself. */
function assignOverloaded(
  checker: Checker,
  target: Node,
  value: Node,
  overloads: readonly Overload[],
  pos: Position,
): Node {
  if (isInvalid(value) || !checkAssignable(checker, target, pos)) return INVALID;
  const isCopy = value.type === target.type && !overloads.some(({ parameters }) => parameters[0]?.type === value.type);
  if (isCopy) return withRightSideFirst(checker, assign(target, value, pos));
  return applyOverloaded(checker, "=", [target, value], pos);
}

function isMatrixCast({ kind, type, operands }: Node): boolean {
  if (kind !== Kind.Construct || type.kind !== TypeKind.Matrix || type.columns === 1) return false;
  return operands.length === 1 && operands[0].type.kind === TypeKind.Matrix;
}

/** `(float3x3)matrix = value`. */
function assignCorner(checker: Checker, matrix: Node, value: Node, pos: Position): Node {
  const steps: Node[] = [];
  const source = spill(checker, value, steps);
  const place = pinTarget(checker, matrix, steps);
  for (const [i, row] of partNodes(checker, source).entries()) {
    steps.push(assign(firstComponents(elementAt(place, i, pos), row.type.columns), row, pos));
  }
  return withSetup(steps, source);
}

/** Whether computing in the target's own kind of scalar is as good as computing in the common one. */
function givesSameResult(op: Operator, target: Scalar, common: Scalar): boolean {
  if (storedAs(target) === storedAs(common)) return true;
  const wraps = op !== Operator.Divide && op !== Operator.Remainder && !isShift(op);
  return wraps && isInteger(target) && isInteger(common) && bitsOf(target) <= bitsOf(common);
}

/** A statement that assigns to several cells of a matrix, as one assignment for each. Any other stays as it is. */
export function assignCellByCell(checker: Checker, statement: Node): Node {
  if (statement.kind !== Kind.Assign || statement.data !== Operator.None) return statement;
  const target = statement.operands[0];
  if (target.kind !== Kind.MatrixSwizzle || !isPlain(target.operands[0])) return statement;
  const { pos } = statement;
  const [matrix] = target.operands;
  const { columns } = matrix.type;

  const steps: Node[] = [];
  const given = statement.operands[1];
  const value = given.kind === Kind.Variable ? given : spill(checker, given, steps, "intermVec");
  for (const [i, cell] of target.data.entries()) {
    const row = elementAt(matrix, Math.floor(cell / columns), pos);
    steps.push(assign(elementAt(row, cell % columns, pos), elementAt(value, i, pos), pos));
  }
  return sequence(steps, value === given ? NO_POSITION : pos);
}
