// Fixes the order of evaluation where it can be observed. Later phases evaluate a place when they store to it, so the
// operands that must come earlier are put in temporaries here. Code whose order cannot matter stays as it is.

import { Modifier } from "../base/modifier.js";
import { isIncrementOrDecrement } from "../base/operator.js";
import { hasEffects, withSetup } from "../tree/build.js";
import { isLeaf, isPathStep, placeRoot } from "../tree/categories.js";
import { Storage, THIS_NAME, type Variable } from "../tree/declarations.js";
import { isTexel } from "../tree/methods.js";
import { Kind, type Node, withOperands } from "../tree/nodes.js";
import type { Checker } from "./checker.js";
import { hold, pinTarget } from "./temporaries.js";

/** What some expressions may change. */
class Writes {
  private readonly variables = new Set<Variable>();
  /** Whether they may change anything that outlives the function. */
  private escapes = false;

  addPlace(place: Node): void {
    const root = placeRoot(place);
    if (root.kind === Kind.Variable) this.variables.add(root.data);
    if (root.kind !== Kind.Variable || isSharedVariable(root.data)) this.escapes = true;
  }

  addEffects(node: Node): this {
    const { operands } = node;
    if (node.kind === Kind.Assign || (node.kind === Kind.Unary && isIncrementOrDecrement(node.data)))
      this.addPlace(operands[0]);
    else if (node.kind === Kind.Call) {
      this.escapes = true;
      for (const [i, { modifiers }] of node.data.parameters.entries()) {
        if (modifiers & Modifier.Out) this.addPlace(operands[i]);
      }
    } else if ((node.kind === Kind.Intrinsic || node.kind === Kind.Method) && node.data.hasEffects) {
      for (const operand of operands) this.addPlace(operand);
    }
    for (const operand of operands) this.addEffects(operand);
    return this;
  }

  /** Whether they may change the value of `node`. */
  affects(node: Node): boolean {
    if (node.kind === Kind.Variable)
      return this.variables.has(node.data) || (this.escapes && isSharedVariable(node.data));
    const readsMemory =
      node.kind === Kind.Call || node.type.object?.writable || node.operands[0]?.type.object?.writable;
    return (this.escapes && readsMemory) || node.operands.some((operand) => this.affects(operand));
  }
}

/** Whether other code can write to it. `this` and a groupshared parameter are references. */
function isSharedVariable({ storage, name, modifiers }: Variable): boolean {
  if (storage === Storage.Parameter) return name === THIS_NAME || (modifiers & Modifier.GroupShared) !== 0;
  return storage === Storage.Static || storage === Storage.GroupShared;
}

/** Whether `test` holds for any expression that decides where a place is, such as a subscript. */
function someSubscript(place: Node, test: (subscript: Node) => boolean): boolean {
  if (place.kind === Kind.Constant || place.kind === Kind.Variable) return false;
  if (!isLeaf(place) && !isPathStep(place) && !isTexel(place)) return test(place);
  const { operands } = place;
  for (let i = 1; i < operands.length; i++) if (operands[i].kind !== Kind.Constant && test(operands[i])) return true;
  return someSubscript(operands[0], test);
}

const always = (): boolean => true;

/** The assignment, with its right side evaluated before the subscripts of its left, as in C++17. */
export function withRightSideFirst(checker: Checker, assignment: Node): Node {
  const [target, value] = assignment.operands;
  if (value.kind === Kind.Constant || !someSubscript(target, always)) return assignment;
  const byValue = hasEffects(value) ? new Writes().addEffects(value) : null;
  const conflicts = (subscript: Node): boolean =>
    byValue?.affects(subscript) || (hasEffects(subscript) && new Writes().addEffects(subscript).affects(value));
  if (!someSubscript(target, conflicts)) return assignment;
  const setup: Node[] = [];
  const held = hold(checker, value, setup);
  return withSetup(setup, withOperands(assignment, [target, held]));
}

/** The call of a built-in that writes to the operands `places`, which are located before it writes any. */
export function withPlacesLocatedFirst(checker: Checker, call: Node, places: readonly Node[]): Node {
  if (!places.some((place) => someSubscript(place, always))) return call;
  const writes = new Writes();
  for (const place of places) writes.addPlace(place);
  const conflicts = places.some((place) => someSubscript(place, (subscript) => writes.affects(subscript)));
  if (!conflicts && !call.operands.some(hasEffects)) return call;
  const setup: Node[] = [];
  const operands = call.operands.map((operand) => {
    const isPlace = places.includes(operand) || operand.type.hasObjects;
    return isPlace ? pinTarget(checker, operand, setup) : hold(checker, operand, setup);
  });
  return withSetup(setup, withOperands(call, operands));
}
