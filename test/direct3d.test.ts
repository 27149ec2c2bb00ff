// With no peer's flags, HLSL means what it means in Direct3D.
import { describe, expect, test } from "vitest";
import { compile, link } from "../src/api/index.js";
import { compileOk, disassemble, gpuTest, runCompute } from "./support/index.js";

const pixel = (declarations, body) => `${declarations}\nfloat4 main(float2 uv : UV) : SV_Target { ${body} }`;
const slots = ({ resources }) => Object.fromEntries(resources.map(({ name, set, binding }) => [name, [set, binding]]));
const slotsOf = (source, options) => slots(compileOk(source, options).reflection);

describe("a binding", () => {
  test.each(["spirv", "wgsl"])("depends only on its register in %s", (emit) => {
    const declarations = [
      "cbuffer Frame : register(b0) { float4 tint; };",
      "Texture2D albedo : register(t0);",
      "SamplerState linear_ : register(s0, space1);",
      "RWStructuredBuffer<float4> log : register(u3);",
    ];
    const body = "log[0] = tint; return albedo.Sample(linear_, uv);";
    const expected = { Frame: [0, 0], albedo: [0, 200], linear_: [1, 400], log: [0, 603] };
    for (const order of [declarations, declarations.toReversed()]) {
      const { reflection, wgsl } = compileOk(pixel(order.join("\n"), body), { emit });
      expect(slots(reflection)).toEqual(expected);
      if (wgsl) expect(wgsl).toMatch(/@group\(0\) @binding\(200\) var albedo/);
    }
  });

  test("of a counter depends only on its buffer's register", () => {
    const source = pixel("RWStructuredBuffer<uint> a : register(u2, space3);", "return a.IncrementCounter();");
    expect(Object.values(slotsOf(source))).toEqual([
      [3, 602],
      [3, 802],
    ]);
  });

  test("past a block's end goes on in the next thousand", () => {
    const source = pixel(
      "Texture2D a : register(t199), b : register(t200); SamplerState c : register(s0);",
      "return 0;",
    );
    expect(slotsOf(source)).toEqual({ a: [0, 399], b: [0, 1200], c: [0, 400] });
  });

  test("of a struct's member counts the registers of its own class", () => {
    const source = pixel("struct M { Texture2D a[2]; SamplerState s; Texture2D b; }; M m : register(t4);", "return 0;");
    expect(slotsOf(source)).toEqual({ "m.a": [0, 204], "m.s": [0, 0], "m.b": [0, 206] });
  });

  test("is the register plus the shift where a flag gives one", () => {
    const rules = { bindings: { shifts: [{ of: "t", by: 10, set: undefined }] } };
    const source = pixel("Texture2D a : register(t1); SamplerState s : register(s1);", "return 0;");
    expect(slotsOf(source, { rules })).toEqual({ a: [0, 11], s: [0, 401] });
  });

  test("may be shared by resources that are not used together", () => {
    const declarations = "Texture2D a : register(t0); Texture2D<float> b : register(t0);";
    expect(slotsOf(pixel(declarations, "return a[uv];"))).toEqual({ a: [0, 200], b: [0, 200] });
    expect(compile(pixel(declarations, "return a[uv] + b[uv];")).diagnostics).toMatchObject([
      { code: "register-collision" },
    ]);
  });

  test("that two linked stages give to different resources is an error", () => {
    const { diagnostics } = link([
      { source: "cbuffer A : register(b0) { float4 a; }; float4 main() : SV_Position { return a; }" },
      { source: "cbuffer B : register(b0) { float4 b; }; float4 main() : SV_Target { return b; }" },
    ]);
    expect(diagnostics).toMatchObject([{ code: "register-collision" }]);
  });
});

