import { describe, expect, test } from "vitest";
import { dawnTest, runWgsl, wgslOk } from "../../test/support/dawn.js";

const shader = (body) => `RWStructuredBuffer<int> Out; groupshared int cells[4]; cbuffer C { int three; };
  #define SYNC GroupMemoryBarrierWithGroupSync()
  int rotate(int i, int value) { cells[i] = value; SYNC; int other = cells[(i + 1) % three]; SYNC; return other; }
  [numthreads(4, 1, 1)] void main(uint thread : SV_GroupIndex) { int i = thread, r = i + 1; ${body} Out[i] = r; }`;

describe.each(["speed", "legal"])("every thread is brought to a barrier, optimized for %s", (optimization) => {
  dawnTest.each([
    ["if (i >= three) return; r = rotate(i, r);", [2, 3, 1, 0]],
    ["if (i < three) r = rotate(i, r); else r = -r;", [2, 3, 1, -4]],
    ["if (i == 3) return; for (int k = 1; k < three; k++) r = rotate(i, r) * 2;", [12, 4, 8, 0]],
    ["if (i == 3) return; if (three > 2) r = rotate(i, r); else r = 9;", [2, 3, 1, 0]],
    [
      "cells[i] = r; [loop] for (int s = 2; s > 0; s >>= 1) { SYNC; if (i >= s) continue; cells[i] += cells[i + s]; } r = cells[i];",
      [10, 6, 3, 4],
    ],
    ["for (int k = 0; k < i; k++) { SYNC; r += 10; }", [1, 12, 23, 34]],
    ["for (int k = 0; k < three; k++) { if (k == i) continue; SYNC; r += 10 * (k + 1); }", [51, 42, 33, 64]],
    [
      "int k = 0; do { SYNC; if (k == i) break; if (k == 1 && i == 2) return; r += 10; } while (++k < three); r += 100 * k;",
      [1, 112, 0, 334],
    ],
    ["for (int k = 0; k < three; k++) if (k * 2 == i) { Out[i] = -1; return; } SYNC; r *= 2;", [-1, 4, -1, 8]],
    [
      "switch (i) { case 0: r += 10; case 1: SYNC; r += 100; break; case 2: return; default: SYNC; r = 7; }",
      [111, 102, 0, 7],
    ],
    ["if (i < three + 1) return; for (int k = 0; k != three; k += 2) SYNC;", [0, 0, 0, 0]],
    [
      "if (i == 0) cells[0] = 0; SYNC; if (i == 1) return; InterlockedAdd(cells[0], r); SYNC; r = cells[0];",
      [8, 0, 8, 8],
    ],
    ["int a[2] = { 1, 2 }; if (i & 1) { a[i >> 1] = 5; SYNC; } r = a[0] + 10 * a[i >> 1];", [11, 55, 21, 51]],
  ])("%s", async (body, expected) => {
    const data = { Out: new Int32Array(4), C: Int32Array.of(3, 0, 0, 0) };
    expect((await runWgsl(shader(body), data, { optimization })).Out).toEqual(expected);
  });
});

test.each([
  "for (uint k = WaveGetLaneCount(); k < 64; k *= 2) r = rotate(i, r);",
  "for (int k = 0; k < three; k++) { SYNC; if (i >= k) continue; cells[i] += k; }",
])("the group need not agree on a condition in: %s", async (body) => {
  expect((await wgslOk(shader(body), { target: "vulkan1.1" })).code).not.toContain("workgroupUniformLoad");
});
