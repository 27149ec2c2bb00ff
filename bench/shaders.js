// The benchmark's inputs: the examples, and generated shaders of the shapes that large real ones have.
import { readFileSync } from "node:fs";

const example = (name) => readFileSync(new URL(`../examples/${name}`, import.meta.url), "utf8");
const withHeader = (name) =>
  example(name).replace(/#include "(.*)"\n/, (_, header) => example(header).replace("#pragma once", ""));
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

/** `count` lighting functions, of which one in `usedEvery` is called. */
function library(count, usedEvery) {
  const definition = (i) => `
#define GAIN${i} ${(i % 7) + 1}.5
struct Layer${i} { float3 tint; float roughness; };
float3 shade${i}(Layer${i} layer, float3 normal, float2 uv) {
  float3 color = maps[${i % 4}].SampleLevel(smooth, uv * GAIN${i}, 0).rgb * layer.tint;
  for (int n = 0; n < count; ++n) {
    float facing = saturate(dot(normal, lights[n].xyz));
    if (facing > layer.roughness) color += pow(facing, GAIN${i}) * lights[n].w;
  }
  return lerp(color, normal * 0.5 + 0.5, layer.roughness);
}`;
  const use = (i) => `  { Layer${i} layer = { sum, uv.x }; sum += shade${i}(layer, normal, uv); }`;
  return `Texture2D maps[4] : register(t0);
SamplerState smooth : register(s4);
cbuffer Lights : register(b5) { float4 lights[8]; int count; };
${lines(count, definition)}
float4 main(float3 normal : NORMAL, float2 uv : UV) : SV_Target {
  float3 sum = 0.1;
${lines(count / usedEvery, (i) => use(i * usedEvery))}
  return float4(sum, 1);
}`;
}

export const SHADERS = [
  { name: "lit.vert", stage: "vert", source: withHeader("lit.vert.hlsl") },
  { name: "lit.frag", stage: "frag", source: withHeader("lit.frag.hlsl") },
  { name: "blur", stage: "comp", source: example("blur.hlsl").replace(/\[\[.*\]\] /, "") },
  { name: "large header", stage: "frag", source: library(800, 100) },
  { name: "large body", stage: "frag", source: library(200, 1) },
];
