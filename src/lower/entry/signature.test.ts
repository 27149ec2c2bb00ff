import { describe, expect, test } from "vitest";
import { compileOk, disassemble, errorsOf } from "../../../test/support/index.js";
import { stageOf } from "../../../test/support/stages.js";

const glslang = { dialect: "glslang" };
const withRules = (stageIo) => ({ rules: { stageIo } });

describe("locations", () => {
  const source = `
    struct In { float3 normal : NORMAL; float2x3 frame : FRAME; float weights[2] : BLEND; double3 far : FAR; int id : ID; };
    float4 main(In i) : SV_Position { return i.id; }`;

  test("follow the declarations, by the size of each", () => {
    expect(stageOf(source).inputs).toEqual([
      "Location 0: f32x3",
      "Location 1: f32x3x2",
      "Location 3: f32[2]",
      "Location 5: f64x3",
      "Location 7: i32",
    ]);
  });

  test("glslang's rules give each element of a member array a variable", () => {
    expect(stageOf(source, glslang).inputs.slice(2, 4)).toEqual(["Location 3: f32", "Location 4: f32"]);
  });

  test("can follow the semantics' alphabetical order", () => {
    expect(stageOf(source, withRules({ order: "alphabetical" })).inputs).toEqual([
      "Location 0: f32[2]",
      "Location 2: f64x3",
      "Location 4: f32x3x2",
      "Location 6: i32",
      "Location 7: f32x3",
    ]);
  });

  test("automatic ones go round explicit ones", () => {
    const { inputs } = stageOf(`
      float4 main(float2x2 a : A, [[vk::location(1)]] float b : B, float3 c : C) : SV_Position { return b; }`);
    expect(inputs).toEqual(["Location 1: f32", "Location 2: f32x2x2", "Location 4: f32x3"]);
  });

  test("components share one", () => {
    const { inputs } = stageOf(`
      float4 main([[vk::location(0), vk::component(0)]] float3 a : A, [[vk::location(0), vk::component(3)]] float b : B)
        : SV_Target { return float4(a, b); }`);
    expect(inputs).toEqual(["Component 0 Location 0: f32x3", "Component 3 Location 0: f32"]);
  });

  test("a target's index is its location, and counts up through a struct", () => {
    const { outputs } = stageOf(`
      struct Pair { float4 a; float2 b; };
      Pair main(out uint id : SV_Target0) : SV_Target2 { id = 1; return (Pair)0; }`);
    expect(outputs).toEqual(["Location 0: u32", "Location 2: f32x4", "Location 3: f32x2"]);
  });

  test("targets on a struct override those of its members under glslang's rules too", () => {
    const source = "struct S { float a : SV_Target1; float d : SV_Depth; }; S main() : SV_Target2 { return (S)0; }";
    expect(stageOf(source, glslang).outputs).toEqual(["FragDepth: f32", "Location 2: f32"]);
  });

  test("dual-source targets share one", () => {
    const { outputs } = stageOf(`
      void main([[vk::location(0), vk::index(0)]] out float4 a : SV_Target0,
                [[vk::location(0), vk::index(1)]] out float4 b : SV_Target1) { a = 1; b = 2; }`);
    expect(outputs).toEqual(["Index 0 Location 0: f32x4", "Index 1 Location 0: f32x4"]);
  });
});

describe("interpolation", () => {
  test("is declared or inherited, and flat for what cannot be interpolated", () => {
    const { inputs } = stageOf(`
      struct In { float a : A; sample float b : B; uint c : C; bool d : D; };
      float4 main(noperspective In i) : SV_Target { return i.a; }`);
    expect(inputs).toEqual([
      "Flat Location 2: u32",
      "Flat Location 3: u32",
      "Location 0 NoPerspective: f32",
      "Location 1 Sample: f32",
    ]);
  });

  test("is left off vertex inputs and pixel outputs", () => {
    const source = `struct S { centroid float4 a : SV_Target; }; S main(nointerpolation float4 a : A) { S s = { a }; return s; }`;
    expect(stageOf(source).outputs).toEqual(["Location 0: f32x4"]);
    const vertex = stageOf("float4 main(nointerpolation float4 a : A) : SV_Position { return a; }");
    expect(vertex.inputs).toEqual(["Location 0: f32x4"]);
  });
});

