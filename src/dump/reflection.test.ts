import { expect, test } from "vitest";
import { compileOk } from "../../test/support/index.js";

test("-q lists what live code uses, in order of use", () => {
  const source = `
    struct Light { float3 color; float range; };
    cbuffer Scene : register(b3) { float unused; Light lights[2]; float4 weights[5]; int pick; };
    Texture2D<uint> Ids : register(t1);
    float4 main() : SV_Target { return weights[2] + lights[pick].range + Ids.Load(0); }`;
  const { uniforms } = compileOk(source, { dialect: "glslang", dumps: { uniforms: true } });
  expect(uniforms.split("\n").filter(Boolean)).toEqual([
    "Uniform reflection:",
    "weights: offset 48, type 8b52, size 3, index 0, binding -1, stages 16, arrayStride 16, topLevelArrayStride 16",
    "lights[0].range: offset 28, type 1406, size 1, index 0, binding -1, stages 16, topLevelArrayStride 16",
    "lights[1].range: offset 44, type 1406, size 1, index 0, binding -1, stages 16, topLevelArrayStride 16",
    "pick: offset 128, type 1404, size 1, index 0, binding -1, stages 16",
    "Ids: offset -1, type 8dd2, size 1, index -1, binding 1, stages 16",
    "Uniform block reflection:",
    "Scene: offset -1, type ffffffff, size 132, index 0, binding 3, stages 16, numMembers 7",
    "Buffer variable reflection:",
    "Buffer block reflection:",
    "Pipeline input reflection:",
    "Pipeline output reflection:",
    "@entryPointOutput: offset 0, type 8b52, size 1, index 0, binding -1, stages 16",
  ]);
});

test("-q follows the order of the functions, counts a last struct whole, and ends with the workgroup size", () => {
  const source = `
    struct Range { float low; };
    cbuffer Job { float scale; Range range; };
    RWBuffer<float> Out;
    float floorOf() { return range.low; }
    [numthreads(8, 1, 2)] void main() { Out[0] = scale * floorOf(); }`;
  const { uniforms } = compileOk(source, { dialect: "glslang", dumps: { uniforms: true } });
  expect(uniforms).toMatch(/range\.low: .*scale: .*Job: offset -1, type ffffffff, size 32,/s);
  expect(uniforms).toMatch(/\nLocal size X: 8\nLocal size Z: 2\n\n$/);
});
