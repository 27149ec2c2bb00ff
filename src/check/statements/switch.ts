// The switch statement. Its body becomes runs of labels, each followed by one Sequence.

import { NO_POSITION, type Position } from "../../base/position.js";
import { bitsOf, isFloat, isInteger, Scalar, type Value } from "../../base/scalar.js";
import { type Case, type Expression, type Statement, type Switch, Syntax } from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { valuesOf } from "../../tree/evaluate.js";
import { EMPTY, Kind, makeNode, type Node, sequence } from "../../tree/nodes.js";
import { isNumeric, scalarType, type Type, VOID } from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { convert, convertNumeric } from "../conversions.js";
import { checkAttributes } from "../declarations/attributes.js";
import { checkConstant, checkExpression } from "../expressions/expressions.js";
import { closeScopes } from "../lexical-scopes.js";
import * as messages from "../messages.js";
import { concreteScalar } from "../promotions.js";
import { checkStatement, currentBody, jump, openScope } from "./statements.js";

export function checkSwitch(checker: Checker, syntax: Switch): Node {
  const context = currentBody(checker);
  const attributes = checkAttributes(checker, syntax.attributes, Subject.Control);
  const outer = openScope(checker);
  const selector = checkSelector(checker, syntax.condition);
  context.breakables++;
  const parts = checkCases(checker, syntax, selector.type);
  context.breakables--;
  closeScopes(checker, outer, syntax);
  if (parts.length === 0) return selector;
  return makeNode(Kind.Switch, VOID, syntax.pos, [selector, sequence(parts, syntax.pos)], attributes);
}

function checkSelector(checker: Checker, syntax: Expression): Node {
  const node = checkExpression(checker, syntax);
  const type = node.type;
  if (isInvalid(node)) return node;

  if (!isNumeric(type) || type.components > 1) return checker.fail(messages.badSelector, syntax.pos, type.name);
  return convertNumeric(node, scalarType(isInteger(type.scalar) ? concreteScalar(node) : Scalar.Int));
}

/** Whether a label of the enclosing switch stands in this statement, within nothing but blocks. */
function hasLabel(statement: Statement): boolean {
  return statement.kind === Syntax.Case || (statement.kind === Syntax.Block && statement.statements.some(hasLabel));
}

function checkCases(checker: Checker, { body, pos }: Switch, type: Type): Node[] {
  const parts: Node[] = [];
  const seen = new Map<Value | undefined, Position>();
  let run: Node[] = [];
  const add = (statement: Statement): void => {
    if (statement.kind === Syntax.Case) {
      // What comes before the first label never runs.
      if (run.length > 0 && parts.length > 0) parts.push(sequence(run, NO_POSITION));
      run = [];
      parts.push(checkLabel(checker, statement, type, seen));
    } else if (statement.kind === Syntax.Block && hasLabel(statement)) {
      const outer = openScope(checker);
      statement.statements.forEach(add);
      closeScopes(checker, outer, statement);
    } else {
      const node = checkStatement(checker, statement);
      if (node !== EMPTY) run.push(node);
    }
  };
  add(body);
  if (parts.length === 0) return parts;
  const lastBreak = jump(Kind.Break, pos);
  parts.push(run.length > 0 ? sequence(run, NO_POSITION) : sequence([lastBreak], pos));
  return parts;
}

function checkLabel(
  checker: Checker,
  { value: syntax, pos }: Case,
  type: Type,
  seen: Map<Value | undefined, Position>,
): Node {
  const given = syntax && checkConstant(checker, syntax, "a case label");
  if (given !== null && isFloat(given.type.scalar)) return checker.fail(messages.badSelector, pos, given.type.name);
  const label = given && convert(checker, given, type);
  if (label !== null && isInvalid(label)) return label;
  const value = label === null ? undefined : valuesOf(label)[0];
  const earlier = seen.get(value);
  if (earlier === undefined) seen.set(value, pos);
  else checker.report(messages.duplicateCase, pos, label ? `case ${value}` : "default").note(earlier, "it is here");
  if (given === null || label === null) return jump(Kind.Case, pos);
  // An `int` label that means the same stays as it was written.
  const isKept = given.type === scalarType(Scalar.Int) && bitsOf(type.scalar) === 32 && valuesOf(given)[0] === value;
  return jump(Kind.Case, pos, isKept ? given : label);
}
