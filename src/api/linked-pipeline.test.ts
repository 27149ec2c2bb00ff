import { describe, expect, test } from "vitest";
import { deviceFor, withoutErrors } from "../../test/support/dawn.js";
import { validate } from "../../test/support/index.js";
import { createShader } from "../runtime/index.js";
import { Compiler, compilePipeline, formatDiagnostic } from "./index.js";

function pipelineOf(sources, options) {
  const { pipeline, diagnostics } = compilePipeline(sources, options);
  expect(pipeline, diagnostics.map((each) => formatDiagnostic(each)).join("")).toBeDefined();
  return pipeline;
}

/** Dawn must make a render pipeline from nothing but the reflection. */
async function accepted(sources, options) {
  const pipeline = pipelineOf(sources, options);
  const device = await deviceFor("null");
  await withoutErrors(device, () =>
    createShader(pipeline).createPipeline(device, { targets: [{ format: "rgba8unorm" }] }),
  );
  return pipeline.reflection;
}

const codes = (sources, options) => compilePipeline(sources, options).diagnostics.map(({ code }) => code);
const stages = (declarations, vertex, pixel) => `${declarations}
  float4 vs() : SV_Position { return ${vertex}; }
  float4 ps(float4 p : SV_Position) : SV_Target { return ${pixel}; }`;

describe("entry points", () => {
  const COMPUTE = "[numthreads(1, 1, 1)] void cs() {}";
  const found = (source, options) => pipelineOf(source, options).reflection.entryPoints.map(({ name }) => name);

  test("are the graphics stages, else a lone compute shader, unless there is a `main`", () => {
    expect(found(stages(COMPUTE, 0, 0))).toEqual(["vs", "ps"]);
    expect(found(COMPUTE)).toEqual(["cs"]);
    expect(found(stages("float4 main() : SV_Target { return 0; }", 0, 0))).toEqual(["main"]);
  });

  test("must be named when there is a choice", () => {
    const source = stages("float4 other() : SV_Target { return 1; }", 0, 0);
    expect(codes(source)).toEqual(["ambiguous-pipeline"]);
    expect(found(source, { entryPoints: ["other", "vs"] })).toEqual(["other", "vs"]);
    expect(codes(stages(COMPUTE, 0, 0), { entryPoints: ["vs", "cs"] })).toEqual(["not-one-pipeline"]);
    expect(codes([])).toEqual(["not-one-pipeline"]);
  });
});

describe("linking", () => {
  const varying = (output, input, value = "v") => `
    float4 vs(out float unread : UNREAD, out ${output} : V) : SV_Position { unread = 0; v = (${output.match(/\w+(?= v)/)})1; return 0; }
    float4 ps(${input} : V) : SV_Target { return ${value}; }`;

  test.each([
    ["float4 v", "nointerpolation float4 v"],
    ["nointerpolation float4 v", "float4 v"],
    ["centroid float4 v", "noperspective sample float4 v"],
    ["float4 v", "float3 v", "v.zyxx"],
    ["float3 v", "float v"],
    ["uint4 v", "uint2 v", "v[uint(v.x) & 1]"],
    ["float3x4 v", "float2 v[2]", "v[uint(v[0].x) & 1].y"],
    ["float4x4 v", "float2x3 v", "v[1].z"],
  ])("joins %s to %s", async (output, input, value) => {
    await accepted(varying(output, input, value));
    for (const { code } of Object.values(pipelineOf(varying(output, input, value), { emit: "spirv" }).stages))
      validate(code);
  });

  test("joins matrices whose rows overlap each other's semantics", async () => {
    const { entryPoints } = await accepted(`
      struct V { float4 p : SV_Position; float4x4 view : MATRIX0; float4x4 projection : MATRIX1; };
      V vs() { return (V)1; }
      float4 ps(float4x4 projection : MATRIX1, float4x4 view : MATRIX0) : SV_Target { return view[1] + projection[2]; }`);
    expect(entryPoints[1].inputs.map(({ location }) => location)).toEqual([4, 0]);
  });

  test("refuses what no interpolation or width can join", () => {
    expect(codes(varying("float2 v", "float4 v"))).toEqual(["mistyped-input"]);
    expect(codes(varying("float2x4 v", "nointerpolation float4 a : V1, float4 v", "a + v"))).toEqual([
      "mixed-interpolation",
    ]);
  });
});

