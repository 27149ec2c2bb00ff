// What each construct holds, as far as that decides whether it must be predicated.

import { Op } from "../../grammar/enums.generated.js";
import { type Block, Flow, type Inst } from "../../ir/instruction.js";
import { hasSideEffect, isBarrier, isSubgroupOperation } from "./queries.js";

export class Summary {
  hasBarrier = false;
  hasDivergentBarrier = false;
  /** Whether a return or a jump in it goes past its end. */
  escapes = false;
  /** Whether inactive threads must stay out of it: it has an effect, or might not end. */
  acts = false;
  /** Of a loop: its only way out, if that is a test which no `continue` can skip. */
  soleTest: Inst | undefined = undefined;
  readonly continues: Inst[] = [];
  readonly exits: Inst[] = [];
}

/** Has an entry for each construct and each barrier. */
export function summarize(root: Block, divergentBarriers: ReadonlySet<Inst>): Map<Inst, Summary> {
  const summaries = new Map<Inst, Summary>();
  const around: { readonly construct: Inst; readonly summary: Summary }[] = [];

  const noteJump = (jump: Inst, block: Block): void => {
    for (const { construct, summary } of around.toReversed()) {
      if (construct !== jump.target) {
        summary.escapes = true;
        continue;
      }
      if (jump.op === Flow.Continue) summary.continues.push(jump);
      if (jump.op === Flow.Exit || jump.op === Flow.ExitUnless) summary.exits.push(jump);
      const isUnskippable = summary.continues.length === 0 || block === construct.blocks[1];
      if (jump.op === Flow.ExitUnless && isUnskippable) summary.soleTest = jump;
      return;
    }
  };

  const visit = (block: Block): void => {
    for (const inst of block.insts) {
      if (inst.target || inst.op === Op.Return) noteJump(inst, block);
      else if (inst.blocks.length > 0 || isBarrier(inst)) visitConstruct(inst);
      else if (hasSideEffect(inst) || isSubgroupOperation(inst)) for (const { summary } of around) summary.acts = true;
    }
  };

  const visitConstruct = (construct: Inst): void => {
    const summary = new Summary();
    summaries.set(construct, summary);
    around.push({ construct, summary });
    for (const { summary: each } of around) {
      each.hasBarrier ||= isBarrier(construct);
      each.hasDivergentBarrier ||= divergentBarriers.has(construct);
      each.acts ||= construct.op === Flow.Loop;
    }
    for (const block of construct.blocks) visit(block);
    around.pop();
    if (summary.escapes || summary.exits.length > 1) summary.soleTest = undefined;
  };

  visit(root);
  return summaries;
}
