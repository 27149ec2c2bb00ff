// The first and last tokens of an expression or statement.
import { isPostfix } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { type Expression, type Statement, Syntax } from "./ast.js";

export function firstPosition(expression: Expression): Position {
  let node = expression;
  for (let inner = leftmostPart(node); inner !== null; inner = leftmostPart(node)) node = inner;
  return node.kind === Syntax.Cast ? node.left.pos : node.pos;
}

export function lastPosition(expression: Expression): Position {
  let node = expression;
  for (let inner = rightmostPart(node); inner !== null; inner = rightmostPart(node)) node = inner;
  return "end" in node ? node.end : node.pos;
}

export function endOfStatement(statement: Statement): Position {
  let last = statement;
  while (!("end" in last)) {
    if (last.kind === Syntax.DoWhile && last.condition !== null) return lastPosition(last.condition);
    last = last.otherwise ?? last.body;
  }
  return last.end;
}

function leftmostPart(node: Expression): Expression | null {
  if (node.kind === Syntax.Path) return node.qualifier;
  if (node.kind === Syntax.Comma) return node.items[0];
  if ("head" in node) return node.head;
  return isInfix(node) || (node.kind === Syntax.Unary && isPostfix(node.op)) ? node.left : null;
}

function rightmostPart(node: Expression): Expression | null {
  if (isInfix(node) || node.kind === Syntax.Cast) return node.right;
  return node.kind === Syntax.Unary && !isPostfix(node.op) ? node.left : null;
}

const isInfix = (node: Expression) =>
  node.kind === Syntax.Binary ||
  node.kind === Syntax.Assign ||
  node.kind === Syntax.Index ||
  node.kind === Syntax.Member;
