// What sinking would cost in registers. The operands of sunk work live until it runs, so a sum of many lookups that sinks
// to its use holds every term at once.
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import { costOf, lanesOf } from "../analysis/costs.js";
import { type Draft, resolve } from "../draft/draft.js";
import { DraftTable } from "./places.js";

/** So many more registers are worth any saving. */
const FREE_LANES = 8;
/** The work that each further register must save. */
const LEAST_COST_PER_LANE = 16;

/** `places` has the place in the draft's list that each instruction would go to. Gives those that had better stay. */
export function findTooCostlyToSink(draft: Draft, places: DraftTable<number>): Inst[] {
  const { insts } = draft;
  const lastUses = new DraftTable(draft, 0);
  for (let i = 0; i < insts.length; i++) {
    if (insts[i].home === null || places.get(insts[i]) !== i) continue;
    for (const arg of insts[i].args) if (resolve(arg).home !== null) lastUses.set(resolve(arg), i);
  }
  // For a value that sinks, with its share of the operands that sink too: the lanes that it keeps alive, and its work.
  const held = new DraftTable(draft, 0);
  const work = new DraftTable(draft, 0);
  const sinks = new DraftTable(draft, false);
  const staying: Inst[] = [];
  for (let i = 0; i < insts.length; i++) {
    const inst = insts[i];
    if (inst.home === null || places.get(inst) === i) continue;
    let lanes = 0;
    let cost = costOf(inst);
    for (const arg of inst.args) {
      const operand = resolve(arg);
      if (operand.home === null) continue;
      const share = 1 / Math.max(operand.uses, 1);
      if (sinks.get(operand)) {
        lanes += held.get(operand) * share;
        cost += work.get(operand) * share;
      } else if (lastUses.get(operand) < places.get(inst)) lanes += registersOf(operand) * share;
    }
    const extra = lanes - registersOf(inst);
    if (extra > FREE_LANES && cost < extra * LEAST_COST_PER_LANE) staying.push(inst);
    else {
      sinks.set(inst, true);
      held.set(inst, lanes);
      work.set(inst, cost);
    }
  }
  return staying;
}

const registersOf = ({ type }: Inst): number => (type.opaque || type.op === Op.TypePointer ? 0 : lanesOf(type));
