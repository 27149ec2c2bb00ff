// Lets an expression be used several times while it is evaluated once.

import { mapList } from "../base/lists.js";
import { hasEffects } from "../tree/build.js";
import { isLeaf, isPathStep } from "../tree/categories.js";
import { assign, Kind, type Node, reference, withOperands } from "../tree/nodes.js";
import type { Checker } from "./checker.js";
import { concrete } from "./promotions.js";

/** Appends to `setup` an assignment of `node` to a new temporary, and gives that temporary. */
export function spill(checker: Checker, node: Node, setup: Node[], name = "temp"): Node {
  const temporary = reference(checker.temporary(name, node.type, node.pos), node.pos);
  setup.push(assign(temporary, node, node.pos));
  return temporary;
}

/** As `spill`, but a constant needs no temporary. */
export function hold(checker: Checker, node: Node, setup: Node[]): Node {
  return node.kind === Kind.Constant ? node : spill(checker, concrete(node), setup);
}

/** Whether it only names a variable or a constant, or a fixed part of one. */
export function isPlain(node: Node): boolean {
  switch (node.kind) {
    case Kind.Constant:
    case Kind.Variable:
      return true;
    case Kind.Member:
    case Kind.Swizzle:
    case Kind.BitField:
      return isPlain(node.operands[0]);
    case Kind.Index:
      return node.operands[1].kind === Kind.Constant && isPlain(node.operands[0]);
    default:
      return false;
  }
}

/** A node with the value of `node` that costs nothing to repeat. Any work goes to `setup`. */
export function evaluateOnce(checker: Checker, node: Node, setup: Node[], name?: string): Node {
  return isPlain(node) ? node : spill(checker, node, setup, name);
}

/** The same place as `target`, with its subscripts evaluated in `setup`, so that it can be read and then written. */
export function pinTarget(checker: Checker, target: Node, setup: Node[]): Node {
  if (isLeaf(target)) return target;
  if (!isPathStep(target) && target.kind !== Kind.Method) {
    return hasEffects(target) ? spill(checker, target, setup) : target;
  }
  const pin = (operand: Node, i: number): Node =>
    i === 0 ? pinTarget(checker, operand, setup) : hold(checker, operand, setup);
  return withOperands(target, mapList(target.operands, pin));
}