describe("system values", () => {
  test("get the type that Vulkan wants", () => {
    const { inputs } = stageOf(`
      RWBuffer<float> b;
      [numthreads(2, 1, 1)] void main(int2 a : SV_DispatchThreadID, float g : SV_GroupID) { b[a.y] = g; }`);
    expect(inputs).toEqual(["GlobalInvocationId: i32x3", "WorkgroupId: u32x3"]);
  });

  test("one that is named twice has one variable", () => {
    const { inputs } = stageOf(
      "float4 main(float4 a : SV_Position, float2 b : SV_Position) : SV_Target { return a + b.x; }",
    );
    expect(inputs).toEqual(["FragCoord: f32x4"]);
  });

  test("so has one in an array of structs", () => {
    const source = "struct S { float f; float4 p : SV_Position; }; float4 main(S s[2]) : SV_Target { return s[1].p; }";
    expect(stageOf(source, glslang).inputs).toEqual(["FragCoord: f32x4", "Location 0: f32", "Location 1: f32"]);
  });

  test("are ordinary data where they mean nothing", () => {
    const { inputs } = stageOf("float4 main(uint id : SV_InstanceID) : SV_Target { return id; }");
    expect(inputs).toEqual(["Flat Location 0: u32"]);
  });

  test("depth, stencil and coverage bring their modes", () => {
    const { outputs, modes } = stageOf(
      `
      void main(out float d : SV_DepthLessEqual, out uint s : SV_StencilRef, inout uint c : SV_Coverage) { d = s = 0; }`,
      { stage: "pixel" },
    );
    expect(outputs).toEqual(["FragDepth: f32", "FragStencilRefEXT: u32", "SampleMask: u32[1]"]);
    expect(modes).toEqual(["OriginUpperLeft", "DepthReplacing", "DepthLess", "StencilRefReplacingEXT"]);
  });

  test("a point size takes no location in the pixel shader", () => {
    const { inputs } = stageOf(`
      struct V { [[vk::builtin("PointSize")]] float size : PSIZE; float2 uv : UV; };
      float4 main(V v) : SV_Target { return v.uv.x; }`);
    expect(inputs).toEqual(["Location 0: f32x2"]);
  });

  const distances = `
    struct Out { float4 later : SV_ClipDistance1; float3 first : SV_ClipDistance0; };
    Out main() { Out o = { 4, 5, 6, 7, 1, 2, 3 }; return o; }`;

  test("distances are packed in order of their index", () => {
    const { outputs, constantsStored } = stageOf(distances, { stage: "vertex" });
    expect(outputs).toEqual(["ClipDistance: f32[7]"]);
    expect(constantsStored).toEqual([4, 5, 6, 7, 1, 2, 3]);
  });

  test("glslang's gap between distances clips nothing", () => {
    const { outputs, constantsStored } = stageOf(distances, { stage: "vertex", ...glslang });
    expect(outputs).toEqual(["ClipDistance: f32[8]"]);
    expect(constantsStored).toEqual([0, 4, 5, 6, 7, 1, 2, 3]);
  });
});

describe("Direct3D's conventions", () => {
  test("y is inverted", () => {
    const source = "float4 main() : SV_Position { return float4(1, 2, 3, 4); }";
    expect(stageOf(source, withRules({ invertY: true })).constantsStored).toEqual([1, -2, 3, 4]);
  });

  test("w is the reciprocal", () => {
    const source = "float main(float4 p : SV_Position) : SV_Target { return p.w; }";
    expect(stageOf(source, { dialect: "dxc" }).text).not.toContain("OpFDiv");
    expect(stageOf(source, withRules({ reciprocalW: true })).text).toContain("OpFDiv");
  });

  test("the base vertex and instance are subtracted", () => {
    const source =
      "float4 main(uint v : SV_VertexID, uint i : SV_InstanceID) : SV_Position { return float4(v, i, 0, 1); }";
    const { inputs, text } = stageOf(source, withRules({ subtractBaseVertex: true, subtractBaseInstance: true }));
    expect(inputs).toEqual(["BaseInstance: u32", "BaseVertex: u32", "InstanceIndex: u32", "VertexIndex: u32"]);
    expect(text.match(/OpISub/g)).toHaveLength(2);
  });

  test("version 9's semantics", () => {
    const rules = withRules({ dx9Semantics: true });
    const vertex = stageOf(
      "void main(float4 p : POSITION, out float4 q : POSITION, out float s : PSIZE) { q = s = p.x; }",
      rules,
    );
    expect([vertex.inputs, vertex.outputs]).toEqual([["Location 0: f32x4"], ["PointSize: f32", "Position: f32x4"]]);
    const pixel = stageOf(
      "float4 main(float2 p : VPOS, float f : VFACE, out float d : DEPTH) : COLOR1 { d = f; return p.x; }",
      rules,
    );
    expect(pixel.inputs).toEqual(["Flat FrontFacing: bool", "FragCoord: f32x4"]);
    expect(pixel.outputs).toEqual(["FragDepth: f32", "Location 1: f32x4"]);
  });
});