describe("system values", () => {
  test("SV_Position.w is w", () => {
    const source = "float4 main(float4 p : SV_Position) : SV_Target { return p.w; }";
    expect(disassemble(source)).toContain("OpFDiv");
    expect(disassemble(source, { dialect: "dxc" })).not.toContain("OpFDiv");
  });

  test("the ids leave out the base, where the target tells it", () => {
    const source = "float4 main(uint v : SV_VertexID, uint i : SV_InstanceID) : SV_Position { return v * i; }";
    expect(disassemble(source)).toMatch(/BaseVertex[\s\S]*BaseInstance[\s\S]*OpISub[\s\S]*OpISub/);
    expect(compileOk(source, { emit: "wgsl" }).wgsl).toContain("vertex_index");
  });

  test("an id that is not read needs no feature", () => {
    const { reflection } = compileOk("float4 main(uint v : SV_VertexID) : SV_Position { return 1; }");
    expect(reflection.vulkan.features).toEqual([]);
  });
});

describe("discard", () => {
  const textured = (body) => pixel("Texture2D t; SamplerState s; void cut(float a) { clip(a); }", body);

  test.each([
    "if (uv.x < 0) discard; return t.Sample(s, uv);",
    "cut(uv.x); return ddx(uv.y);",
    "float4 c = 0; for (int i = 0; i < uv.y; i++) { c += t.Sample(s, uv * i); cut(c.a); } return c;",
  ])("keeps a helper for the derivatives in %s", (body) => {
    expect(disassemble(textured(body))).toContain("OpDemoteToHelperInvocation");
  });

  test("does not use an extension that is forbidden, unless DXC would", () => {
    const source = textured("if (uv.x < 0) discard; return t.Sample(s, uv) + IsHelperLane();");
    expect(compile(source, { extensions: ["KHR"] }).diagnostics).toMatchObject([{ code: "discard-needs-extension" }]);
    expect(disassemble(source, { extensions: ["KHR"], dialect: "dxc" })).toContain("OpDemoteToHelperInvocation");
  });

  test("needs no extension when no derivative follows", () => {
    const text = disassemble(textured("float4 c = t.Sample(s, uv); cut(c.a); return c * t.SampleLevel(s, uv, 0);"));
    expect(text).toContain("OpKill");
    expect(text).not.toContain("OpExtension");
  });
});

describe("a storage image's format", () => {
  const formats = (source) => disassemble(source).match(/(?<=OpTypeImage.* )\w+$/gm);

  test("is unknown unless it is given", () => {
    const declarations = 'RWTexture2D<float4> a; [[vk::image_format("rgba8")]] RWTexture2D<float4> b; Buffer<uint> c;';
    expect(formats(pixel(declarations, "a[uv] = b[uv]; return c[0];")).sort()).toEqual(["Rgba8", "Unknown", "Unknown"]);
  });

  test("is the one that atomic operations need", () => {
    const declarations =
      "RWTexture2D<uint> a[2], b; RWBuffer<int> c; void add(RWBuffer<int> d) { InterlockedAdd(d[0], 1); }";
    const body = "InterlockedOr(a[uv.x][uv], 1); add(c); b[uv] = 1; return 0;";
    expect(formats(pixel(declarations, body)).sort()).toEqual(["R32i", "R32ui", "Unknown"]);
  });

  test.each([
    ["RWTexture2D<uint> images[] : register(u0);", "images"],
    ["", "ResourceDescriptorHeap"],
  ])("is not passed on from one image to the rest of its array: %s", (declarations, array) => {
    const body = `RWTexture2D<uint> counts = ${array}[NonUniformResourceIndex(uint(uv.x))], bytes = ${array}[1];
      InterlockedAdd(counts[uv], 1); bytes[uv] = 2; return 0;`;
    const text = disassemble(pixel(declarations, body));
    const definition = (id) => text.match(`${id} = (.*)`)[1].split(" ");
    const written = definition(text.match(/OpImageWrite (\S+)/)[1])[1];
    const chain = text.match(/OpImageTexelPointer \S+ (\S+)/)[1];
    const changed = definition(definition(chain)[1])[2];
    expect([written, changed].map((type) => definition(type).at(-1))).toEqual(["Unknown", "R32ui"]);
    expect(text).toContain(`OpDecorate ${chain} NonUniform`);
    const bindings = text.match(/Binding \d+/g);
    expect(bindings).toEqual([bindings[0], bindings[0]]);
    expect(text.match(/ Aliased$/gm)).toHaveLength(2);
  });
});

