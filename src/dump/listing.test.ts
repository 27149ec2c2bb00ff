import { expect, test } from "vitest";
import { compileOk } from "../../test/support/index.js";
import { printListing } from "./listing.js";

const listing = (source) =>
  printListing(compileOk(source, { stage: "pixel", dialect: "glslang", optimization: "raw" }).spirv);

test("ids carry their names, and constructs indent their blocks", () => {
  const text = listing("void main(int n : N) { [branch] switch (n) { case 4: n = 1; break; default: discard; } }");
  expect(text).toContain(`
              12:      6(int) Load 9(n)
                              SelectionMerge 15 DontFlatten 
                              Switch 12 14 
                                     case 4: 13
              14:               Label
                                Kill
              13:               Label
                                Store 9(n) 16
                                Branch 15
              15:             Label
`);
});

test("image types and operands are spelt out", () => {
  const text = listing(`Texture2DArray t; SamplerState s;
    float4 main() : SV_Target { return t.SampleLevel(s, 0, 1, int2(1, 2)); }`);
  expect(text).toMatch(/TypeImage 6\(float\) 2D array sampled format:Unknown\n/);
  expect(text).toMatch(/7\(fvec4\) ImageSampleExplicitLod \d+ \d+ Lod ConstOffset \d+ \d+\n/);
});
