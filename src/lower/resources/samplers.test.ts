import { expect, test } from "vitest";
import { compileOk, disassemble } from "../../../test/support/index.js";

const FUNCTIONS = `float4 flat(sampler s) { return tex2D(s, 0.5); }
  float4 passed(sampler s) { sampler copy = s; return flat(copy); }
  float4 cube(samplerCUBE s) { return texCUBE(s, 1); }`;

const usedResources = (source) =>
  compileOk(source)
    .reflection.resources.filter(({ used }) => used)
    .map(({ name, kind }) => `${name} ${kind}`);

test("a plain sampler becomes a combined one through locals and parameters", () => {
  const source = `${FUNCTIONS} sampler a; sampler b;
    float4 main(uniform sampler c) : SV_Target { return passed(a) + cube(b) + tex3D(c, 1); }`;
  expect(usedResources(source)).toEqual(["a combinedImageSampler", "b combinedImageSampler", "c combinedImageSampler"]);
  expect(
    disassemble(source)
      .match(/(?<=OpTypeImage %float )\w+/g)
      .sort(),
  ).toEqual(["2D", "3D", "Cube"]);
});

test("a marked texture is read through its combined variable, in a function too", () => {
  const source = `[[vk::combinedImageSampler]] Texture2D t; [[vk::combinedImageSampler]] SamplerState s;
    float4 read(Texture2D image) { return image.Load(0); }
    float4 main() : SV_Target { return read(t); }`;
  expect(usedResources(source)).toEqual(["t combinedImageSampler"]);
});
