// The first and last tokens of an expression, for marking it in a diagnostic.
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { type Expression, Syntax } from "./ast.js";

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

function leftmostPart(node: Expression): Expression | null {
  switch (node.kind) {
    case Syntax.Path:
      return node.qualifier;
    case Syntax.Unary:
      return isPostfix(node.op) ? node.left : null;
    case Syntax.Binary:
    case Syntax.Assign:
    case Syntax.Index:
    case Syntax.Member:
      return node.left;
    case Syntax.Call:
    case Syntax.Conditional:
      return node.head;
    case Syntax.Comma:
      return node.items[0];
    default:
      return null;
  }
}

function rightmostPart(node: Expression): Expression | null {
  switch (node.kind) {
    case Syntax.Unary:
      return isPostfix(node.op) ? null : node.left;
    case Syntax.Binary:
    case Syntax.Assign:
    case Syntax.Index:
    case Syntax.Member:
    case Syntax.Cast:
      return node.right;
    default:
      return null;
  }
}

const isPostfix = (op: Operator): boolean => op === Operator.PostIncrement || op === Operator.PostDecrement;
