// Loop-invariant code motion. A hoisted value takes registers for the whole loop, and more registers mean fewer waves,
// so each loop has a budget of them, which goes to the values that save the most work.
//
// Needs: a swept draft with resolved blocks.
// Guarantees: it moves only what is safe to run anywhere, and what the source put in no branch of the loop.
import { remember } from "../../base/maps.js";
import { Op } from "../../grammar/enums.generated.js";
import type { Block, Inst } from "../../ir/instruction.js";
import { costOf, lanesOf } from "../analysis/costs.js";
import type { Draft } from "../draft/draft.js";
import { isAggregateIrType } from "../draft/values.js";
import { isSpeculatable } from "../rebuild/speculation.js";
import { isMovable, isOfLoop, parentOf } from "./places.js";

/** The work that each register must save in an iteration. */
const LEAST_COST_PER_LANE = 3;
const MAX_HOISTED_LANES = 4;

/** For each invariant of a loop's body, the work that hoisting it would save, with its share of its operands'. */
type Savings = Map<Inst, number>;

/** Returns the invariants that stay in their loops. */
export function hoistInvariants({ insts }: Draft): Set<Inst> {
  const bodies = new Map<Block, Savings>();
  const staying = new Set<Inst>();
  for (let i = 0; i < insts.length; i++) {
    const inst = insts[i];
    const { home } = inst;
    if (home === null || !isOfLoop(home) || !isMovable(inst) || !isSpeculatable(inst)) continue;
    const savings = bodies.get(home) ?? remember(bodies, home, new Map());
    if (!inst.args.every((arg) => savings.has(arg) || arg.home?.owner !== home.owner)) continue;
    let saving = costOf(inst);
    for (const arg of inst.args) saving += (savings.get(arg) ?? 0) / Math.max(arg.uses, 1);
    savings.set(inst, saving);
  }
  for (const [body, savings] of bodies) {
    hoistBest(body, savings);
    for (const inst of savings.keys()) if (inst.home === body) staying.add(inst);
  }
  return staying;
}

function hoistBest(body: Block, savings: Savings): void {
  const header = parentOf(body);
  const outside = header && parentOf(header);
  const worth = (inst: Inst): number => (savings.get(inst) ?? 0) / lanesOf(inst.type);
  const candidates = [...savings.keys()].filter((inst) => isComputed(inst) && worth(inst) >= LEAST_COST_PER_LANE);
  let budget = MAX_HOISTED_LANES;
  for (const candidate of candidates.sort((a, b) => worth(b) - worth(a))) {
    if (candidate.home !== body || lanesOf(candidate.type) > budget) continue;
    budget -= lanesOf(candidate.type);
    const moved = [candidate];
    for (let inst = moved.pop(); inst !== undefined; inst = moved.pop()) {
      inst.home = outside;
      for (const arg of inst.args) if (arg.home === body) moved.push(arg);
    }
  }
}

/** Loading a value again, or taking it apart again, is cheaper than holding it. */
const isComputed = (inst: Inst): boolean => inst.op !== Op.Load && !isAggregateIrType(inst.type) && costOf(inst) > 0;
