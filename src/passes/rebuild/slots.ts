// The current value of each local, with a log from which a branch's changes can be read and undone.
import type { Inst } from "../../ir/instruction.js";

/** A variable, or one member of a struct that is written in parts. */
export class Slot {
  /** Set if it stays in memory. */
  memory: Inst | null = null;
  /** Set if it is split into members. Then `value` is only its initial value. */
  members: Slot[] | null = null;
  /** The value of all its members, until one changes. */
  whole: Inst | null = null;
  parent: Slot | null = null;
  /** Where its latest entry in the log is. */
  loggedAt = -1;
  /** While paths are being joined, its value on each. */
  incoming: Inst[] | null = null;

  /** `createdAt` is the log's clock. A join that began before the slot existed needs no phi for it. */
  constructor(
    readonly variable: Inst,
    readonly createdAt: number,
    public value: Inst,
  ) {}

  set(value: Inst): void {
    this.value = value;
    for (let outer = this.parent; outer !== null; outer = outer.parent) outer.whole = null;
  }
}

export class SlotLog {
  readonly slots: Slot[] = [];
  private readonly oldValues: Inst[] = [];
  private readonly oldLoggedAt: number[] = [];
  /** Counts the joins begun. */
  clock = 0;
  /** The log's length, and the clock, when the innermost join began. */
  floor = 0;
  floorTime = 0;
  /** If a debugger must be told, the slots that were made or written since it was last emptied. */
  changed: Set<Slot> | null = null;

  write(slot: Slot, value: Inst): void {
    if (slot.loggedAt < this.floor && slot.createdAt < this.floorTime) {
      this.oldValues.push(slot.value);
      this.oldLoggedAt.push(slot.loggedAt);
      slot.loggedAt = this.slots.length;
      this.slots.push(slot);
    }
    slot.set(value);
    this.changed?.add(slot);
  }

  undo(length: number): void {
    const { slots, oldValues, oldLoggedAt } = this;
    for (let i = slots.length - 1; i >= length; i--) {
      slots[i].set(oldValues[i]);
      slots[i].loggedAt = oldLoggedAt[i];
      slots.pop();
      oldValues.pop();
      oldLoggedAt.pop();
    }
  }
}
