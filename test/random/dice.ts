/** A seeded source of choices (Mulberry32). */
export class Dice {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** From 0 to `count - 1`. */
  below(count) {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % count;
  }

  chance(percent) {
    return this.below(100) < percent;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
