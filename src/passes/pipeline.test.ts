import { expect, test } from "vitest";
import { gpuTest, runCompute } from "../../test/support/index.js";
import { irSteps, kernel } from "../../test/support/ir.js";

const roundsOf = (source) => irSteps(source).filter(([name]) => name === "round").length;

test("early returns outside loops need no second round", () => {
  const declarations =
    "int f(int x) { if (x < 0) { I[1] = x; return 1; } if (x > 9) { I[2] = x; return 2; } return x; }";
  expect(roundsOf(kernel("I[0] = f(I[3]) + f(I[4]);", declarations))).toBe(1);
});

test("a function that is not inlined needs a second round only if its last call is pruned", () => {
  const calling = (condition) =>
    kernel(`int n = 1; if (${condition}) I[0] = kept(I[1]);`, "[noinline] int kept(int x) { return x * x; }");
  expect([roundsOf(calling("n > 0")), roundsOf(calling("n > 1"))]).toEqual([1, 2]);
});

gpuTest("what lies far past the point where an attempt became void is still learnt", () => {
  const body = `int early[4] = { 1, 2, 3, 4 }; early[I[0]] = 9;
    int sum = 0;
    [unroll] for (int i = 0; i < 900; i++) if (i % 2 == 0) sum += I[1];
    int late[4] = { 5, 6, 7, 8 }; late[I[1]] = sum;
    I[2] = early[1] + late[2];`;
  expect(runCompute(kernel(body), { I: Int32Array.of(1, 2, 0) }).I).toEqual([1, 2, 909]);
});
