import { expect, test } from "vitest";
import { gpuTest, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr, workIn } from "../../../test/support/ir.js";

const applying = (body) => kernel("for (int i = 0; i < 6; i++) I[i] = f(I[i]) + 100;", `int f(int x) { ${body} }`);

test("early returns of cheap values become selections", () => {
  const source = kernel("I[0] = f(I[1]);", "int f(int x) { if (x < 0) return 1; if (x > 9) return 2; return x; }");
  expect(workIn(optimizedIr(source))).toEqual(["SLessThan", "SGreaterThan", "Select", "Select", "Store"]);
});

test("a return from a loop needs no flag when another return follows it", () => {
  const text = optimizedIr(applying("for (int j = 0; j < x; j++) if (j * j > x) return j; return -1;"));
  expect(workIn(text).filter((op) => op === "If" || op === "Switch")).toHaveLength(1);
});

gpuTest.each([
  ["if (x > 1) { if (x > 3) return 9; x += 10; } return x * 2;", [0, 2, 24, 26, 9, 9]],
  ["for (int j = 0; j < x; j++) if (j * j > x) return j; return -1;", [-1, -1, -1, 2, 3, 3]],
  [
    `int s = 0; for (int j = 0; j < x; j++) for (int k = 0; k < j; k++) { s += j; if (s > 9) return -s; }
    return s + 1;`,
    [1, 1, 2, 6, -11, -11],
  ],
  [
    "switch (x) { case 0: return 7; case 1: x = 4; break; case 2: if (I[6] == 0) return 8; } return x + 1;",
    [7, 5, 8, 4, 5, 6],
  ],
  [
    `int s = 0;
    [unroll] for (int j = 0; j < 4; j++) { if (j == x) continue; if (j > x + 1) break; if (s > 2) return -j; s += j; }
    return s;`,
    [1, 2, 4, 3, -3, -3],
  ],
  ["[unroll] for (int j = 0; j < 40; j++) if (j * 3 > x * x) return j; return 0;", [1, 1, 2, 4, 6, 9]],
])("%s", (body, expected) => {
  optimizedIr(applying(body));
  const { I } = runCompute(applying(body), { I: Int32Array.of(0, 1, 2, 3, 4, 5, 0) });
  expect(I.slice(0, 6)).toEqual(expected.map((value) => value + 100));
});
