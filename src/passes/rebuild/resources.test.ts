import { expect, test } from "vitest";
import { disassemble, gpuTest, pinMessages, runCompute } from "../../../test/support/index.js";
import { kernel, optimizedIr, workIn } from "../../../test/support/ir.js";
import * as messages from "../messages.js";

const pixel = (body, declarations = "") => `Texture2D A, B, T[4]; SamplerState S; ${declarations}
  float4 main(float4 uv : UV, nointerpolation int n : N) : SV_Target { ${body} }`;

test("textures pass through structs, statics, parameters and results", () => {
  const declarations = `struct M { Texture2D t; float k; }; static M current;
    M make(Texture2D t) { M m = { t, 2 }; return m; }`;
  const text = optimizedIr(pixel("current = make(B); return current.t.Sample(S, uv.xy) * current.k;", declarations));
  expect(text).toContain("Load @B");
});

test("a choice between elements of one array is a choice of index", () => {
  const found = workIn(optimizedIr(pixel("Texture2D t = T[1]; if (n > 0) t = T[3]; return t.Sample(S, uv.xy);")));
  expect(found).toEqual(["SGreaterThan", "Select", "SampledImage", "ImageSampleImplicitLod", "Store"]);
});

test.each([
  "Texture2D t = A; if (n > 0) t = B; return t.Sample(S, uv.xy);",
  "Texture2D t[2] = { A, B }; return t[n].Sample(S, uv.xy);",
  "Texture2D t[2] = { A, A }; t[n] = B; return t[0].Sample(S, uv.xy);",
  "Texture2D t = A; float4 c = 0; for (int i = 0; i < n; i++) { c += t.Sample(S, uv.xy); t = T[i]; } return c;",
])("each texture gets a branch: %s", (body) => {
  expect(optimizedIr(pixel(body)).match(/ImageSample/g)).toHaveLength(2);
});

test("a texture chosen again and again is still sampled once for each", () => {
  const steps = Array.from({ length: 60 }, (_, i) => `u = t; if (uv.x > ${i}) u = B; if (uv.y > ${i}) t = u;`);
  const source = pixel(`Texture2D t = A, u; ${steps.join("")} return t.Load(0);`);
  expect(optimizedIr(source).match(/ImageFetch/g)).toHaveLength(2);
});

gpuTest("buffers swap round a loop", () => {
  const source = kernel(
    `RWStructuredBuffer<float> from = F, to = G;
    for (int i = 0; i < I[0]; i++) { to[0] = from[0] * 2; RWStructuredBuffer<float> t = from; from = to; to = t; }`,
    "RWStructuredBuffer<float> G;",
  );
  const { F, G } = runCompute(source, { F: Float32Array.of(1), G: Float32Array.of(0), I: Int32Array.of(3) });
  expect([F, G]).toEqual([[4], [8]]);
});

test("a counter follows its buffer", () => {
  const source = kernel("I[0] = next(F);", "uint next(RWStructuredBuffer<float> b) { return b.IncrementCounter(); }");
  expect(workIn(optimizedIr(source))).toContain("AtomicIAdd");
});

test("a loop is unrolled to make an offset constant", () => {
  const text = disassemble(pixel("float4 c = 0; for (int i = 1; i < 4; i++) c += A.Sample(S, uv.xy, i); return c;"));
  expect(text.match(/ConstOffset/g)).toHaveLength(3);
});

test("an evaluation is traced to the input", () => {
  const source = pixel("return at(uv.zx).xyxy;", "float2 at(float2 v) { return EvaluateAttributeCentroid(v); }");
  expect(optimizedIr(source)).toMatch(/InterpolateAtCentroid @\S*UV/i);
});

test.each([
  "return get(NonUniformResourceIndex(n));",
  "float4 c = 0; for (int i = 0; i < n; i++) c += T[NonUniformResourceIndex(n)].Load(i); return c;",
  "Texture2D t = T[0]; for (int i = 0; i < n; i++) t = T[NonUniformResourceIndex(i + n)]; return t.Load(0);",
  "uint i = 0; if (n > 2) i = NonUniformResourceIndex(n) >> 1; return T[i].Load(0);",
  "int i = 0; while (i * i < n) i++; return T[NonUniformResourceIndex(i)].Load(0);",
])("a non-uniform index stays so: %s", (body) => {
  const source = pixel(body, "float4 get(uint i) { return T[i + 1].Load(0); }");
  const text = disassemble(source, { target: "vulkan1.2" });
  expect(text).toContain(`OpDecorate ${/OpImageFetch \S+ (\S+)/.exec(text)[1]} NonUniform`);
});

test("a static ray query has no initial value", () => {
  const source = kernel("I[0] = q.Proceed();", "static RayQuery<0> q;");
  expect(workIn(optimizedIr(source, { target: "vulkan1.2" }))).toContain("RayQueryProceedKHR");
});

pinMessages(messages, {
  unassignedBuffer: [
    pixel("ByteAddressBuffer b; return b.Load(0);"),
    "this reads a buffer variable that is never assigned",
  ],
  missingCounter: [
    "export uint next(RWStructuredBuffer<int> b) { return b.IncrementCounter(); }",
    "cannot tell which counter belongs to this buffer",
    { stage: "library" },
  ],
  unresolvedResource: [
    "export float4 f(Texture2D a, Texture2D b, int n) { Texture2D t = a; while (n--) t = b; return t.Load(0); }",
    "cannot tell which global resource is used here",
    { stage: "library" },
  ],
  loadedRayQuery: [
    `struct H { RayQuery<0> q; }; void f(H h) { h.q.Proceed(); }
    [numthreads(1, 1, 1)] void main() { H a; a.q.Proceed(); f(a); }`,
    "a 'RayQuery' cannot be copied as part of a struct or array, or chosen at run time",
    { stage: "compute", target: "vulkan1.2" },
  ],
  unassignedResource: [pixel("Texture2D t; return t.Load(0);"), "this uses a resource variable that is never assigned"],
  offsetRange: [
    pixel(
      "float4 sum = 0; [unroll] for (int i = -8; i <= 8; i += 8) sum += A.Sample(S, uv.xy, int2(0, i)); return sum;",
    ),
    "each component of a texel offset must be from -8 to 7",
  ],
  gatherOffsetRange: [
    pixel("return A.GatherRed(S, uv.xy, 31, -32, 0, int2(0, -33));"),
    "each component of a gather's offset must be from -32 to 31",
  ],
  variableOffset: [
    pixel("return A.Sample(S, uv.xy, n);"),
    "this texel offset must be a constant; only the Gather methods take one that varies",
  ],
  interpolatedValue: [
    pixel("return EvaluateAttributeCentroid(uv * uv);"),
    "only an unchanged input of the pixel shader can be evaluated at another position",
  ],
});

test("a static that holds a resource is no variable, even in a library with exports", () => {
  const source = `
    uint first;
    static ByteAddressBuffer words = ResourceDescriptorHeap[first];
    export uint read(uint at) { return words.Load(at); }
    RWStructuredBuffer<uint> result;
    [shader("compute")] [numthreads(1, 1, 1)] void main() { result[0] = words.Load(0); }`;
  expect(disassemble(source, { stage: "library", target: "vulkan1.3" })).not.toContain("Private");
});
