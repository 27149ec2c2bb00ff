import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { Folder } from "../../../test/support/folder.js";
import { disassemble, findTool } from "../../../test/support/index.js";

const SHADER = `#include "scale.h"
Texture2D image : register(t1);
SamplerState smooth : register(s2);
RWTexture2D<float4> canvas : register(u3);
RWStructuredBuffer<float4> list : register(u4, space1);
cbuffer Settings : register(b5) { float a; float3 b; float2 c; float4x4 m; };
float4 paint(float2 uv : UV, nointerpolation int2 at : AT) : SV_Target {
  canvas[at] = list[at.x];
  return mul(m, image.Sample(smooth, uv * c)) * SCALE + float4(b, a);
}`;

/** The version, and the decorations that a host depends on, by name. */
function hostView(words) {
  const text = disassemble(words);
  const names = new Map(
    [...text.matchAll(/OpName (\S+) "(image|smooth|canvas|list)"/g)].map((match) => [match[1], match[2]]),
  );
  const slots = [
    ...text.matchAll(/Op(?:Member)?Decorate (\S+) (?:\d+ )?((?:Binding|DescriptorSet|Location|Offset) \d+)/g),
  ];
  return [words[1], ...slots.map(([, id, slot]) => `${names.get(id) ?? ""} ${slot}`).sort()];
}

test
  .skipIf(!findTool("glslc"))
  .each([
    "",
    "-fhlsl-iomap -fhlsl-offsets -fauto-bind-uniforms",
    "-ftexture-binding-base 10 -fsampler-binding-base frag 20 -fubo-binding-base 30 -fuav-binding-base 40 -fimage-binding-base 50",
    "-fhlsl-iomap -ftexture-binding-base 10 -fuav-binding-base 40 -fcbuffer-binding-base vert 30",
    "-fresource-set-binding frag t1 2 7 s2 2 8",
    "--target-env=vulkan1.2 -O0",
    "--target-env=vulkan1.2 --target-spv=spv1.4",
  ])("'%s' gives glslc's interface and depfile", async (flags) => {
  const folder = new Folder({ "s.hlsl": SHADER, "inc/scale.h": "#define SCALE 2\n" });
  const line = `-x hlsl -fshader-stage=fragment -fentry-point=paint -I inc ${flags} s.hlsl -c -MD -o out.spv`;
  const results = () => [hostView(folder.words("out.spv")), folder.text("out.spv.d")];
  expect(spawnSync(findTool("glslc"), line.split(/ +/), { cwd: folder.path }).status).toBe(0);
  const expected = results();
  expect((await folder.run(line)).status).toBe(0);
  expect(results()).toEqual(expected);
});
