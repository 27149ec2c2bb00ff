import { describe, expect, test } from "vitest";
import { dawnTest, runWgsl, wgslOk } from "../../test/support/dawn.js";
import { errorsOf } from "../../test/support/index.js";

const slotsOf = ({ bindings }) => bindings.map(({ name, group, binding }) => `${group}.${binding} ${name}`);

describe("bindings", () => {
  const shared = `
    Texture2D color : register(t0); SamplerState smooth : register(s0);
    cbuffer View : register(b0) { float4 scale; }; StructuredBuffer<float4> far : register(t2000, space7);
    float4 vs() : SV_Position { return scale * far[0]; }
    float4 ps(float2 uv : UV) : SV_Target { return color.Sample(smooth, uv) * scale; }`;

  test.each(["dxc", "glslang"])("never collide, and agree between the stages of a file (%s)", async (dialect) => {
    const vertex = slotsOf(await wgslOk(shared, { dialect, entryPoint: "vs", stage: "vertex" }));
    const pixel = slotsOf(await wgslOk(shared, { dialect, entryPoint: "ps", stage: "pixel" }));
    const all = [...new Set([...vertex, ...pixel])];
    expect(all).toHaveLength(4);
    expect(new Set(all.map((slot) => slot.split(" ")[0])).size).toBe(4);
    expect(all).toContain("3.0 far");
  });

  test("depend only on their registers", async () => {
    const frame = "cbuffer Frame : register(b0) { float4 tint; }; Buffer<float4> maps[2] : register(t3);";
    const main = "float4 main() : SV_Target { return tint * maps[1][0]; }";
    const others = "Texture2D first : register(t0); sampler2D old : register(s0); cbuffer B : register(b1) { int b; };";
    for (const source of [frame + main, others + frame + main]) {
      expect(slotsOf(await wgslOk(source))).toEqual(["0.0 Frame", "0.204 maps"]);
    }
  });

  test("are listed as createBindGroupLayout takes them", async () => {
    const { bindGroupLayouts, entryPoints, features } = await wgslOk(
      `
      [[vk::binding(2, 1)]] Texture2DArray shadows; [[vk::binding(3, 1)]] SamplerComparisonState nearer;
      [[vk::binding(4, 1)]] RWTexture3D<uint> volume; [[vk::binding(5, 1)]] Texture2DMS<float> samples;
      [numthreads(1, 1, 1)] void filter() {
        volume[(uint3)0] = shadows.SampleCmpLevelZero(nearer, (float3)0, samples.Load((int2)0, 1));
      }`,
      { entryPoint: "filter" },
    );
    const texture = (sampleType, viewDimension, multisampled) => ({ sampleType, viewDimension, multisampled });
    expect(bindGroupLayouts.map(({ entries }) => entries)).toEqual([
      [],
      [
        { binding: 2, visibility: 4, texture: texture("depth", "2d-array", false) },
        { binding: 3, visibility: 4, sampler: { type: "comparison" } },
        { binding: 4, visibility: 4, storageTexture: { access: "write-only", format: "r32uint", viewDimension: "3d" } },
        { binding: 5, visibility: 4, texture: texture("unfilterable-float", "2d", true) },
      ],
    ]);
    expect(entryPoints).toEqual([{ name: "filter_", stage: "compute" }]);
    expect(features).toEqual([]);
  });

  test("the halves of a combined sampler go by its register", async () => {
    const source = "sampler2D old : register(s3); float4 main(float2 uv : UV) : SV_Target { return tex2D(old, uv); }";
    expect(slotsOf(await wgslOk(source))).toEqual(["0.203 old", "0.403 old"]);
  });

  test("a combined sampler is a texture and a sampler", async () => {
    const { bindings } = await wgslOk(
      "sampler2D old; float4 main(float2 uv : UV) : SV_Target { return tex2D(old, uv); }",
    );
    expect(bindings).toMatchObject([
      { name: "old", binding: 0, texture: { sampleType: "float" } },
      { name: "old", binding: 1, sampler: { type: "filtering" } },
    ]);
  });
});

dawnTest("an array of resources is a binding for each element, chosen by a switch", async () => {
  const source = `StructuredBuffer<uint> In[3]; RWStructuredBuffer<uint> Out[];
    [numthreads(3, 1, 1)] void main(uint i : SV_GroupIndex) { Out[5][i] = In[NonUniformResourceIndex(2 - i)][0]; }`;
  const inputs = Object.fromEntries([0, 1, 2].map((i) => [`In[${i}]`, Uint32Array.of(10 + i)]));
  expect((await runWgsl(source, { ...inputs, "Out[5]": new Uint32Array(3) }))["Out[5]"]).toEqual([12, 11, 10]);
});

