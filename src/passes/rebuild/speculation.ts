// Decides whether to run both sides of an If and select the results.
import { SelectionControl } from "../../grammar/enums.generated.js";
import { BlockState, type Inst } from "../../ir/instruction.js";
import { Effect, Trait } from "../../ir/opcode-table.js";
import { effectOf, hasTrait } from "../../ir/opcodes.js";
import { type Draft, resolveBlock } from "../draft/draft.js";
import { isSafeDivision } from "../simplify/compute.js";
import { isReadOnlyLoad, isSafeToSpeculate } from "../simplify/memory.js";
import type { Join } from "./join.js";

/** What both sides together may cost, in simple operations: by default, and under `[flatten]`. */
const BUDGET = 16;
const FLATTEN_BUDGET = 128;
const COSTLY = 4;
/** An If with more drafted instructions than this for each unit of budget is not examined, to keep nested Ifs linear. */
const DRAFTED_PER_COST = 4;

/** `start` is where the If's contents begin in the draft. */
export function isWorthFlattening(draft: Draft, join: Join, start: number): boolean {
  const { insts } = draft;
  const control = join.construct.literals[0];
  let budget = control & SelectionControl.Flatten ? FLATTEN_BUDGET : BUDGET;
  if (control & SelectionControl.DontFlatten) budget = 0;
  if (insts.length - start > budget * DRAFTED_PER_COST) return false;
  for (let i = start; i < insts.length && budget >= 0; i++) {
    const { home } = insts[i];
    if (home !== null && resolveBlock(home).state === BlockState.Closed) budget -= costOf(insts[i]);
  }
  return budget >= 0 && join.isSelectable();
}

function costOf(inst: Inst): number {
  const { op } = inst;
  if (isReadOnlyLoad(inst) && isSafeToSpeculate(inst.args[0])) return 1;
  if (isSafeDivision(inst)) return COSTLY;
  if (effectOf(op) !== Effect.Pure) return Number.POSITIVE_INFINITY;
  if (hasTrait(op, Trait.Free)) return 0;
  return hasTrait(op, Trait.Costly) ? COSTLY : 1;
}
