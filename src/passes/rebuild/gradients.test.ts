import { expect, test } from "vitest";
import { compileOk } from "../../../test/support/index.js";
import { optimizedIr, workIn } from "../../../test/support/ir.js";

const choice = (type, call, condition = "i") => `${type} A, B; SamplerState S; SamplerComparisonState C; uint U;
float4 main(uint i : I, float4 p : P) : SV_Target { ${type} t = A; if (${condition}) t = B; uint status; return t.${call}; }`;

test.each([
  ["Texture2D", "Sample(S, p.xy)"],
  ["Texture1DArray", "Sample(S, p.xy, 1)"],
  ["TextureCubeArray", "Sample(S, p)"],
  ["Texture2DArray", "SampleBias(S, p.xyz, p.w, int2(1, 2), 3)"],
  ["Texture3D", "Sample(S, p.xyz, 0, 1, status)"],
  ["Texture2D<float>", "SampleCmp(C, p.xy, p.z)"],
])("the derivatives of %s.%s are taken before a choice that varies", (type, call) => {
  const work = workIn(optimizedIr(choice(type, call)));
  expect(work.slice(0, work.indexOf("Switch"))).toEqual(expect.arrayContaining(["DPdx", "DPdy"]));
  expect(work.join()).not.toContain("Implicit");
});

test("a bias scales the gradients", () => {
  expect(optimizedIr(choice("Texture2D", "SampleBias(S, p.xy, 3)")).match(/FMul %\d+, \(8, 8\)/g)).toHaveLength(2);
});

test("a uniform choice keeps its implicit derivatives", () => {
  expect(workIn(optimizedIr(choice("Texture2D", "Sample(S, p.xy)", "U > 2")))).toContain("ImageSampleImplicitLod");
});

test("what cannot be given gradients is done for every choice", () => {
  expect(workIn(optimizedIr(choice("Texture2D", "CalculateLevelOfDetail(S, p.xy)")))).not.toContain("Switch");
  expect(compileOk(choice("Texture2D<float>", "SampleCmp(C, p.xy, p.z)"), { emit: "wgsl" }).wgsl).not.toContain(
    "switch",
  );
});
