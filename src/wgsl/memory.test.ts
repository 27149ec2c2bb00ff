// Buffers must hold the same bytes for WGSL as for SPIR-V, so most cases run both and compare.
import { describe, expect, test } from "vitest";
import { dawnTest, runWgsl, wgslOk } from "../../test/support/dawn.js";
import { runCompute } from "../../test/support/index.js";

const counting = (count) => Float32Array.from({ length: count }, (_, i) => i);
const kernel = (body) => `[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) { ${body} }`;
const PACKINGS = ["relaxed", "gl", "dx", "scalar", "direct3d"];

async function expectSameAsSpirv(source, buffers, options) {
  const expected = runCompute(source, buffers, options);
  expect(expected.Out.some((value) => value !== 0)).toBe(true);
  expect(await runWgsl(source, buffers, options)).toEqual(expected);
}

describe.each(PACKINGS)("with %s packing", (packing) => {
  const options = { rules: { layout: { packing } } };

  dawnTest.each([
    ["float a; float3 b; float c; float2 d;", "a, b.x, b[id.x + 2], c, d.y"],
    ["float a[3]; float b;", "a[id.x + 1], a[2], b"],
    ["float2 a[2]; float4 b;", "a[1].y, b.w"],
    ["float2x3 a; row_major float2x3 b;", "a[1], a._13, b[1], b[id.x][2]"],
    ["float2x2 a; float3x3 b; float c;", "mul(a, float2(1, 2)), mul(float3(1, 2, 3), b), c"],
    ["float4x4 a[2];", "mul(mul(a[0], a[id.x + 1]), float4(1, 0, 2, 0))"],
    ["Inner a; float b; Inner c[2];", "a.v, b, c[id.x + 1].s"],
    ["float a : packoffset(c2.y); float2 b : packoffset(c1.z);", "a, b"],
  ])("a cbuffer of %s", async (members, values) => {
    const source = `struct Inner { float s; float2 v; }; cbuffer In { ${members} }; RWStructuredBuffer<float> Out;
      ${kernel(`float all[] = { ${values} }; for (uint i = 0; i < sizeof(all) / 4; i++) Out[i] = all[i];`)}`;
    await expectSameAsSpirv(source, { In: counting(64), Out: new Float32Array(8) }, options);
  });

  dawnTest.each([
    ["float3 a; float2 b;", "s.a.zx = s.b;"],
    ["float a; float3x2 m; float b[20];", "s.m[1] = float2(s.a, s.b[19]);"],
    ["row_major float2x3 m; bool flag;", "s.m *= 2; s.flag = !s.flag;"],
  ])("a structured buffer of %s", async (members, change) => {
    const source = `struct S { ${members} }; StructuredBuffer<S> In; RWStructuredBuffer<S> Out;
      ${kernel(`S s = In[id.x + 1]; ${change} Out[1] = s; Out[0] = In[2];`)}`;
    await expectSameAsSpirv(source, { In: counting(128), Out: new Float32Array(128) }, options);
  });
});

test("a buffer keeps its names, and its padding is spelt out", async () => {
  const { code } = await wgslOk(
    `cbuffer Light { float range; float3 color; float weights[2]; float4x4 toWorld; };
     float4 main(float4 p : P) : SV_Target { return mul(toWorld, p) * range * weights[1] * color.y; }`,
  );
  expect(code).toContain("@size(16) value: f32");
  expect(code).toContain("Light.toWorld * p * Light.range * Light.weights[1].value * Light.color_y");
});

test("a member in the last row of an array keeps its name", async () => {
  const { code } = await wgslOk(
    "cbuffer C { float w[2]; float after; }; float main() : SV_Target { return after * w[1]; }",
  );
  expect(code).toContain("C.after * C.w_1");
});

test("members that WebGPU has no type for are left out unless they are used", async () => {
  const source = (value) => `cbuffer B { double wide; float plain; }; float main() : SV_Target { return ${value}; }`;
  expect((await wgslOk(source("plain"))).code).toContain("@size(8) padding: u32");
});

