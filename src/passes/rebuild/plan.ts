// What earlier attempts at a rebuild have learnt. The walk hopes for the best: that each variable can be a value and
// that each loop can be unrolled as asked. Where that fails it notes the fact here, and is run again.
import type { Inst } from "../../ir/instruction.js";

/** The parts of a variable that must stay in memory: all of it, or something in each of some members. */
export class Demotion {
  whole = false;
  readonly members: (Demotion | undefined)[] = [];
  /** The memory, which every inlined copy of the variable shares. */
  memory: Inst | null = null;
}

/** An old loop's `value`. */
export const enum Unrolling {
  AsAsked,
  /** Though the source does not ask. */
  Needed,
  Impossible,
}

export class Plan {
  demotions: Map<Inst, Demotion> | undefined = undefined;
  /** Whether branches on constants go. Code that is only made legal keeps them unless they are in the way. */
  prunes = true;
  /** Whether the attempt under way has learnt something, so that its result is void. */
  changed = false;
  /** How many attempts at this function have been void. */
  failures = 0;

  /** `members` leads from the variable through structs. */
  demote(variable: Inst, members: readonly number[]): void {
    this.demotions ??= new Map();
    let demotion = this.demotions.get(variable) ?? new Demotion();
    this.demotions.set(variable, demotion);
    for (const member of members) demotion = demotion.members[member] ??= new Demotion();
    demotion.whole = true;
  }

  roll(loop: Inst): void {
    loop.value = Unrolling.Impossible;
    this.changed = true;
  }

  unroll(loop: Inst): void {
    if (loop.value !== Unrolling.AsAsked) return;
    loop.value = Unrolling.Needed;
    this.changed = true;
  }
}
