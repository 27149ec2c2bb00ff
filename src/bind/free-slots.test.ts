import fc from "fast-check";
import { expect, test } from "vitest";
import { FreeSlots } from "./free-slots.js";

test("gives what a search of every binding gives", () => {
  const step = fc.tuple(fc.boolean(), fc.nat(30), fc.integer({ min: 1, max: 4 }));
  const property = fc.property(fc.array(step, { maxLength: 20, size: "max" }), (steps) => {
    const slots = new FreeSlots();
    const taken = new Array(200).fill(false);
    for (const [exact, from, count] of steps) {
      const first = exact ? from : taken.findIndex((_, i) => i >= from && !taken.slice(i, i + count).includes(true));
      if (exact) slots.take(from, count);
      else expect(slots.takeFirst(from, count)).toBe(first);
      taken.fill(true, first, first + count);
    }
  });
  fc.assert(property, { seed: 1 });
});
