import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { compileOk, findTool } from "../../test/support/index.js";
import { printAssembly } from "./assembly.js";

const SOURCE = `
  RWStructuredBuffer<float> Floats; RWStructuredBuffer<double> Doubles; RWStructuredBuffer<half> Halves;
  RWStructuredBuffer<int64_t> Longs; Texture2D Image; SamplerState Linear;
  [[vk::constant_id(1)]] const int Count = -3;
  [numthreads(1, 1, 1)] void main() {
    Floats[0] = 0.1; Floats[1] = asfloat(0x7f800000); Floats[2] = asfloat(1); Floats[3] = asfloat(0x80000000);
    Doubles[0] = 1e300L; Halves[0] = 0.333; Halves[1] = asfloat16(uint16_t(3));
    switch (Longs[0]) { case -1: Longs[1] = Count; break; default: Floats[4] = WaveActiveSum(Floats[5]); }
    Floats[6] = sin(Image.SampleLevel(Linear, 0, 0, int2(1, 1)).x);
    printf("a \\"quoted\\" é %f", Floats[6]);
  }`;
const OPTIONS = { target: "vulkan1.1", rules: { language: { native16BitTypes: true } } };

test("names and constants are readable", () => {
  const text = printAssembly(compileOk(SOURCE, OPTIONS).spirv);
  expect(text).toContain("%float_0_1 = OpConstant %float 0.1\n");
  expect(text).toContain("%Count = OpSpecConstant %int -3\n");
  expect(text).toMatch(/OpImageSampleExplicitLod %v4float %\w+ %\w+ Lod\|ConstOffset /);
});

const assembler = findTool("spirv-as");

test.skipIf(!assembler).each([{}, { lines: true, source: true }, { lines: true, source: true, nonSemantic: true }])(
  "spirv-as gives the same module back, with the debug information %o",
  (debug) => {
    const { spirv } = compileOk(SOURCE, { ...OPTIONS, debug });
    const flags = ["--target-env", "vulkan1.1", "--preserve-numeric-ids", "-o", "-", "-"];
    const { stdout, stderr } = spawnSync(assembler, flags, { input: printAssembly(spirv) });
    expect(stderr.toString()).toBe("");
    const again = new Uint32Array(new Uint8Array(stdout).buffer);
    const body = (words) => printAssembly(words).replace(/^;.*\n/gm, "");
    expect(body(again)).toBe(body(spirv));
  },
);
