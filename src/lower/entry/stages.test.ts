import { describe, expect, test } from "vitest";
import { stageOf } from "../../../test/support/stages.js";

const modern = { target: "vulkan1.2" };

describe("geometry", () => {
  test("Append writes the outputs, also from another function", () => {
    const { modes, inputs, outputs, text } = stageOf(`
      struct V { float4 position : SV_Position; float2 uv : UV; };
      void put(V v, inout TriangleStream<V> stream) { stream.Append(v); }
      [maxvertexcount(4)] [instance(2)]
      void main(line V ends[2], uint id : SV_GSInstanceID, inout TriangleStream<V> stream) {
        put(ends[id], stream);
        stream.RestartStrip();
      }`);
    expect(modes).toEqual(["InputLines", "Invocations 2", "OutputTriangleStrip", "OutputVertices 4"]);
    expect(inputs).toEqual(["InvocationId: u32", "Location 0: f32x2[2]", "Position: f32x4[2]"]);
    expect(outputs).toEqual(["Location 0: f32x2", "Position: f32x4"]);
    expect(text).toMatch(/OpStore.*OpStore.*OpEmitVertex\s+OpEndPrimitive/s);
  });

  test("several streams of one type are told apart", () => {
    const { outputs, text } = stageOf(`
      struct V { float value : VALUE; };
      void put(float value, inout PointStream<V> stream) { V v = { value }; stream.Append(v); }
      [maxvertexcount(2)]
      void main(point V p[1], inout PointStream<V> a, inout PointStream<V> b) { put(5, b); put(6, a); }`);
    expect(outputs).toEqual(["Location 0 Stream 0: f32", "Location 1 Stream 1: f32"]);
    expect(new Set(text.match(/OpEmitStreamVertex \S+/g)).size).toBe(2);
  });
});

describe("tessellation", () => {
  const shared = `
    struct Point { float3 where : WHERE; };
    struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 bulge : BULGE; };`;
  const hull = `${shared}
    Patch constants(const OutputPatch<Point, 3> made, InputPatch<Point, 4> given, uint id : SV_PrimitiveID) {
      Patch p = { 1, 2, 3, id, made[2].where.x, given[3].where.y };
      return p;
    }
    [domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(3)] [patchconstantfunc("constants")]
    Point main(InputPatch<Point, 4> given, uint i : SV_OutputControlPointID) { return given[i]; }`;
  const domain = `${shared}
    [domain("tri")]
    float4 main(Patch p, const OutputPatch<Point, 3> points, float2 at : SV_DomainLocation) : SV_Position {
      return float4(points[1].where * at.x, p.bulge.y + p.inside);
    }`;

  test("the patch constant function runs once, after a barrier", () => {
    const { modes, inputs, text } = stageOf(hull);
    expect(modes).toEqual(["OutputVertices 3", "Triangles", "SpacingFractionalOdd", "VertexOrderCw"]);
    expect(inputs).toEqual(["InvocationId: u32", "Location 0: f32x3[4]", "PrimitiveId: u32"]);
    expect(text).toMatch(/OpStore.*OpControlBarrier.*OpBranchConditional.*OpStore/s);
  });

  test.each([
    ["dxc", ["Location 0 Patch: f32x2", "Location 1: f32x3[3]"]],
    ["glslang", ["Location 0: f32x3[3]", "Location 1 Patch: f32x2"]],
  ])("the two stages agree under %s's rules", (dialect, data) => {
    const expected = [...data, "Patch TessLevelInner: f32[2]", "Patch TessLevelOuter: f32[4]"];
    expect(stageOf(hull, { dialect }).outputs).toEqual(expected);
    expect(stageOf(domain, { dialect }).inputs.filter((line) => !line.includes("TessCoord"))).toEqual(expected);
  });
});

describe("mesh", () => {
  const mesh = (body, options = {}) =>
    stageOf(
      `struct V { float4 position : SV_Position; float2 clip : SV_ClipDistance; bool odd : ODD; };
      struct P { uint layer : SV_RenderTargetArrayIndex; float3 tint : TINT; };
      struct Task { float4 offsets[4]; };
      void make(out V v) { v = (V)3; v.clip = v.position.xy; }
      void mark(inout V v) { v.odd = true; }
      void fill(out P faces[2], uint i) { faces[i].tint = 9; }
      [numthreads(4, 1, 1)] [outputtopology("line")]
      void main(uint i : SV_GroupIndex, in payload Task task,
                out vertices V verts[4], out indices uint2 lines[2], out primitives P faces[2]) {
        SetMeshOutputCounts(4, 2);
        ${body}
      }`,
      { ...modern, ...options },
    );

  test("outputs are arrays over vertices or primitives", () => {
    const { modes, outputs, text } = mesh("verts[i].position = task.offsets[i]; lines[i] = i;");
    expect(modes).toEqual(["LocalSize 4 1 1", "OutputLinesEXT", "OutputVertices 4", "OutputPrimitivesEXT 2"]);
    expect(outputs).toEqual([
      "ClipDistance: f32[2][4]",
      "Flat Location 0: u32[4]",
      "Layer PerPrimitiveEXT: u32[2]",
      "Location 1 PerPrimitiveEXT: f32x3[2]",
      "Position: f32x4[4]",
      "PrimitiveLineIndicesEXT: u32x2[2]",
    ]);
    expect(text).toContain("TaskPayloadWorkgroupEXT");
  });

  test.each([
    ["faces[i].layer = 7;", [7]],
    ["make(verts[i]);", [3, 3, 3, 3, 3, 3, 1]],
    ["mark(verts[i]);", [1]],
    ["fill(faces, i);", [9, 9, 9]],
    ["verts[i].clip.y = 5;", [5]],
    ["verts[i].position.zy = float2(1, 2);", [1, -2]],
  ])("a thread stores just what it assigns: %s", (body, stored) => {
    const { constantsStored, text } = mesh(body, { rules: { stageIo: { invertY: body.includes("position") } } });
    expect(constantsStored).toEqual(stored);
    expect(text.match(/OpLoad/g)).toHaveLength(1);
  });

  test("DispatchMesh makes an amplification shader", () => {
    const source = `
      struct Task { uint id; };
      groupshared Task task;
      [numthreads(1, 1, 1)] void main() { task.id = 1; DispatchMesh(1, 1, 1, task); }`;
    expect(stageOf(source, modern).models).toEqual(["TaskEXT main"]);
  });
});