describe("the stages of one module", () => {
  const locations = (source) =>
    compileOk(source).reflection.entryPoints.map(({ stage, inputs, outputs }) =>
      Object.fromEntries(
        (stage === "vertex" ? outputs : inputs)
          .filter((each) => !each.builtIn)
          .map((each) => [each.semantic, each.location]),
      ),
    );

  test("match by semantic", () => {
    expect(
      locations(`
        [shader("pixel")] float4 ps(float2 b : TEXCOORD1, float4 c : color) : SV_Target { return c + b.x; }
        [shader("vertex")] float4 vs(out float4 c : COLOR0, out float2 a[2] : TEXCOORD0) : SV_Position {
          c = 1; a[0] = a[1] = 2; return 0;
        }`),
    ).toEqual([
      { TEXCOORD1: 1, color: 2 },
      { COLOR0: 2, TEXCOORD0: 0 },
    ]);
  });

  test("share locations between semantics that never meet, and keep explicit ones", () => {
    expect(
      locations(`
        [shader("vertex")] float4 one(out float a : A, [[vk::location(0)]] out float b : B) : SV_Position { a = b = 1; return 0; }
        [shader("vertex")] float4 two(out float c : C) : SV_Position { c = 1; return 0; }
        [shader("pixel")] float4 ps(float a : A, float b : B) : SV_Target { return a + b; }`),
    ).toEqual([{ A: 1, B: 0 }, { C: 0 }, { A: 1, B: 0 }]);
  });
});

describe("packing", () => {
  const counting = (length) => Float32Array.from({ length }, (_, i) => i);

  gpuTest("of a structured buffer is tight, and of a cbuffer fills the last row", () => {
    const source = `
      struct Vertex { float3 position; float3 normal; float2 uv; };
      StructuredBuffer<float3> points; StructuredBuffer<Vertex> vertices; RWStructuredBuffer<float> Out;
      cbuffer C { float3x3 basis; float scale; float weights[2]; float bias; };
      [numthreads(1, 1, 1)] void main() {
        Out[0] = points[1].x; Out[1] = vertices[1].uv.y; Out[2] = scale; Out[3] = weights[1]; Out[4] = bias;
      }`;
    const buffers = { points: counting(6), vertices: counting(16), C: counting(20), Out: new Float32Array(5) };
    expect(runCompute(source, buffers).Out).toEqual([3, 15, 11, 16, 17]);
  });
});

test("reflection lists what the device must enable", () => {
  const source = pixel(
    "RWTexture2D<float4> images[4]; uint which; double scale;",
    "if (uv.x < 0) discard; images[which][uv] = ddx(uv.x); return scale;",
  );
  expect(compileOk(source).reflection.vulkan).toMatchObject({
    features: [
      "fragmentStoresAndAtomics",
      "shaderDemoteToHelperInvocation",
      "shaderFloat64",
      "shaderStorageImageArrayDynamicIndexing",
      "shaderStorageImageWriteWithoutFormat",
    ],
    extensions: ["VK_EXT_shader_demote_to_helper_invocation"],
  });
  expect(compileOk(source, { target: "vulkan1.3" }).reflection.vulkan.extensions).toEqual([]);
});

test.each([
  ["groupshared uint64_t g;", "InterlockedAdd(g, 1);", "shaderSharedInt64Atomics"],
  ["RWStructuredBuffer<uint64_t> b;", "InterlockedAdd(b[0], 1);", "shaderBufferInt64Atomics"],
  ["RWTexture1D<float> t;", "float old; InterlockedExchange(t[0], 1.0, old);", "shaderImageFloat32Atomics"],
  ["RWStructuredBuffer<uint64_t> b;", "b[0] = WaveActiveSum(b[1]);", "shaderSubgroupExtendedTypes"],
  ["RWStructuredBuffer<uint64_t> b;", "b[0] = vk::ReadClock(vk::DeviceScope);", "shaderDeviceClock"],
])("a feature may depend on the memory, type or scope: %s %s", (declarations, body, feature) => {
  const source = `${declarations} [numthreads(1, 1, 1)] void main() { ${body} }`;
  const { features } = compileOk(source, { target: "vulkan1.1" }).reflection.vulkan;
  expect(features.filter((each) => each !== "shaderInt64")).toEqual([feature]);
});
