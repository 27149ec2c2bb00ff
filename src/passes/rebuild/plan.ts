// What earlier attempts at a walk have learnt. The walk is optimistic: it assumes that each variable can be promoted to
// a value, and that each loop can be unrolled as asked. Where that fails it notes the fact here, and is run again. No
// fact is ever withdrawn, so the attempts end.

import type { Inst } from "../../ir/instruction.js";
import { NonUniformMarks } from "../non-uniform.js";

/** The parts of a variable that must stay in memory: all of it, or something in each of some members. */
export class Demotion {
  whole = false;
  readonly members: (Demotion | undefined)[] = [];
  /** The memory, which every inlined copy of the variable shares. */
  memory: Inst | null = null;
}

export const enum Unrolling {
  AsAsked,
  /** It must be unrolled though the source does not ask: a texel offset depends on it, or it never repeats. */
  Needed,
  /** Its test varies, or it would be too long. */
  Impossible,
}

export class Plan {
  demotions: Map<Inst, Demotion> | undefined = undefined;
  /** Whether the attempt under way has learnt something, so that its result is void. */
  changed = false;
  /** How many attempts at this function have been void. */
  failures = 0;
  /** What all drafts so far have met. */
  nonUniformMarks: NonUniformMarks = NonUniformMarks.None;
  /** The global that holds each constant that is indexed at run time. */
  readonly tables = new Map<Inst, Inst>();
  private readonly kept = new Map<Inst, Demotion>();
  private readonly unrolling = new Map<Inst, Unrolling>();

  /** `prunes` tells whether branches on constants go. A walk turns it on where one is in the way. */
  constructor(public prunes: boolean) {}

  /** `members` leads from the variable through structs. */
  demote(variable: Inst, members: readonly number[]): void {
    this.demotions ??= new Map();
    let demotion = this.demotions.get(variable) ?? new Demotion();
    this.demotions.set(variable, demotion);
    for (const member of members) demotion = demotion.members[member] ??= new Demotion();
    demotion.whole = true;
  }

  /** The demotion of a variable that stays whole in memory by choice. Another function that inlines it may choose otherwise. */
  keep(variable: Inst): Demotion {
    const demotion = this.demotions?.get(variable)?.whole ? this.demotions.get(variable) : this.kept.get(variable);
    if (demotion !== undefined) return demotion;
    const whole = new Demotion();
    whole.whole = true;
    this.kept.set(variable, whole);
    return whole;
  }

  unrollingOf(loop: Inst): Unrolling {
    return this.unrolling.get(loop) ?? Unrolling.AsAsked;
  }

  forbidUnrolling(loop: Inst): void {
    this.unrolling.set(loop, Unrolling.Impossible);
    this.changed = true;
  }

  requireUnrolling(loop: Inst): void {
    if (this.unrolling.has(loop)) return;
    this.unrolling.set(loop, Unrolling.Needed);
    this.changed = true;
  }
}
