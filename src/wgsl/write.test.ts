import { describe, expect, test } from "vitest";
import { dawnTest, runWgsl, wgslOk } from "../../test/support/dawn.js";
import { compileOk, errorsOf, pinMessages } from "../../test/support/index.js";
import * as messages from "./messages.js";

const WGSL = { emit: "wgsl" };
const SHORTS = { rules: { language: { native16BitTypes: true } } };

/** Runs `body` on four threads, each of which has its index in `i` and leaves its result in `r`. */
async function results(body, options = {}, declarations = "") {
  const source = `RWStructuredBuffer<int> Out; ${declarations}
    [numthreads(4, 1, 1)] void main(uint thread : SV_GroupIndex) { int i = thread, r = 0; ${body} Out[thread] = r; }`;
  return (await runWgsl(source, { Out: new Int32Array(4) }, options)).Out;
}

describe.each(["speed", "legal"])("values, optimized for %s", (optimization) => {
  dawnTest.each([
    ["switch (i) { case 0: r += 1; default: r += 10; case 2: r += 100; break; case 3: r = -1; }", [111, 110, 100, -1]],
    [
      "for (int k = 0; k < 4; k++) { switch (k + i) { case 1: continue; case 2: r += 10; case 3: r++; } }",
      [12, 12, 12, 1],
    ],
    ["int a = 0, b = 1; for (int k = 0; k < i + 3; k++) { int t = a; a = b; b += t; } r = a;", [2, 3, 5, 8]],
    ["int a = 1, b = 2; [loop] for (int k = 0; k < i; k++) { int t = a; a = b; b = t; } r = a;", [1, 2, 1, 2]],
    ["int k = 0; do { if (k == 1) continue; r += k + 1; } while (k++ < i); r += 100 * k;", [101, 201, 304, 408]],
    ["do { r = 1; if (i == 1) continue; r = 2; } while (false);", [2, 1, 2, 2]],
    ["while (true) { if (++r > i) break; }", [1, 2, 3, 4]],
    ["r = i < (i + 3) >> (i & 1);", [1, 1, 1, 0]],
    ["if (i == 0) r = 5; else if (i == 1) r = 6; else { if (i == 3) return; r = 7; }", [5, 6, 7, 0]],
    ["r = (i - 2) / 2 + (uint)(i - 2) / 0x80000000u + ((i - 2) >> 1) + (i - 2) % 2;", [-1, -1, 0, 1]],
    ["r = firstbithigh(i) + countbits(i) + min((uint)(i - 1), 1u);", [0, 1, 3, 4]],
    ["bool2 b = bool2(i < 2, i > 0); r = all(b) ? 1 : any(!b) && i < 1 ? 2 : 3;", [2, 1, 3, 3]],
    ["int4 v = int4(1, 2, 3, 4); v[i] = 9; v.wx = v.xw; r = dot(v, int4(1000, 100, 10, 1));", [4239, 4931, 4291, 9231]],
    [
      "float f = i == 0 ? 1.#INF : i == 1 ? asfloat(0x7fc00000) : 3.402823466e38; r = isinf(f) + 2 * isnan(f);",
      [1, 2, 0, 0],
    ],
    ["float f = asfloat(0x7fc00000 * (i & 1)); r = (f != f) + 2 * (bool)f + 4 * (f != 1);", [4, 7, 4, 7]],
    [
      "r = QuadReadLaneAt(i, 3 - i) + 10 * QuadAny(i == 2) + 100 * WaveActiveBitOr(i - 1) + WaveReadLaneFirst(i < 1);",
      [-86, -87, -88, -89],
    ],
    ["static const float t[] = { 1, -1.#INF, 3, 4 }; r = t[i] < 0 ? -1 : t[i];", [1, -1, 3, 4]],
    ["if (i > 9) r = i / 0 + (i << 40) + clamp(i, 3, 1) + smoothstep(1, 1, i) + sqrt(-1.0); r += i;", [0, 1, 2, 3]],
    ["r = WavePrefixSum(i) + 10 * WaveReadLaneAt(i, 2) + 100 * WavePrefixCountBits(i != 1);", [20, 120, 121, 223]],
    [
      "r = QuadReadAcrossX(i) + 10 * WaveActiveAllEqual(i < 9) + 100 * WaveActiveCountBits(i > 0);",
      [311, 310, 313, 312],
    ],
  ])("%s", async (body, expected) => {
    expect(await results(body, { optimization, target: "vulkan1.1" })).toEqual(expected);
  });
});

dawnTest("a long chain of else-if is not nested", async () => {
  const arms = Array.from({ length: 500 }, (_, n) => `[branch] if (i * 12 == ${n}) r = ${n} + i; else`);
  expect(await results(`${arms.join(" ")} r = 9;`, {})).toEqual([0, 13, 26, 39]);
});

