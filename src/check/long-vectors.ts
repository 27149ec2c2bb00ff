// Shader Model 6.9's vectors of more than four components. SPIR-V and WGSL have none, so each is an array with a mark,
// and the checker spells out every operation on one lane by lane. Later phases see only arrays.

import type { Position } from "../base/position.js";
import type { Scalar } from "../base/scalar.js";
import { withSetup } from "../tree/build.js";
import { fold } from "../tree/evaluate.js";
import { construct, Kind, makeNode, type Node } from "../tree/nodes.js";
import { isNumeric, scalarOrVector, type Type, TypeKind, VOID } from "../tree/types.js";
import { type Checker, INVALID, isInvalid } from "./checker.js";
import { elementAt } from "./flatten.js";
import * as messages from "./messages.js";
import { concrete } from "./promotions.js";
import { hold, pinTarget } from "./temporaries.js";

export const LONGEST_VECTOR = 1024;

const isLongVector = (node: Node): boolean => node.type.isLongVector;

/** A scalar, or a vector of any length. */
export const hasLanes = (type: Type): boolean =>
  type.isLongVector || (isNumeric(type) && type.kind !== TypeKind.Matrix);

/** Whether `operands` are for `mapLanes`: one is a long vector, and the others are scalars or vectors. */
export const needsLanes = (operands: readonly Node[]): boolean =>
  operands.some(isLongVector) && operands.every(({ type }) => hasLanes(type));

export function vectorOfLength(checker: Checker, scalar: Scalar, length: number): Type {
  return length > 4 ? checker.types.longVector(scalar, length) : scalarOrVector(scalar, length);
}

/** How an operation takes an operand. */
export const enum LaneUse {
  /** Each lane gets its own component, or the only one. */
  Read,
  /** Likewise, as a place. */
  Written,
  /** Each lane gets all of it. */
  Whole,
}

/** The result of `apply` for each lane, or undefined after an error. The operands are evaluated once, in `setup`. */
export function laneResults(
  checker: Checker,
  operands: readonly Node[],
  uses: readonly LaneUse[],
  setup: Node[],
  apply: (lanes: Node[]) => Node,
): Node[] | undefined {
  const isSplit = (node: Node, i: number): boolean => uses[i] !== LaneUse.Whole && node.type.components > 1;
  const split = operands.filter(isSplit);
  const shortest = split.reduce((a, b) => (b.type.components < a.type.components ? b : a)).type;
  for (const { type, pos } of split) {
    if (type.components > shortest.components) checker.report(messages.truncation, pos, type.name, shortest.name);
  }
  // A scalar place has only one lane to write.
  const isNarrowed = operands.some(({ type }, i) => uses[i] === LaneUse.Written && type.components === 1);
  const held = operands.map((operand, i) =>
    uses[i] === LaneUse.Written ? pinTarget(checker, operand, setup) : hold(checker, operand, setup),
  );
  const results: Node[] = [];
  for (let lane = 0; lane < (isNarrowed ? 1 : shortest.components); lane++) {
    const result = apply(
      held.map((operand, i) => (isSplit(operand, i) ? elementAt(operand, lane, operand.pos) : operand)),
    );
    if (isInvalid(result)) return undefined;
    results.push(result);
  }
  return results;
}

/** The vector of what `apply` gives for each lane. Operands past the end of `uses` are read. */
export function mapLanes(
  checker: Checker,
  operands: readonly Node[],
  uses: readonly LaneUse[],
  pos: Position,
  apply: (lanes: Node[]) => Node,
): Node {
  const setup: Node[] = [];
  const results = laneResults(checker, operands, uses, setup, apply)?.map(concrete);
  if (results === undefined) return INVALID;
  if (results[0].type === VOID) return makeNode(Kind.Comma, VOID, pos, [...setup, ...results], null);
  return withSetup(setup, vectorOf(checker, results, pos));
}

/** `lanes` are scalars of one type, or vectors of one component. */
function vectorOf(checker: Checker, lanes: readonly Node[], pos: Position): Node {
  const { scalar } = lanes[0].type;
  const scalars = lanes.map((lane) => (lane.type.kind === TypeKind.Vector ? elementAt(lane, 0, pos) : lane));
  return fold(construct(vectorOfLength(checker, scalar, lanes.length), scalars, pos));
}

/** Combines values in pairs, which keeps the tree shallow. */
export function combineInPairs(values: readonly Node[], combine: (left: Node, right: Node) => Node): Node {
  if (values.length === 1) return values[0];
  const half = Math.floor(values.length / 2);
  return combine(combineInPairs(values.slice(0, half), combine), combineInPairs(values.slice(half), combine));
}
