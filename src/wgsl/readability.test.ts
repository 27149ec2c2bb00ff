import { describe, expect, test } from "vitest";
import { dawnTest, runWgsl, wgslOk } from "../../test/support/dawn.js";

/** Enough operations to count as large, which leave `x` as it was. */
const PADDING = Array.from({ length: 8 }, (_, n) => `x = (x + zero * ${n + 2}) ^ zero;`).join(" ");
const shader = (functions, body) => `RWStructuredBuffer<int> Out; cbuffer C { int zero; }; groupshared int cell;
  ${functions} [numthreads(4, 1, 1)] void main(uint thread : SV_GroupIndex) { int i = thread, r; ${body} Out[i] = r; }`;
const functionsIn = (code) => code.match(/(?<=^fn )\w+/gm);

describe("a large function stays one", () => {
  dawnTest.each([
    [
      `int work(int x) { ${PADDING} for (;;) if (++x % 3 == 0) return x; }`,
      "r = work(i) + 10 * work(2 * i);",
      [33, 33, 63, 96],
    ],
    [
      `void work(int x, inout int2 a, out int b) { ${PADDING} a.y += x; b = a.x; }`,
      "int2 v = i; work(1, v, r); work(r, v, v.x); r += v.y;",
      [1, 4, 7, 10],
    ],
    [
      `static int total = 5; void work(int x) { ${PADDING} total += x; }`,
      "work(i); r = total; work(1); r += 10 * total;",
      [65, 76, 87, 98],
    ],
    [
      `static float least = 1.#INF; void work(int x) { ${PADDING} if (x > 1) least = x; }`,
      "work(i); work(0); r = isinf(least) ? -1 : least;",
      [-1, -1, 2, 3],
    ],
    [
      `struct S { int n; void work(int x) { ${PADDING} n = 2 * n + x; } };`,
      "S s = { 1 }; s.work(i); s.work(1); r = s.n;",
      [5, 7, 9, 11],
    ],
    [
      `int work(int x) { ${PADDING} Out[x] += 1; return x; }`,
      "r = Out[i]; r += work(i); r += work(i) + 10 * Out[i];",
      [20, 22, 24, 26],
    ],
    [
      `int work(int x) { ${PADDING} return x; }`,
      "r = 0; for (int k = work(0); k < work(i); k++) { GroupMemoryBarrierWithGroupSync(); r += 2; }",
      [0, 2, 4, 6],
    ],
  ])("%#", async (functions, body, expected) => {
    const source = shader(functions, body);
    expect(functionsIn((await wgslOk(source)).code)).toContainEqual(expect.stringContaining("work"));
    expect((await runWgsl(source, { Out: new Int32Array(4), C: new Int32Array(4) })).Out).toEqual(expected);
  });

  test("if it discards", async () => {
    const { code } = await wgslOk(`int zero; int work(int x) { ${PADDING} if (x > 1) discard; return ddx(x); }
      float4 main(float2 uv : UV) : SV_Target { return work(uv.x) + work(uv.y); }`);
    expect(functionsIn(code)).toEqual(["work", "main"]);
  });

  test.each([
    ["is small", "int work(int x) { return x + zero; }"],
    ["has a barrier", `int work(int x) { ${PADDING} GroupMemoryBarrierWithGroupSync(); return x; }`],
    ["reads a system value", `int work(int x) { ${PADDING} return x + WaveGetLaneIndex(); }`],
    ["indexes resources", `Buffer<int> all[]; int work(int at) { int x = 1; ${PADDING} return all[at][x]; }`],
  ])("unless it %s", async (_, functions) => {
    const { code } = await wgslOk(shader(functions, "r = work(1) + work(2);"), { target: "vulkan1.1" });
    expect(functionsIn(code)).toEqual(["main"]);
  });
});

test("a matrix is cast and multiplied without a transpose", async () => {
  const { code } = await wgslOk(`cbuffer C { float4x4 m; };
    float4 main(float3 n : N) : SV_Target { return float4(mul((float3x3)m, n) + mul(n, (float3x3)m), m._m12); }`);
  expect(code).toContain("mat3x3f(C.m[0].xyz, C.m[1].xyz, C.m[2].xyz)");
  expect(code).not.toContain("transpose");
});

test("no part is taken from a constructor", async () => {
  const { code } = await wgslOk(`Buffer<float2> B; Texture2D<float> T; SamplerState S; SamplerComparisonState C;
    float4 main(float2 uv : UV) : SV_Target { return B[0].y + T.Sample(S, uv) + T[uv] + T.SampleCmp(C, uv, 0); }`);
  expect(code).not.toMatch(/vec4f\(.*, 1(\.0)?\)/);
});
