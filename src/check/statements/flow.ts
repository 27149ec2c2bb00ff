// Whether control can reach the end of a statement, which tells of a missing return.
import { Operator } from "../../base/operator.js";
import { valuesOf } from "../../tree/evaluate.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { isEnum } from "../conversions.js";

/** The ways in which control may leave a statement and stay in its function. */
const enum Leaves {
  Never = 0,
  AtEnd = 1,
  ByBreak = 2,
  ByContinue = 4,
}

export const canComplete = (node: Node): boolean => (leavesOf(node) & Leaves.AtEnd) !== 0;

function leavesOf(node: Node): Leaves {
  const operands = node.operands;
  switch (node.kind) {
    case Kind.Return:
    case Kind.Discard:
      return Leaves.Never;
    case Kind.Break:
      return Leaves.ByBreak;
    case Kind.Continue:
      return Leaves.ByContinue;
    case Kind.Sequence:
      return leavesOfSequence(operands);
    case Kind.If: {
      const truth = knownTruthOf(operands[0]);
      return truth === undefined ? leavesOf(operands[1]) | leavesOf(operands[2]) : leavesOf(operands[truth ? 1 : 2]);
    }
    case Kind.Loop:
      return leavesOfLoop(operands[0], operands[1], node.data.testFirst);
    case Kind.Switch:
      return leavesOfSwitch(operands[0], operands[1].operands);
    default:
      return Leaves.AtEnd;
  }
}

/** A statement that is never reached does not count, such as the `break` that many write after a case's `return`. */
function leavesOfSequence(statements: readonly Node[]): Leaves {
  let leaves = Leaves.AtEnd;
  for (let i = 0; i < statements.length && leaves & Leaves.AtEnd; i++)
    leaves = (leaves & ~Leaves.AtEnd) | leavesOf(statements[i]);
  return leaves;
}

function leavesOfLoop(condition: Node, body: Node, testFirst: boolean): Leaves {
  const leaves = leavesOf(body);
  const isEndless = condition.kind === Kind.Empty || knownTruthOf(condition) === true;
  const reachesTest = testFirst || leaves & (Leaves.AtEnd | Leaves.ByContinue);
  return leaves & Leaves.ByBreak || (reachesTest && !isEndless) ? Leaves.AtEnd : Leaves.Never;
}

/** `parts` are runs of labels, each followed by one Sequence. */
function leavesOfSwitch(selector: Node, parts: readonly Node[]): Leaves {
  const labels = parts.filter((part) => part.kind === Kind.Case);
  const entries = selector.kind === Kind.Constant ? labelsTaken(labels, selector) : labels;
  const isEntry = new Set<Node>(entries);
  let leaves = Leaves.Never;
  for (const part of parts) {
    if (isEntry.has(part)) leaves |= Leaves.AtEnd;
    else if (leaves & Leaves.AtEnd) leaves = (leaves & ~Leaves.AtEnd) | leavesOf(part);
  }
  // As in C++, a switch on an enum is trusted to list its values.
  const isOnEnum = selector.kind === Kind.Convert && isEnum(selector.operands[0].type);
  const isEntered = selector.kind === Kind.Constant ? entries.length > 0 : isOnEnum || labels.some(isDefault);
  const completes = !isEntered || leaves & (Leaves.AtEnd | Leaves.ByBreak);
  return (leaves & Leaves.ByContinue) | (completes ? Leaves.AtEnd : Leaves.Never);
}

const isDefault = (label: Node): boolean => label.operands.length === 0;

/** One label, or none. */
function labelsTaken(labels: readonly Node[], selector: Node): Node[] {
  const [value] = valuesOf(selector);
  const matching = labels.filter((label) => !isDefault(label) && valuesOf(label.operands[0])[0] === value);
  return matching.length > 0 ? matching : labels.filter(isDefault);
}

/** A constant part may decide a condition, as in `isLit || !SHADOWS`. */
function knownTruthOf(condition: Node): boolean | undefined {
  const { operands } = condition;
  switch (condition.kind) {
    case Kind.Constant:
      return Boolean(condition.data[0]);
    case Kind.Unary: {
      const truth = condition.data === Operator.LogicalNot ? knownTruthOf(operands[0]) : undefined;
      return truth === undefined ? undefined : !truth;
    }
    case Kind.Binary: {
      if (condition.data !== Operator.LogicalOr && condition.data !== Operator.LogicalAnd) return undefined;
      const deciding = condition.data === Operator.LogicalOr;
      const [left, right] = operands.map(knownTruthOf);
      return left === deciding || right === deciding ? deciding : left === right ? left : undefined;
    }
    case Kind.Select: {
      const [truth, ifTrue, ifFalse] = operands.map(knownTruthOf);
      if (truth === undefined) return ifTrue === ifFalse ? ifTrue : undefined;
      return truth ? ifTrue : ifFalse;
    }
    default:
      return undefined;
  }
}