const chainOf = (statement) =>
  Array.from({ length: 150 }, (_, n) => `[branch] if (i * 12 == ${n}) { ${statement(n)} } else`).join(" ");

dawnTest("nor is one whose arms return", async () => {
  const declaration = `int pick(int i) { ${chainOf((n) => `return ${n} + i;`)} return 9; }`;
  expect(await results("r = pick(i);", {}, declaration)).toEqual([0, 13, 26, 39]);
});

dawnTest("nor is one whose arms may leave a loop", async () => {
  const chain = chainOf((n) => `[branch] if (r++ == i) { r = ${n} + i; break; }`);
  expect(await results(`[loop] while (r < 999) { ${chain} r = 999; }`)).toEqual([0, 13, 26, 39]);
});

dawnTest.each([
  ["uint16_t a = 65534 + i; r = a;", [65534, 65535, 0, 1]],
  ["int16_t a = 32766; a += (int16_t)i; r = a;", [32766, 32767, -32768, -32767]],
  ["int16_t a = i - 2; r = (a >> (int16_t)1) + 10 * (a < (int16_t)0) + ((uint16_t)a >> 15) * 100;", [109, 109, 0, 0]],
  ["uint16_t2 a = uint16_t2(i, 300); a *= a; a = -a; r = (int)a.x + (int)a.y;", [41072, 106607, 106604, 106599]],
  ["int16_t a = (float)i - 2.5; r = (float)a / 2 + (float)(uint16_t)a;", [65533, 65534, 0, 0]],
  ["switch ((uint16_t)(i - 1)) { case 65535: r = 5; break; case 1: r = 6; }", [5, 0, 6, 0]],
])("16-bit integers wrap: %s", async (body, expected) => {
  expect(await results(body, SHORTS)).toEqual(expected);
});

dawnTest("16-bit integers keep their bytes in a buffer", async () => {
  const source = `struct S { int16_t a; uint16_t2 b; }; RWStructuredBuffer<S> B;
    [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) { B[i].b.y = B[i].a / (int16_t)2 + B[i].b.x; B[i].a = -100; }`;
  const options = { rules: { ...SHORTS.rules, layout: { packing: "scalar" } } };
  expect((await runWgsl(source, { B: Int16Array.of(-8, 1, 0, 6, 2, 0) }, options)).B).toEqual([
    -100, 1, -3, -100, 2, 5,
  ]);
});

dawnTest("the bits of a 16-bit float are a 16-bit integer", async () => {
  const body = "r = (int)asuint16((float16_t)i) - (int)asfloat16((uint16_t)(0x4000 + 0x400 * i));";
  expect(await results(body, SHORTS)).toEqual([-2, 0x3c00 - 4, 0x4000 - 8, 0x4200 - 16]);
});

dawnTest("printf is dropped with one warning", async () => {
  const body = '[unroll] for (int k = 0; k < 2; k++) printf("%d", r += i);';
  expect(await results(body)).toEqual([0, 2, 4, 6]);
  const { diagnostics } = compileOk(`[numthreads(1, 1, 1)] void main() { int i = 1, r = 0; ${body} }`, WGSL);
  expect(diagnostics).toMatchObject([{ severity: "warning", message: "WebGPU has no 'printf', so it is ignored" }]);
});

test("a vertex shader with no position, a view and a shading rate still makes a pipeline", async () => {
  const source =
    "float4 main(uint view : SV_ViewID, out uint rate : SV_ShadingRate) : COLOR { rate = 1; return view; }";
  expect((await wgslOk(source, { stage: "vertex" })).code).toContain("@builtin(position)");
});

dawnTest("a specialization constant is an override", async () => {
  const declaration = "[[vk::constant_id(7)]] const int scale = 2;";
  expect(await results("r = i * (scale + 1);", {}, declaration)).toEqual([0, 3, 6, 9]);
  expect(await results("r = i * (scale + 1);", { constants: { 7: 9 } }, declaration)).toEqual([0, 10, 20, 30]);
});

dawnTest("a barrier may depend on a value in shared memory", async () => {
  const body = `if (i == 0) rounds = 2; GroupMemoryBarrierWithGroupSync();
    r = i; for (int k = 0; k < rounds; k++) {
      cells[i] = r; GroupMemoryBarrierWithGroupSync(); r = cells[(i + 1) % 4]; GroupMemoryBarrierWithGroupSync();
    }`;
  expect(await results(body, {}, "groupshared int rounds, cells[4];")).toEqual([2, 3, 0, 1]);
});

