// The table of value numbering. Nearly every instruction is looked up and then added, which takes one probe here, and a
// Map's rehashing would cost as much as the rest of the lookup.
import type { Inst } from "../../ir/instruction.js";

const FEWEST_SLOTS = 64;
const MOST_FIRST_SLOTS = 1024;
const GROWTH = 4;

/** Holds the latest instruction with each hash. It is open-addressed, and at most half full. */
export class ValueTable {
  private insts: (Inst | undefined)[];
  private hashes: number[];
  private count = 0;

  /** `expected` is a guess at how many it will hold. */
  constructor(expected: number) {
    let slots = FEWEST_SLOTS;
    while (slots < Math.min(expected, MOST_FIRST_SLOTS)) slots *= 2;
    this.insts = new Array(slots);
    this.hashes = new Array(slots);
  }

  /** Where the instruction with this hash is, or would go. It holds until the next `put`. */
  slotOf(hash: number): number {
    const { insts, hashes } = this;
    const mask = insts.length - 1;
    // Ids count up, so the hashes are scattered first.
    let slot = (Math.imul(hash, 0x9e3779b1) >>> 8) & mask;
    while (insts[slot] !== undefined && hashes[slot] !== hash) slot = (slot + 1) & mask;
    return slot;
  }

  at(slot: number): Inst | undefined {
    return this.insts[slot];
  }

  put(slot: number, hash: number, inst: Inst): void {
    const isNew = this.insts[slot] === undefined;
    this.insts[slot] = inst;
    this.hashes[slot] = hash;
    if (isNew && ++this.count * 2 > this.insts.length) this.grow();
  }

  private grow(): void {
    const { insts, hashes } = this;
    this.insts = new Array(insts.length * GROWTH);
    this.hashes = new Array(insts.length * GROWTH);
    for (let i = 0; i < insts.length; i++) {
      if (insts[i] === undefined) continue;
      const slot = this.slotOf(hashes[i]);
      this.insts[slot] = insts[i];
      this.hashes[slot] = hashes[i];
    }
  }
}
