import { expect, test } from "vitest";
import { analyze } from "../../api/index.js";

const OBJECTS = `Texture1D Texture2D Texture2DArray<uint2> Texture3D TextureCube TextureCubeArray Texture2DMS<float4>
  Texture2DMSArray<float4> RWTexture2D<float> Buffer<float4> RWBuffer<uint> SubpassInput SubpassInputMS
  RWStructuredBuffer<float3> AppendStructuredBuffer<int> ConsumeStructuredBuffer<int> RWByteAddressBuffer RayQuery<0>
  TriangleStream<Vertex> vk::BufferPointer<Vertex>`.split(/\s+/);

/** Vulkan has nothing for these. */
const REFUSED = /^Gather(Raw|Cmp(Green|Blue|Alpha))$/;

test.each(OBJECTS)("each method of %s can be called as its signatures say", (type) => {
  const head = `struct Vertex { float x; }; ${type.match(/Query|Stream|Pointer/) ? "static" : ""} ${type} object;\n`;
  const at = (text) => [analyze(head + text), head.length + text.length];
  const [analysis, offset] = at("void f() { object.");
  const methods = analysis
    .complete(offset)
    .items.filter(({ kind, label }) => kind === "method" && !REFUSED.test(label));
  expect(methods.length).toBeGreaterThan(0);
  for (const { label: name, documentation } of methods) {
    expect(documentation, name).toBeTruthy();
    const [call, inside] = at(`void f() { object.${name}(`);
    for (const { label, parameters } of call.signatureHelp(inside).signatures) {
      const all = parameters.map(({ start, end }) => label.slice(start, end));
      for (const given of [all, all.filter((each) => each[0] !== "[")]) {
        const declared = given.map((each, i) => `${each.replace(/^\[|\w+\]?$/g, "")} p${i}`);
        const expression = `object.${name}(${given.map((_, i) => `p${i}`)})`;
        const source = `${head}${label.split(" ")[0]} f(${declared}) { return ${expression}; }`;
        expect(analyze(source, { bodiesIn: ["shader.hlsl"], dialect: "dxc" }).diagnostics, source).toEqual([]);
      }
    }
  }
});