test("the code has the source's names, but for those that WGSL reserves", async () => {
  const { code } = await wgslOk(
    `
    struct Surface { float3 normal; float target; }; StructuredBuffer<Surface> surfaces;
    float4 main(float3 towardLight : LIGHT) : SV_Target {
      float lambert = dot(surfaces[0].normal, towardLight);
      float step = lambert * surfaces[0].target;
      return float4(lambert, step, step, 1);
    }`,
    { dialect: "glslang", stage: "pixel" },
  );
  expect(code).toContain("let lambert = dot(towardLight, surfaces[0].normal);");
  expect(code).toContain("let step_ = lambert * surfaces[0].target_;");
  expect(code).not.toContain("enable");
});

test("only the extensions in use are enabled", async () => {
  const source =
    "RWStructuredBuffer<half2> B; [numthreads(1, 1, 1)] void main() { B[0] = WaveActiveSum(B[1]) * 0.5h; }";
  const { code, features } = await wgslOk(source, { rules: { language: { native16BitTypes: true } } });
  expect(code.match(/^enable .*/gm)).toEqual(["enable f16;", "enable subgroups;"]);
  expect(features).toEqual(["shader-f16", "subgroups"]);
});

test("stage variables are scalars and vectors, with their interpolation", async () => {
  const { code } = await wgslOk(`
    struct V { float4 p : SV_Position; int id : ID; noperspective centroid float2 uv[2] : UV; };
    V main(float2x4 m : M, int n : SV_VertexID) { V v = (V)0; v.p = m[n]; v.id = n; v.uv[n] = 1; return v; }`);
  expect(code).toMatch(/@location\(1\) m_1: vec4f/);
  expect(code).toMatch(/@location\(0\) @interpolate\(flat\) id: i32/);
  expect(code).toMatch(/@location\(2\) @interpolate\(linear, centroid\) uv_1: vec2f/);
});

test("a pixel shader may discard, and write depth and coverage", async () => {
  const { code } = await wgslOk(`
    void main(float4 p : SV_Position, bool front : SV_IsFrontFace, out float z : SV_Depth, inout uint c : SV_Coverage) {
      clip(p.x - 1); z = front ? ddx(p.z) : 0; c &= 1;
    }`);
  expect(
    code
      .match(/(?<=@builtin\()\w+|discard/g)
      .sort()
      .join(" "),
  ).toBe("discard frag_depth front_facing position sample_mask sample_mask");
});

test("two sources may be blended", async () => {
  const { code, features } = await wgslOk(`void main(
    [[vk::location(0), vk::index(0)]] out float4 a : SV_Target0,
    [[vk::location(0), vk::index(1)]] out float4 b : SV_Target1) { a = 0; b = 1; }`);
  expect(code).toContain("@location(0) @blend_src(1) b: vec4f");
  expect(features).toEqual(["dual-source-blending"]);
});

test.each([
  ["RWStructuredBuffer<double> B;", "B[0] += 1;", "'double'"],
  ["RWStructuredBuffer<uint64_t> B;", "B[0] = i;", "'uint64_t'"],
  ["sampler S; RWBuffer<int> B;", "B[0] = tex2Dlod(S, 0).x + tex3Dlod(S, 0).x;", "way to use 'S' as two types"],
])("%s %s is refused at its line", (declaration, statement, feature) => {
  const source = `${declaration}\n[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {\n${statement}\n}`;
  expect(errorsOf(source, WGSL)).toMatchObject([{ line: 3, message: `WebGPU has no ${feature}` }]);
});

pinMessages(messages, {
  unsupported: [
    "struct V { float4 p : P; }; [maxvertexcount(1)] void main(point float4 p[1] : P, inout PointStream<V> s) {}",
    "WebGPU has no geometry shaders",
    { ...WGSL, stage: "geometry" },
  ],
  needsCount: [
    "RWByteAddressBuffer B[]; [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) { B[i].Store(0, 1); }",
    "WebGPU cannot index an unbounded array of resources at run time; give 'B' a 'count' in its resource options",
    WGSL,
  ],
  badResourceOption: [
    "SamplerState S; float4 main() : SV_Target { return 1; }",
    "cannot set 'format' of 'S': it is for storage textures and typed buffers",
    { ...WGSL, webgpu: { resources: { S: { format: "r8uint" } } } },
  ],
  unknownResource: [
    "float4 main() : SV_Target { return 1; }",
    "there are options for 'S', but no such resource",
    { ...WGSL, webgpu: { resources: { S: { filtering: false } } } },
  ],
  noPosition: [
    "float4 main() : COLOR { return 1; }",
    "without an 'SV_Position' output, a vertex shader draws nothing in WebGPU",
    { ...WGSL, stage: "vertex" },
  ],
  ignored: [
    "[earlydepthstencil] float4 main() : SV_Target { return 1; }",
    "WebGPU has no 'earlydepthstencil', so it is ignored",
    WGSL,
  ],
});
