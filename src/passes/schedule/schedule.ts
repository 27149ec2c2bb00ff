// Global code motion, the last step for fast code: it decides in which block each computation runs.
//
// Needs: a swept draft.
// Guarantees: the same results. No instruction runs that could fault where the source would not have run it.
import { Op } from "../../grammar/enums.generated.js";
import { Flow, type Inst } from "../../ir/instruction.js";
import { type Draft, resolveBlock } from "../draft/draft.js";
import { hoistInvariants } from "./hoist.js";
import { branchOnSelects } from "./selects.js";
import { sink } from "./sink.js";

const isLive = (inst: Inst): boolean => inst.liveLanes !== 0 && inst.op !== Op.Nop;

export function schedule(draft: Draft): void {
  let hasLoop = false;
  let hasBranch = false;
  let hasSelect = false;
  for (let i = 0; i < draft.insts.length; i++) {
    const { op, blocks } = draft.insts[i];
    hasLoop ||= op === Flow.Loop;
    hasBranch ||= blocks.length > 0;
    hasSelect ||= op === Op.Select;
  }
  if (!hasBranch && !hasSelect) return;
  draft.insts = draft.insts.filter(isLive);
  for (const inst of draft.insts) inst.home &&= resolveBlock(inst.home);
  const invariants = hasLoop ? hoistInvariants(draft) : null;
  if (hasSelect && branchOnSelects(draft)) hasBranch = true;
  if (hasBranch) sink(draft, invariants);
}
