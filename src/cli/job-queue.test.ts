import fc from "fast-check";
import { expect, test } from "vitest";
import { JobQueue } from "./job-queue.js";

test("two threads each work through a run of neighbours", () => {
  const taken = JobQueue.share(8);
  const [first, second] = [new JobQueue(taken, true), new JobQueue(taken, false)];
  expect([first, second, first, second, first, second].map((each) => each.next())).toEqual([0, 4, 1, 5, 2, 6]);
});

test("every job is taken once, in whatever order the threads ask", () => {
  const property = fc.property(fc.array(fc.nat(3), { maxLength: 60 }), (askers) => {
    const taken = JobQueue.share(askers.length);
    const threads = [0, 1, 2, 3].map((number) => new JobQueue(taken, number === 0));
    expect(askers.map((asker) => threads[asker].next()).sort((a, b) => a - b)).toEqual([...askers.keys()]);
    expect(threads.map((each) => each.next())).toEqual([undefined, undefined, undefined, undefined]);
  });
  fc.assert(property, { seed: 1 });
});
