// Built-in functions on long vectors: those that work by component, and the few that combine all components.

import { Operator } from "../../base/operator.js";
import type { Position } from "../../base/position.js";
import { withSetup } from "../../tree/build.js";
import { fold } from "../../tree/evaluate.js";
import type { Intrinsic } from "../../tree/intrinsics/intrinsic.js";
import { TermShape } from "../../tree/intrinsics/signature.js";
import { binary, type Node } from "../../tree/nodes.js";
import { type Checker, INVALID } from "../checker.js";
import { combineInPairs, LaneUse, laneResults, mapLanes } from "../long-vectors.js";

/** The operator that combines what each of these gives for single lanes. */
const REDUCTIONS: ReadonlyMap<string, Operator> = new Map([
  ["all", Operator.LogicalAnd],
  ["any", Operator.LogicalOr],
  ["dot", Operator.Add],
  ["WaveMatch", Operator.BitAnd],
]);

/** Their signatures have one shape throughout, yet they do not work by component. */
const MATRIX_FUNCTIONS: readonly string[] = ["mul", "transpose", "determinant"];

/** Undefined if the function takes no long vectors. `checkCall` checks a call on one lane. */
export function checkLongVectorCall(
  checker: Checker,
  { name, signature }: Intrinsic,
  args: readonly Node[],
  pos: Position,
  checkCall: (lanes: Node[]) => Node,
): Node | undefined {
  const terms = signature.parameters;
  const reduction = REDUCTIONS.get(name);
  const isSplit = (i: number): boolean =>
    terms[i].shape === TermShape.Common || (reduction !== undefined && terms[i].shape === TermShape.Vector);
  if (MATRIX_FUNCTIONS.includes(name) || args.some(({ type }, i) => type.isLongVector && !isSplit(i))) return undefined;
  const uses = terms.map(({ isOut }, i) => (isOut ? LaneUse.Written : isSplit(i) ? LaneUse.Read : LaneUse.Whole));
  if (reduction === undefined) return mapLanes(checker, args, uses, pos, checkCall);
  const setup: Node[] = [];
  const results = laneResults(checker, args, uses, setup, checkCall);
  if (results === undefined) return INVALID;
  return withSetup(
    setup,
    combineInPairs(results, (left, right) => fold(binary(reduction, left.type, left, right, pos))),
  );
}
