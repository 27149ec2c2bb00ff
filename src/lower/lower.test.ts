import { describe, expect, test } from "vitest";
import { compileOk, errorsOf, gpuTest, runCompute } from "../../test/support/index.js";
import { stageOf } from "../../test/support/stages.js";

describe("the stage", () => {
  test.each([
    ["vertex", "float4 main(float4 p : POSITION) : SV_Position { return p; }"],
    ["pixel", "float4 main(float4 p : SV_Position) : SV_Target { return p; }"],
    ["pixel", "float4 main(float2 uv : TEXCOORD) : COLOR { return uv.x; }"],
    ["vertex", "void main(out float4 c : COLOR, out float4 p : SV_Position) { c = p = 0; }"],
    ["compute", "[numthreads(1, 1, 1)] void main() {}"],
    ["pixel", '[shader("pixel")] void main() {}'],
  ])("is %s for %s", (stage, source) => expect(compileOk(source).stage).toBe(stage));
});

test("a library has an entry point for each function marked as one", () => {
  const source = `
    float4 same(float4 v) { return v; }
    [shader("vertex")] float4 place(float4 p : P) : SV_Position { return same(p); }
    [shader("pixel")] float4 shade(float4 c : C) : SV_Target { return same(c); }`;
  expect(stageOf(source, { stage: "library" }).models).toEqual(["Vertex place", "Fragment shade"]);
  expect(stageOf(source).models).toEqual(["Vertex place", "Fragment shade"]);
});

test("each entry point of a library initialises only its own statics", () => {
  const source = `
    static float distance = RayTCurrent();
    struct Payload { float t; };
    [shader("raygeneration")] void start() {}
    [shader("miss")] void lost(inout Payload p) { p.t = distance; }`;
  expect(stageOf(source, { target: "vulkan1.2" }).models).toEqual(["RayGenerationKHR start", "MissKHR lost"]);
});

test("calling an export from inside its library leaves the statics as they are", () => {
  const source = `
    RWStructuredBuffer<int> Out;
    static int next = 3;
    export int take() { return next++; }
    [shader("compute")] [numthreads(1, 1, 1)] void run() { take(); Out[0] = take() * 100; }`;
  expect(stageOf(source, { stage: "library" }).constantsStored).toContain(400);
});

test.each([
  ["preserve", "DenormPreserve 32"],
  ["flush", "DenormFlushToZero 32"],
])("denormals: %s is the mode %s", (denormals, mode) => {
  expect(stageOf("[numthreads(1, 1, 1)] void main() {}", { denormals }).modes).toContain(mode);
});

test("asking for the tree changes no byte of the module", () => {
  const source = `
    RWStructuredBuffer<int> counted;
    Texture2D t;
    struct Input { float2 uv : UV; float4 tint : TINT; };
    uint uncalled() { return counted.IncrementCounter(); }
    float4 main(Input i) : SV_Target { return t[i.uv] * i.tint + counted[0]; }`;
  const dumped = compileOk(source, { dumps: { tree: true } });
  expect(dumped.tree).toContain("uncalled");
  expect(dumped.spirv).toEqual(compileOk(source).spirv);
});

test("an entry point can be renamed, and found in a namespace", () => {
  const source = "namespace blur { [numthreads(1, 1, 1)] void run() {} }";
  expect(stageOf(source, { entryPoint: "run", outputEntryPoint: "go" }).models).toEqual(["GLCompute go"]);
});

test("what the entry point does not reach need not suit its stage", () => {
  const source = `
    float declaredOnly();
    float unused(float x) { return ddx(x) + declaredOnly(); }
    float4 main() : SV_Position { return 0; }`;
  expect(errorsOf(source)).toEqual([]);
});

gpuTest("statics are initialised if used, or if that has an effect", async () => {
  const source = `
    RWStructuredBuffer<int> Out;
    static int calls = 10;
    int count() { return ++calls; }
    static int unused = count();
    static int first = Out[2] + 3;
    static int second = first * 2;
    [numthreads(1, 1, 1)] void main() { Out[0] = calls; Out[1] = second; }`;
  expect((await runCompute(source, { Out: new Int32Array([0, 0, 4]) })).Out).toEqual([11, 14, 4]);
});
