// Decides whether to run both sides of an If and select the results.

import { Op, SelectionControl } from "../../grammar/enums.generated.js";
import { BlockState, type Inst } from "../../ir/instruction.js";
import { Effect, Trait } from "../../ir/opcode-table.js";
import { effectOf, hasTrait } from "../../ir/opcodes.js";
import { costOf } from "../analysis/costs.js";
import { type Draft, resolveBlock } from "../draft/draft.js";
import { isSafeDivision } from "../simplify/compute.js";
import { isReadOnlyLoad, isSafeToSpeculate } from "../simplify/memory.js";
import type { Join } from "./join.js";

/**
 * What both sides together may cost, in the units of analysis/costs.ts. A driver flattens a small branch by itself, and
 * knows better than we do when that pays, so for speed only the smallest go. That helps the folding that follows.
 */
const SPEED_BUDGET = 2;
const SIZE_BUDGET = 48;
const FLATTEN_BUDGET = 512;
/** An If that has drafted more instructions than this beyond its budget is not examined, to keep nested Ifs linear. */
const MAX_FREE_INSTRUCTIONS = 64;

/** `start` is where the If's contents begin in the draft. */
export function isWorthFlattening(draft: Draft, join: Join, start: number): boolean {
  const { insts } = draft;
  const control = join.construct.literals[0];
  let budget = budgetOf(draft, control);
  if (insts.length - start > budget + MAX_FREE_INSTRUCTIONS) return false;
  for (let i = start; i < insts.length && budget >= 0; i++) {
    const inst = insts[i];
    if (inst.home === null || resolveBlock(inst.home).state !== BlockState.Closed) continue;
    if (!isSpeculatable(inst) && !(control & SelectionControl.Flatten && isSampling(inst))) return false;
    budget -= costOf(inst);
  }
  return budget >= 0 && join.isSelectable();
}

/** In Direct3D both sides of a `[flatten]` branch run, and authors rely on that for derivatives. */
const isSampling = ({ op }: Inst): boolean =>
  op === Op.SampledImage || hasTrait(op, Trait.Derivative | Trait.ImplicitDerivatives);

function budgetOf({ settings }: Draft, control: SelectionControl): number {
  if (control & SelectionControl.DontFlatten) return -1;
  if (control & SelectionControl.Flatten) return FLATTEN_BUDGET;
  return settings.optimization === "size" ? SIZE_BUDGET : SPEED_BUDGET;
}

/** Whether it may run where the source would not have run it. */
export function isSpeculatable(inst: Inst): boolean {
  if (isReadOnlyLoad(inst)) return isSafeToSpeculate(inst.args[0]);
  return effectOf(inst.op) === Effect.Pure || isSafeDivision(inst);
}
