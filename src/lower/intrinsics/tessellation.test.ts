import { expect, test } from "vitest";
import { stageOf } from "../../../test/support/stages.js";

const hull = (partitioning, call) => `
  struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
  Factors factors() {
    float4 edges = 0; float2 inside = 0, unrounded;
    ${call};
    Factors result = { edges, inside };
    return result;
  }
  [domain("quad")] [partitioning("${partitioning}")] [outputtopology("triangle_cw")]
  [outputcontrolpoints(1)] [patchconstantfunc("factors")] void main() {}`;

const quad = (name) => `Process${name}(float4(0.5, 2.5, 5, 100), 0.5, edges, inside, unrounded)`;

test.each([
  ["integer", quad("QuadTessFactorsAvg"), [1, 3, 5, 64, 10, 10]],
  ["pow2", quad("QuadTessFactorsMax"), [1, 4, 8, 64, 32, 32]],
  ["fractional_even", quad("QuadTessFactorsMin"), [2, 2.5, 5, 64, 2, 2]],
  ["fractional_odd", quad("2DQuadTessFactorsMax"), [1, 2.5, 5, 63, 31.5, 2.5]],
  ["integer", "ProcessTriTessFactorsAvg(float3(2, 4, 9), 0.5, edges.xyz, inside.x, inside.y)", [2, 4, 9, 0, 3, 2.5]],
  ["fractional_odd", "ProcessIsolineTessFactors(2.5, 2.5, inside.x, inside.y)", [0, 0, 0, 0, 2.5, 3]],
])("%s partitioning: %s", (partitioning, call, factors) => {
  expect(stageOf(hull(partitioning, call), { stage: "hull" }).constantsStored.flat()).toEqual(factors);
});