test("empty structs take no variables, however many there are", () => {
  const source = "struct Empty {}; float4 main(Empty e[2000][2000], float a : A) : SV_Target { return a; }";
  expect(stageOf(source).inputs).toEqual(["Location 0: f32"]);
});

test("uniform parameters become globals", () => {
  const { reflection } = compileOk(`
    float gain;
    float4 main(float2 uv : UV, uniform float4 tint, uniform Texture2D image, SamplerState how) : SV_Target {
      return image.Sample(how, uv) * tint * gain;
    }`);
  expect(reflection.entryPoints[0].inputs.map(({ semantic }) => semantic)).toEqual(["UV"]);
  expect(reflection.resources[0].members.map(({ name }) => name)).toEqual(["gain", "tint"]);
  expect(reflection.resources.slice(1).map(({ name }) => name)).toEqual(["image", "how"]);
});

test("GetAttributeAtVertex is traced through calls to its input", () => {
  const { inputs } = stageOf(`
    struct In { float2 uv : UV; nointerpolation float3 color : COLOR; };
    float3 edge(nointerpolation float3 c) { return GetAttributeAtVertex(c, 2) - c; }
    float3 main(In i) : SV_Target { return edge(i.color) * i.uv.x; }`);
  expect(inputs).toEqual(["Flat Location 1 PerVertexKHR: f32x3[3]", "Location 0: f32x2"]);
});

test.each([
  ["float4 main() { return 0; }", "the result needs a semantic"],
  ["struct V { float2 uv; }; V main() { return (V)0; }", "the output 'uv' needs a semantic"],
])("the result of %s is named as the source has it", (source, message) => {
  expect(errorsOf(source, { stage: "vertex" })).toMatchObject([{ message }]);
});

test("packed signatures share locations, and split arrays and matrices into rows", () => {
  const source = `float4 main(float2 a : A, float2 b[2] : B, float2x2 c : C, float d : D) : SV_Target {
    return a.x + b[1].x + c[1].x + d;
  }`;
  expect(stageOf(source, withRules({ packsSignatures: true })).inputs).toEqual([
    "Component 0 Location 1: f32x2",
    "Component 0 Location 2: f32x2",
    "Component 2 Location 0: f32x2",
    "Component 2 Location 1: f32x2",
    "Component 2 Location 2: f32",
    "Location 0: f32x2",
  ]);
});

test("packed rows start after the fullest of their locations, and sorted variables share none", () => {
  const source =
    "float4 main(float3 a : A, float2 b : B, float c[2] : C) : SV_Target { return a.x + b.x + c[0] + c[1]; }";
  expect(stageOf(source, withRules({ packsSignatures: true })).inputs).toEqual([
    "Component 3 Location 0: f32",
    "Component 3 Location 1: f32",
    "Location 0: f32x3",
    "Location 1: f32x2",
  ]);
  expect(stageOf(source, withRules({ packsSignatures: true, order: "alphabetical" })).inputs).toEqual([
    "Component 0 Location 2: f32",
    "Component 0 Location 3: f32",
    "Location 0: f32x3",
    "Location 1: f32x2",
  ]);
});

test("a domain shader packs its patch constants first", () => {
  const source = `struct Point { float2 a : A; };
    [domain("tri")] float4 main(const OutputPatch<Point, 3> points, float k : K) : SV_Position { return points[0].a.x + k; }`;
  const text = disassemble(source, withRules({ packsSignatures: true }));
  expect(text.match(/%in_var_\w (Location|Component) \d/g).sort()).toEqual([
    "%in_var_A Component 1",
    "%in_var_A Location 0",
    "%in_var_K Location 0",
  ]);
});
