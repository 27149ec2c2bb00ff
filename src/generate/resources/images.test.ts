import { describe, expect, test } from "vitest";
import { disassemble } from "../../../test/support/index.js";

const GLOBALS = `SamplerState s; SamplerComparisonState c;
  Texture2D t; Texture2DArray<float2> layers; TextureCubeArray<float> cubes; Texture2DMS<int3> ms; Buffer<uint> texels;
  RWTexture2D<float4> rw; RWTexture2D<int> counts; RWTexture2DMS<float> rwms;
  struct Pair { float a; float2 b; }; Texture2D<Pair> pairs; RWTexture2D<Pair> rwPairs;
  void twice(inout float x) { x *= 2; }`;

/** The image instructions of a pixel shader, each as its opcode and operand mask. */
function imageOperations(body, options) {
  const source = `${GLOBALS}
    float4 main(float4 p : P, int2 i : I) : SV_Target { float4 r = 0; uint status = 0; ${body}; return r + status; }`;
  const lines = disassemble(source, options).match(/OpImage\w+.*/g) ?? [];
  return lines.map((line) => line.replace(/^OpImage/, "").replace(/ %\S+/g, ""));
}

describe("each method is its instruction", () => {
  test.each([
    ["t.Sample(s, p.xy)", "SampleImplicitLod"],
    ["t.Sample(s, p.xy, int2(1, -1), p.z)", "SampleImplicitLod ConstOffset|MinLod"],
    ["t.SampleBias(s, p.xy, p.z, 1)", "SampleImplicitLod Bias|ConstOffset"],
    ["layers.SampleLevel(s, p.xyz, p.w).xyxy", "SampleExplicitLod Lod"],
    ["t.SampleGrad(s, p.xy, p.zw, p.wz, 1, 2, status)", "SparseSampleExplicitLod Grad|ConstOffset|MinLod"],
    ["cubes.SampleCmp(c, p, 0.5, 2)", "SampleDrefImplicitLod MinLod"],
    ["t.SampleCmpLevelZero(c, p.xy, p.z)", "SampleDrefExplicitLod Lod"],
    ["t.GatherBlue(s, p.xy, i)", "Gather Offset"],
    ["t.GatherCmpRed(c, p.xy, p.z, 0, 1, 2, 3)", "DrefGather ConstOffsets"],
    ["cubes.Gather(s, p, status)", "SparseGather"],
    ["t.Load(int3(i, 2), 1)", "Fetch Lod|ConstOffset"],
    ["layers.Length.xyzz", "QuerySizeLod"],
    ["t.Load(int3(i, 2), i)", "Fetch Lod"],
    ["t.mips[3][i]", "Fetch Lod"],
    ["ms.sample[3][i].x", "Fetch Sample"],
    ["texels[i.x]", "Fetch"],
    ["rw.Load(i, status)", "SparseRead"],
    ["rwms.sample[1][i]", "Read Sample"],
    ["pairs.Sample(s, p.xy).b.xyxy", "SampleImplicitLod"],
    ["t.CalculateLevelOfDetail(s, p.xy)", "QueryLod"],
    ["ms.GetSamplePosition(i.x).xyxy", "QuerySamples"],
  ])("%s", (value, operation) => {
    expect(imageOperations(`r = ${value}`)).toEqual([operation]);
  });
});

test("four offsets that vary take four gathers", () => {
  expect(imageOperations("r = t.GatherRed(s, p.xy, i, i + 1, i + 2, i + 3)")).toEqual(
    new Array(4).fill("Gather Offset"),
  );
});

test("GetDimensions asks for what its arguments take", () => {
  expect(imageOperations("t.GetDimensions(1, r.x, r.y, r.z)")).toEqual(["QuerySizeLod", "QueryLevels"]);
  expect(imageOperations("ms.GetDimensions(r.x, r.y, status)")).toEqual(["QuerySize", "QuerySamples"]);
});

describe("a texel is read only if some of it is kept", () => {
  test.each([
    ["rw[i] = p", ["Write"]],
    ["rw[i].wzyx = p", ["Write"]],
    ["rw[i].yx = p.xy", ["Read", "Write"]],
    ["rw[i][i.x] += 1", ["Read", "Write"]],
    ["r = counts[i]++", ["Read", "Write"]],
    ["twice(rwms[i])", ["Read Sample", "Write Sample"]],
    ["rwPairs[i].b.y = p.x", ["Read", "Write"]],
    ["rwms.sample[i.x][i] = 1", ["Write Sample"]],
    ["InterlockedAdd(counts[i], 1)", ["TexelPointer"]],
  ])("%s", (statement, operations) => {
    expect(imageOperations(statement)).toEqual(operations);
  });
});

test("a stage without derivatives samples level 0", () => {
  const source = "Texture2D t; SamplerState s; float4 main(float2 p : P) : SV_Position { return t.Sample(s, p); }";
  expect(disassemble(source, { stage: "vertex" })).toMatch(/OpImageSampleExplicitLod .* Lod/);
});

test("rasterizer-ordered views are accessed inside the interlock", () => {
  const source = "RasterizerOrderedTexture2D<uint> t; void main(float4 p : SV_Position) { t[p.xy] += 1; }";
  expect(
    disassemble(source, { stage: "pixel" })
      .match(/\w*Interlock\w*EXT$|OpImage(Read|Write)/gm)
      .slice(-5),
  ).toEqual([
    "PixelInterlockOrderedEXT",
    "OpBeginInvocationInterlockEXT",
    "OpImageRead",
    "OpImageWrite",
    "OpEndInvocationInterlockEXT",
  ]);
});