describe("ray tracing", () => {
  test("a payload is written before the hit is ignored, also in another function", () => {
    const { text, constantsStored } = stageOf(
      `struct Payload { float hits; };
      void skip(inout Payload p) { p.hits = 8; IgnoreHit(); }
      [shader("anyhit")] void main(inout Payload p, BuiltInTriangleIntersectionAttributes at) {
        if (at.barycentrics.x > 0.5) skip(p);
      }`,
      modern,
    );
    expect(constantsStored).toEqual([8]);
    expect(text).toMatch(/OpStore.*OpIgnoreIntersectionKHR/s);
    expect(text).toMatch(/OpVariable \S+ IncomingRayPayloadKHR/);
    expect(text).toMatch(/OpVariable \S+ HitAttributeKHR/);
  });
});

test.each([
  ["2, 4, 1", "DerivativeGroupQuadsKHR"],
  ["8, 1, 1", "DerivativeGroupLinearKHR"],
])("derivatives in a group of %s threads", (size, mode) => {
  const source = `RWBuffer<float> b; [numthreads(${size})] void main(uint i : SV_GroupIndex) { b[i] = ddx(b[i]); }`;
  expect(stageOf(source).modes).toContain(mode);
});

const HULL_ATTRIBUTES = `[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
  [outputcontrolpoints(3)] [patchconstantfunc("factors")]`;

test("tessellation factors may be declared one by one", () => {
  const { text } = stageOf(`
    struct Factors { float a : SV_TessFactor0; float b : SV_TessFactor1; float c : SV_TessFactor2; };
    Factors factors() { Factors f = { 5, 6, 7 }; return f; }
    ${HULL_ATTRIBUTES} float main() : VALUE { return 0; }`);
  const indices = [...text.matchAll(/OpAccessChain \S+ %out_var_SV_TessFactor0 %int_(\d)/g)];
  expect(indices.map((match) => match[1])).toEqual(["0", "1", "2"]);
});

test("a patch constant function sees control points that an out parameter wrote", () => {
  const { outputs } = stageOf(`
    struct Point { float size : SIZE; };
    float factors(OutputPatch<Point, 3> points) : SV_InsideTessFactor { return points[2].size; }
    ${HULL_ATTRIBUTES} void main(out Point p) { p.size = 2; }`);
  expect(outputs).toEqual(["Location 0: f32[3]", "Patch TessLevelInner: f32[2]"]);
});

test("a mesh shader writes one of several clip distances by a run-time index", () => {
  const source = `
    struct V { float2 near : SV_ClipDistance0; float3 far : SV_ClipDistance1; };
    [outputtopology("point")] [numthreads(3, 1, 1)]
    void main(uint i : SV_GroupIndex, out vertices V v[1]) { v[0].far[i] = 1; }`;
  const { outputs, text } = stageOf(source, modern);
  expect(outputs).toEqual(["ClipDistance: f32[5][1]"]);
  expect(text).toMatch(/OpIAdd %int \S+ %int_2/);
});

test("rays are traced with the older extension when it alone is allowed", () => {
  const source = `
    RaytracingAccelerationStructure scene;
    struct Payload { float t; };
    [shader("raygeneration")] void start() {
      Payload p = { 0 };
      TraceRay(scene, 0, 255, 0, 0, 0, (RayDesc)0, p);
      CallShader(0, p);
    }
    [shader("anyhit")] void hit(inout Payload p, BuiltInTriangleIntersectionAttributes at) {
      if (p.t > 1) IgnoreHit();
      AcceptHitAndEndSearch();
    }`;
  const { text } = stageOf(source, { extensions: ["SPV_NV_ray_tracing"] });
  const location = /OpDecorate %_payload Location (\d+)/.exec(text)[1];
  expect(text).toMatch(new RegExp(`OpTraceNV .* %uint_${location}\n`));
  expect(text).toMatch(/OpExecuteCallableNV.*OpIgnoreIntersectionNV\s+OpReturn.*OpTerminateRayNV\s+OpReturn/s);
});

test("a function may read back an out parameter that is a mesh output", () => {
  const source = `
    struct V { float size : SIZE; };
    void grow(out float size) { size = 2; size *= 3; }
    [outputtopology("point")] [numthreads(1, 1, 1)] void main(out vertices V v[1]) { grow(v[0].size); }`;
  expect(stageOf(source, modern).constantsStored).toEqual([6]);
});

test("a library's compute shader may use the variable that its amplification shader sends", () => {
  const source = `
    struct Payload { uint count; };
    groupshared Payload sent;
    [shader("amplification")] [numthreads(1, 1, 1)] void send() { sent.count = 1; DispatchMesh(1, 1, 1, sent); }
    [shader("compute")] [numthreads(1, 1, 1)] void keep() { sent.count = 2; }`;
  expect(stageOf(source, modern).models).toEqual(["TaskEXT send", "GLCompute keep"]);
});