describe("textures", () => {
  const texture = (size) => ({ format: "r32float", size, texels: Float32Array.from({ length: 16 }, (_, i) => i) });

  dawnTest.each([
    ["Texture2D<float>", [4, 4], "T.Load(int3(1, 2, 0), int2(1, 0))", [10, 10, 10, 10]],
    ["Texture2D<float>", [4, 4], "T.SampleLevel(S, float2(0.1, 0.1), 0, int2(0, 3))", [12, 12, 12, 12]],
    ["Texture2D<float>", [4, 4], "T.GatherRed(S, float2(0.25, 0.25), int2(zero + 2, 0))", [6, 7, 3, 2]],
    ["Texture2DArray<float>", [2, 2, 4], "T.SampleLevel(S, float3(0.9, 0.1, 1.6), 0)", [9, 9, 9, 9]],
    ["Texture1D<float>", [16, 1], "T.SampleLevel(S, 0.2, 0)", [3, 3, 3, 3]],
    ["Texture1DArray<float>", [4, 1, 4], "T.Load(int3(1, 3, 0))", [13, 13, 13, 13]],
    ["RWTexture2D<float>", [4, 4], "(T[uint2(1, 0)] = 50, T[uint2(1, 0)] + T[uint2(3, 3)])", [65, 65, 65, 65]],
  ])("%s %j: %s", async (type, size, value, expected) => {
    const source = `${type} T; SamplerState S; RWStructuredBuffer<float4> Out;
      [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) { Out[0] = ${value}; }`;
    expect((await runWgsl(source, { T: texture(size), S: {}, Out: new Float32Array(4) })).Out).toEqual(expected);
  });

  dawnTest("sizes include the layers", async () => {
    const source = `Texture2DArray<float> T; RWStructuredBuffer<uint4> Out;
      [numthreads(1, 1, 1)] void main() { uint4 s; T.GetDimensions(0, s.x, s.y, s.z, s.w); Out[0] = s; }`;
    expect((await runWgsl(source, { T: texture([4, 2, 2]), Out: new Uint32Array(4) })).Out).toEqual([4, 2, 2, 1]);
  });

  dawnTest("a comparison passes where the depth is greater", async () => {
    const source = `Texture2D<float> T; SamplerComparisonState S; RWStructuredBuffer<float4> Out;
      [numthreads(1, 1, 1)] void main() { Out[0] = T.GatherCmp(S, 0.5, 0.5) + 2 * T.SampleCmpLevelZero(S, 0.9, 0.5); }`;
    const T = { format: "depth16unorm", size: [2, 2], texels: Uint16Array.of(0, 60000, 0, 60000) };
    expect((await runWgsl(source, { T, S: { compare: "less" }, Out: new Float32Array(4) })).Out).toEqual([2, 3, 3, 2]);
  });

  test("a texture that is compared is a depth texture, in its other uses too", async () => {
    const { code } = await wgslOk(`Texture2D<float> T; SamplerState S; SamplerComparisonState C;
      float4 main(float3 p : P) : SV_Target {
        if (p.z > 0) return T.SampleCmp(C, p.xy, p.z) + T.GatherCmp(C, p.xy, p.z);
        return T.Sample(S, p.xy) + T.SampleLevel(S, p.xy, 1) + T.Gather(S, p.xy) + T[p.xy];
      }`);
    expect(code).toContain("var T: texture_depth_2d;");
    expect(code).toContain("diagnostic(off, derivative_uniformity);");
  });
});

const kernel = (body) =>
  `RWStructuredBuffer<float4> Out; [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { ${body} }`;
const layoutsOf = async (source, resources) => {
  const { bindings } = await wgslOk(source, { webgpu: { resources } });
  return Object.fromEntries(bindings.map((each) => [each.name, each.texture?.sampleType ?? each.sampler?.type]));
};

