import fc from "fast-check";
import { expect, test } from "vitest";
import { JobQueue } from "./job-queue.js";

function jobsTaken(count, askers) {
  const marks = JobQueue.share(count);
  const threads = [0, 1, 2, 3].map((number) => new JobQueue(marks, number === 0));
  return askers.map((asker) => threads[asker].next());
}

test("two threads work towards each other", () => {
  expect(jobsTaken(8, [0, 1, 0, 1, 0, 1])).toEqual([0, 7, 1, 6, 2, 5]);
});

test("a third thread starts between them, and a fourth works back from there", () => {
  expect(jobsTaken(12, [0, 1, 2, 3, 0, 1, 2, 3])).toEqual([0, 11, 6, 5, 1, 10, 7, 4]);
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