describe("atomics", () => {
  const run = (declarations, body, buffers) =>
    runWgsl(`${declarations} [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { ${body} }`, buffers);

  dawnTest("on a member and on a lane, beside plain members", async () => {
    const { Out } = await run(
      "struct S { uint count; uint plain; int2 range; }; RWStructuredBuffer<S> Out;",
      "InterlockedAdd(Out[0].count, i); InterlockedMin(Out[0].range.y, -(int)i); if (i == 0) Out[1].plain = 5;",
      { Out: new Int32Array(8) },
    );
    expect(Out).toEqual([28, 0, 0, -7, 0, 5, 0, 0]);
  });

  dawnTest("signed, and comparing, in a byte-address buffer", async () => {
    const { Out } = await run(
      "RWByteAddressBuffer Out;",
      `int before; Out.InterlockedMin(0, -(int)i, before);
       uint seen; Out.InterlockedCompareExchange(4, 0, 9, seen); if (seen == 0) Out.InterlockedAdd(8, 1);`,
      { Out: new Int32Array(3) },
    );
    expect(Out).toEqual([-7, 9, 1]);
  });

  dawnTest("in group-shared memory", async () => {
    const { Out } = await run(
      "struct T { uint bins[2]; float other; }; groupshared T tally; RWStructuredBuffer<uint> Out;",
      `if (i == 0) tally = (T)0; GroupMemoryBarrierWithGroupSync();
       InterlockedOr(tally.bins[i & 1], 1u << i); GroupMemoryBarrierWithGroupSync();
       T copy = tally; Out[i & 1] = copy.bins[i & 1];`,
      { Out: new Uint32Array(2) },
    );
    expect(Out).toEqual([0x55, 0xaa]);
  });

  dawnTest("in a counter and in a typed buffer", async () => {
    const result = await run(
      "AppendStructuredBuffer<uint> List; RWBuffer<uint> Largest;",
      "if (i > 4) List.Append(7); InterlockedMax(Largest[1], i);",
      { List: new Uint32Array(4), "List@count": new Uint32Array(1), Largest: new Uint32Array(2) },
    );
    expect(result).toEqual({ List: [7, 7, 7, 0], "List@count": [3], Largest: [0, 7] });
  });
});

dawnTest("typed buffers are arrays of their format", async () => {
  const source = `Buffer<float2> Pairs; [[vk::image_format("rgba8")]] RWBuffer<float4> Colors;
    ${kernel("uint n; Pairs.GetDimensions(n); Colors[1] = float4(Pairs[1], n == 3, Colors[0].r);")}`;
  const { Colors } = await runWgsl(source, {
    Pairs: Float32Array.of(0, 0, 1, 0.2, 0, 0),
    Colors: Uint8Array.of(17, 0, 0, 0, 0, 0, 0, 0),
  });
  expect(Colors.slice(4)).toEqual([255, 51, 255, 17]);
  const { bindings } = await wgslOk(source);
  expect(bindings.map(({ texelFormat }) => texelFormat)).toEqual(["rg32float", "rgba8unorm"]);
});

dawnTest("push constants are a uniform buffer", async () => {
  const source = `struct P { float a[2]; float b; }; [[vk::push_constant]] P push; RWStructuredBuffer<float> Out;
    ${kernel("Out[0] = push.a[id.x + 1] + 10 * push.b;")}`;
  expect((await runWgsl(source, { push: counting(4), Out: new Float32Array(1) })).Out).toEqual([21]);
});

dawnTest("a value that was read is not read again after a write", async () => {
  const source = `RWStructuredBuffer<float> Out; ${kernel("float a = Out[0]; Out[0] = Out[1]; Out[1] = a;")}`;
  expect((await runWgsl(source, { Out: Float32Array.of(1, 2) })).Out).toEqual([2, 1]);
});
