// Turns a Select into an If where one side alone needs much work. Sinking then moves that work into the branch. A driver
// flattens branches that are too small, but never makes one.
//
// Needs: a swept draft.
// Guarantees: a swept draft. A Select that `[flatten]` asked for stays.
import { mapList } from "../../base/lists.js";
import { Op, SelectionControl } from "../../grammar/enums.generated.js";
import { type Block, BlockState, Flow, type Inst, InstFlag } from "../../ir/instruction.js";
import { costOf } from "../analysis/costs.js";
import { isPlainlyUniform } from "../analysis/uniformity.js";
import { type Draft, resolveBlock } from "../draft/draft.js";
import { isVector, splatted } from "../draft/values.js";
import { ALL_LANES } from "../finish/liveness.js";
import { addJump } from "../rebuild/join.js";
import { isMovable, shunsVaryingBranch } from "./places.js";

/** The least work that is worth a branch, if all invocations go the same way, and if they may not. */
const LEAST_UNIFORM_COST = 8;
const LEAST_DIVERGENT_COST = 24;
/** Looking at more instructions than this for each Select would not be linear. */
const MAX_EXAMINED = 64;

/** Tells whether it made a branch. */
export function branchOnSelects(draft: Draft): boolean {
  const old = draft.insts;
  draft.insts = [];
  for (let i = 0; i < old.length; i++) {
    const inst = old[i];
    if (inst.op !== Op.Select || inst.home === null || !makeBranch(draft, inst, resolveBlock(inst.home)))
      draft.insts.push(inst);
  }
  return draft.insts.length > old.length;
}

function makeBranch(draft: Draft, select: Inst, home: Block): boolean {
  const condition = splatted(select.args[0]) ?? select.args[0];
  // A continuing block holds no branch but the loop's test.
  if (
    isVector(condition.type) ||
    select.flags & InstFlag.Flattened ||
    (home.owner?.blocks[1] === home && home.owner.op === Flow.Loop)
  )
    return false;
  if (costOfDearerSide(select, home, true) < LEAST_UNIFORM_COST) return false;
  if (!isPlainlyUniform(condition) && costOfDearerSide(select, home, false) < LEAST_DIVERGENT_COST) return false;
  draft.pos = select.pos;
  draft.flags = InstFlag.None;
  const branch = draft.create(Flow.If, draft.types.void, [condition], [SelectionControl.None]);
  draft.block = home;
  branch.blocks = [draft.child(branch), draft.child(branch)];
  const jumps = mapList(branch.blocks, (block) => {
    block.state = BlockState.Closed;
    draft.block = block;
    return addJump(draft, Flow.Exit, branch);
  });
  draft.block = home;
  draft.place(branch);
  for (const inst of [branch, ...jumps]) inst.liveLanes = ALL_LANES;
  if (condition !== select.args[0]) {
    condition.uses++;
    if (--select.args[0].uses === 0) select.args[0].liveLanes = 0;
  }
  select.op = Op.Phi;
  select.args = select.args.slice(1);
  select.target = branch;
  draft.phiGroups.push({ construct: branch, block: null, entered: false, jumps, phis: [select] });
  return true;
}

const costOfDearerSide = ({ args }: Inst, home: Block, isUniform: boolean): number =>
  Math.max(exclusiveCost(args[1], home, isUniform), exclusiveCost(args[2], home, isUniform));

/** The cost of the instructions in `home` that nothing needs but for one use of `value`. */
function exclusiveCost(value: Inst, home: Block, isUniform: boolean): number {
  if (value.uses !== 1 || value.home === null) return 0;
  const usesSeen = new Map<Inst, number>();
  const pending = [value];
  let cost = 0;
  for (let i = 0; i < pending.length && i < MAX_EXAMINED; i++) {
    const inst = pending[i];
    if (inst.home === null || resolveBlock(inst.home) !== home || !isMovable(inst)) continue;
    if (!isUniform && shunsVaryingBranch(inst)) continue;
    cost += costOf(inst);
    for (const arg of inst.args) {
      const seen = (usesSeen.get(arg) ?? 0) + 1;
      usesSeen.set(arg, seen);
      if (seen === arg.uses) pending.push(arg);
    }
  }
  return cost;
}