describe("a sampler filters only what can be filtered", () => {
  const declared = "Texture2D<float> T; Texture2D<uint> U; SamplerState S; SamplerComparisonState C;";
  const SAMPLE = "Out[0] = T.SampleLevel(S, 0.5, 0);";

  test.each([
    [SAMPLE, {}, { T: "float", S: "filtering" }],
    [`${SAMPLE} Out[1] = T.SampleCmpLevelZero(C, 0.5, 0.5);`, {}, { T: "depth", S: "non-filtering", C: "comparison" }],
    [`${SAMPLE} Out[1] = U.Gather(S, 0.5);`, {}, { T: "unfilterable-float", U: "uint", S: "non-filtering" }],
    [SAMPLE, { S: { filtering: false } }, { T: "unfilterable-float", S: "non-filtering" }],
    [SAMPLE, { T: { sampleType: "depth" } }, { T: "depth", S: "non-filtering" }],
    ["Out[0] = T[uint2(0, 0)];", { T: { sampleType: "float" } }, { T: "float" }],
  ])("%s with %j", async (body, resources, expected) => {
    expect(await layoutsOf(declared + kernel(body), resources)).toEqual(expected);
  });

  test("in a render pipeline too", async () => {
    const source = `${declared} float4 main(float2 uv : UV) : SV_Target { return T.Sample(S, uv) * T.SampleCmp(C, uv, 1); }`;
    expect(await layoutsOf(source, {})).toEqual({ T: "depth", S: "non-filtering", C: "comparison" });
  });

  test.each([
    [{ S: { filtering: true } }, "cannot set 'filtering' of 'S': it samples 'U', which cannot be filtered"],
    [{ U: { sampleType: "float" } }, "cannot set 'sampleType' of 'U': its use needs 'uint'"],
    [{ S: { filtering: "no" } }, "cannot set 'filtering' of 'S': it takes true, false, not 'no'"],
    [{ S: { filter: false } }, expect.stringContaining("the options are format, sampleType, filtering")],
    [{ Out: { readOnly: true } }, "cannot set 'readOnly' of 'Out': the shader writes to it"],
    [{ U: { count: 2 } }, "cannot set 'count' of 'U': it is for arrays of resources"],
  ])("%j is refused", (resources, message) => {
    const source = declared + kernel("Out[0] = U.Gather(S, 0.5);");
    expect(errorsOf(source, { emit: "wgsl", webgpu: { resources } })).toMatchObject([{ message }]);
  });
});

test("a buffer may have a dynamic offset", async () => {
  const source = `cbuffer Draw { float4 color; }; ${kernel("Out[0] = color;")}`;
  const { bindings } = await wgslOk(source, { webgpu: { resources: { Draw: { dynamicOffset: true } } } });
  expect(bindings.filter(({ buffer }) => buffer.hasDynamicOffset)).toMatchObject([{ name: "Draw" }]);
});

dawnTest.each([
  ["In", "StructuredBuffer<float4> In[];", "In[i + 1][0] + In[i + 2][0]"],
  ["In", "StructuredBuffer<float4> In[5000];", "In[i + 1][0]"],
  [
    "ResourceDescriptorHeap",
    "StructuredBuffer<float4> at(uint n) { return ResourceDescriptorHeap[n]; }",
    "at(i + 1)[0]",
  ],
])("a bindless array has the count that it is given: %s %s", async (name, declaration, value) => {
  const data = {
    [`${name}[0]`]: new Float32Array(4),
    [`${name}[1]`]: Float32Array.of(1, 2, 3, 4),
    Out: new Float32Array(4),
  };
  const webgpu = { resources: { [name]: { count: 2 } } };
  expect((await runWgsl(declaration + kernel(`Out[0] = ${value};`), data, { webgpu })).Out).toEqual([1, 2, 3, 4]);
});

dawnTest("a texture that atomics change is a buffer that starts with its size", async () => {
  const source = `RWTexture2D<uint> T; [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
    uint width, height; T.GetDimensions(width, height);
    InterlockedAdd(T[uint2(i, 0)], i + 1); InterlockedMax(T[uint2(1, 1)], i);
    if (i == 0) T[uint2(2, 1)] = width * height + T[uint2(0, 1)];
  }`;
  const { T } = await runWgsl(source, { T: Uint32Array.of(3, 2, 1, 0, 0, 0, 0, 10, 0, 0) });
  expect(T.slice(4)).toEqual([1, 2, 3, 10, 3, 16]);
  expect((await wgslOk(source)).bindings).toMatchObject([{ texelFormat: "r32uint", textureDimension: "2d" }]);
});

dawnTest("every texel is resident", async () => {
  const body =
    "uint status; float texel = T.Load((int3)0, 0, status); Out[0] = float4(texel, CheckAccessFullyMapped(status), 0, 0);";
  const data = { T: { format: "r32float", size: [1, 1], texels: Float32Array.of(5) }, Out: new Float32Array(4) };
  expect((await runWgsl(`Texture2D<float> T; ${kernel(body)}`, data)).Out).toEqual([5, 1, 0, 0]);
});
