// What sinking would cost in registers. The operands of sunk work live until it runs, so a sum of many lookups that sinks
// to its use holds every term at once.
import { Op } from "../../grammar/enums.generated.js";
import type { Inst } from "../../ir/instruction.js";
import { costOf, lanesOf } from "../analysis/costs.js";
import { resolve } from "../draft/draft.js";
import type { DraftTable } from "./places.js";

/** So many more registers are worth any saving. */
const FREE_LANES = 8;
/** The work that each further register must save. */
const LEAST_COST_PER_LANE = 16;

/** What sinking plans to do. */
interface SinkingPlan {
  /** In their present order. */
  readonly moving: readonly Inst[];
  /** The place in the draft's list that each instruction would go to. */
  readonly places: DraftTable<number>;
  /** The place of each value's last use by an instruction that stays. */
  readonly lastUses: DraftTable<number>;
}

/** Of a value that sinks, with its share of the operands that sink too. */
interface Burden {
  /** The lanes that it keeps alive. */
  readonly lanes: number;
  readonly cost: number;
}

/** Gives the instructions that had better stay. */
export function findTooCostlyToSink({ moving, places, lastUses }: SinkingPlan): Inst[] {
  const burdens = new Map<Inst, Burden>();
  const staying: Inst[] = [];
  for (let i = 0; i < moving.length; i++) {
    const inst = moving[i];
    let lanes = 0;
    let cost = costOf(inst);
    for (let j = 0; j < inst.args.length; j++) {
      const operand = resolve(inst.args[j]);
      if (operand.home === null) continue;
      const share = 1 / Math.max(operand.uses, 1);
      const burden = burdens.get(operand);
      if (burden !== undefined) {
        lanes += burden.lanes * share;
        cost += burden.cost * share;
      } else if (lastUses.get(operand) < places.get(inst)) lanes += registersOf(operand) * share;
    }
    const extra = lanes - registersOf(inst);
    if (extra > FREE_LANES && cost < extra * LEAST_COST_PER_LANE) staying.push(inst);
    else burdens.set(inst, { lanes, cost });
  }
  return staying;
}

const registersOf = ({ type }: Inst): number => (type.opaque || type.op === Op.TypePointer ? 0 : lanesOf(type));