describe("the merged layout", () => {
  const layouts = async (...parts) => (await accepted(stages(...parts))).webgpu.bindGroupLayouts[0].entries;

  test("gives each resource the stages that use it", async () => {
    const entries = await layouts(
      "cbuffer A { float a; }; cbuffer B { float b; }; cbuffer C { float c; };",
      "a + b",
      "b + c",
    );
    expect(entries.map(({ visibility }) => visibility)).toEqual([1, 3, 2]);
  });

  test("filters a texture that any stage samples", async () => {
    const [{ texture }] = await layouts("Texture2D t; SamplerState s;", "t.Load(0)", "t.Sample(s, p.xy)");
    expect(texture.sampleType).toBe("float");
  });

  test("makes a texture that any stage compares a depth texture in all", async () => {
    const declarations = "Texture2D<float> t; SamplerState s; SamplerComparisonState c;";
    const [{ texture }, { sampler }] = await layouts(declarations, "t.SampleLevel(s, 0, 0)", "t.SampleCmp(c, p.xy, 0)");
    expect([texture.sampleType, sampler.type]).toEqual(["depth", "non-filtering"]);
  });

  test("refuses a buffer that the pixel shader writes and the vertex shader reads", () => {
    expect(codes(stages("RWStructuredBuffer<float> b;", "b[0]", "b[1] = 1"))).toEqual(["conflicting-uses"]);
  });

  test("keeps apart the elements of unbounded arrays that different stages use", async () => {
    const declarations = "Texture2D a[] : register(t0), b[100] : register(t1);";
    const { webgpu } = await accepted(
      stages(declarations, "a[5].Load(0)", "a[7].Load(0) + b[2].Load(0) + a[5].Load(0)"),
    );
    expect(webgpu.bindings.map(({ name, element, visibility }) => `${name}[${element}] ${visibility}`).sort()).toEqual([
      "a[5] 3",
      "a[7] 2",
      "b[2] 2",
    ]);
  });

  test("joins the parts of the push constants that two files declare, and keeps a constant's two ids", async () => {
    const file = (member, id, semantic) => ({
      source: `struct P { ${member} }; [[vk::push_constant]] P p; [[vk::constant_id(${id})]] const float k = 1;
        float4 main() : ${semantic} { return ((float4[1])p)[0] * k; }`,
    });
    const { pushConstants, specializationConstants } = await accepted([
      file("[[vk::offset(16)]] float4 at;", 0, "SV_Position"),
      file("float4 color;", 1, "SV_Target"),
    ]);
    const members = [{ name: "color" }, { name: "at" }];
    expect(pushConstants).toMatchObject([{ size: 32, members, dataType: { members } }]);
    expect(specializationConstants.map(({ id }) => id)).toEqual([0, 1]);
  });

  test("warns once of options for no resource", () => {
    expect(codes(stages("", 0, 0), { webgpu: { resources: { gone: { count: 1 } } } })).toEqual(["unknown-resource"]);
  });

  test("binds a writable buffer read-only if both stages only read it", async () => {
    const entries = await layouts("RWStructuredBuffer<float> b; RWBuffer<float> t;", "b[0] + t[0]", "b[1] + t[1]");
    expect(entries.map(({ buffer }) => buffer.type)).toEqual(["read-only-storage", "read-only-storage"]);
  });

  const files = (vertex, pixel) => [
    { source: `${vertex} float4 main() : SV_Position { return A; }` },
    { source: `${pixel} float4 main() : SV_Target { return A; }` },
  ];

  test("refuses a buffer whose member is in different places in two files", () => {
    const buffer = (members) => `cbuffer C { float4 ${members}; };`;
    expect(codes(files(buffer("A, b"), buffer("b, A")))).toEqual(["linked-resource-mismatch"]);
    expect(codes(files(buffer("A, b"), buffer("A")))).toEqual([]);
  });

  test("gives push constants of different names a binding each", async () => {
    const block = (name) => `struct P { float4 a; }; [[vk::push_constant]] P ${name};\n#define A ${name}.a\n`;
    const { webgpu } = await accepted(files(block("p"), block("q")));
    expect(webgpu.bindings.map(({ name, visibility }) => `${name} ${visibility}`)).toEqual(["p 1", "q 2"]);
  });

  test("keeps apart the loose uniforms of two files", async () => {
    const { webgpu } = await accepted([
      { source: "float a; float4 main() : SV_Position { return a; }" },
      { source: "float4 b; float4 main() : SV_Target { return b; }" },
    ]);
    expect(webgpu.bindings.map(({ name }) => name)).toEqual(["$Globals", "$Globals@pixel"]);
  });

  test("has a vertex buffer for each struct, and one for the other parameters", async () => {
    const { webgpu } = await accepted(`
      struct Instance { float2x4 transform : TRANSFORM; uint id : SV_InstanceID; int2 cell : CELL; };
      float4 vs(float3 at : POSITION, Instance instance, bool on : ON) : SV_Position { return instance.transform[1] + at.x; }
      float4 ps() : SV_Target { return 1; }`);
    const spell = ({ shaderLocation, offset, format }) => `${shaderLocation} ${offset} ${format}`;
    expect(
      webgpu.vertexBuffers.map(({ name, arrayStride, attributes }) => [name, arrayStride, ...attributes.map(spell)]),
    ).toEqual([
      ["vertices", 16, "0 0 float32x3", "4 12 uint32"],
      ["instance", 40, "1 0 float32x4", "2 16 float32x4", "3 32 sint32x2"],
    ]);
  });
});

test("constants and enums are listed, used or not, whatever was compiled before", () => {
  const source = stages(
    "static const uint N = 2 * 4; static const float2 V = { 1, 0.5 }; enum class Mode { A, B = 5 }; enum { LOOSE = 3 };",
    0,
    0,
  );
  const compiler = new Compiler();
  compiler.compile(source, { entryPoint: "vs" });
  expect(compiler.compilePipeline(source).pipeline.reflection).toMatchObject({
    constants: { N: 8, V: [1, 0.5], LOOSE: 3 },
    enums: { Mode: { A: 0, B: 5 } },
  });
});

test("for SPIR-V, resources name their stages, and the device's needs are joined", () => {
  const { resources, vulkan } = pipelineOf(stages("double d; Texture2D t;", "d", "t.Load(0)"), {
    emit: "spirv",
  }).reflection;
  expect(resources.map(({ name, stages }) => [name, ...stages])).toEqual([
    ["$Globals", "vertex"],
    ["t", "pixel"],
  ]);
  expect(vulkan.features).toEqual(["shaderFloat64"]);
});

test("for SPIR-V, a library is a pipeline of one module", () => {
  const source = `RWBuffer<float> b; struct P { float x; };
    [shader("miss")] void one(inout P p) { b[0] = 1; } [shader("miss")] void two(inout P p) {}`;
  const { stages, reflection } = pipelineOf(source, { emit: "spirv", stage: "library", target: "vulkan1.2" });
  expect([Object.keys(stages), reflection.resources[0].stages]).toEqual([["library"], ["miss"]]);
});
