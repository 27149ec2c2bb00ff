import { describe, expect, test } from "vitest";
import { compileOk, disassemble, gpuTest, runCompute } from "../../test/support/index.js";

describe("the Vulkan memory model", () => {
  const options = { dialect: "dxc", target: "vulkan1.3", vulkanMemoryModel: true };

  test("each access says who must see it", () => {
    const text = disassemble(
      `globallycoherent RWStructuredBuffer<uint> coherent;
       RWStructuredBuffer<uint> plain;
       globallycoherent RWTexture2D<float> image;
       groupshared uint cells[4];
       [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
         cells[i] = plain[i];
         AllMemoryBarrierWithGroupSync();
         coherent[i] = cells[3 - i];
         image[i.xx] += 1;
         InterlockedAdd(plain[0], 1);
       }`,
      options,
    );
    expect(text).not.toContain("Coherent");
    expect(text.match(/(?<=%\w+ )(Make|NonPrivate).*|OpControlBarrier.*/g)).toEqual([
      "NonPrivatePointer",
      "MakePointerAvailable|NonPrivatePointer %uint_2",
      "OpControlBarrier %uint_2 %uint_5 %uint_26952",
      "MakePointerVisible|NonPrivatePointer %uint_2",
      "MakePointerAvailable|NonPrivatePointer %uint_5",
      "MakeTexelVisible|NonPrivateTexel %uint_5",
      "MakeTexelAvailable|NonPrivateTexel %uint_5",
    ]);
  });

  test("a built-in that changes is loaded as volatile", () => {
    const source = "float4 main(float x : X) : SV_Target { clip(x); return IsHelperLane(); }";
    expect(disassemble(source, options)).toMatch(/OpLoad %bool %\w+ Volatile/);
  });
});

describe("SPV_EXT_descriptor_heap", () => {
  const options = { dialect: "dxc", target: "vulkan1.3", descriptorHeaps: true };
  const source = (modifier) => `
    struct Tint { float4 colour; };
    [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
      RWStructuredBuffer<float4> buffer = ResourceDescriptorHeap[i];
      ConstantBuffer<Tint> tint = ResourceDescriptorHeap[3];
      Texture2D texture = ResourceDescriptorHeap[NonUniformResourceIndex(i + 1)];
      SamplerState sampler = SamplerDescriptorHeap[2];
      ${modifier} RWTexture2D<uint> counts = ResourceDescriptorHeap[4];
      uint count, stride;
      buffer.GetDimensions(count, stride);
      InterlockedAdd(counts[i.xx], count);
      buffer[counts[i.xx]] = texture.SampleLevel(sampler, 0, 0) * tint.colour;
    }`;

  test("the heaps have no bindings, and all resources have one stride", () => {
    const { spirv, reflection } = compileOk(source(""), options);
    const text = disassemble(spirv);
    expect(reflection.resources).toEqual([]);
    expect(text).not.toContain("Binding");
    expect(text.match(/OpUntypedVariableKHR/g)).toHaveLength(2);
    expect(new Set(text.match(/ArrayStrideIdEXT.*/g)).size).toBe(2);
  });

  test("debug information leaves the heaps out", () => {
    const debug = { lines: true, nonSemantic: true };
    expect(disassemble(source(""), { ...options, debug, optimization: "legal" })).not.toMatch(
      /DebugGlobalVariable.*Heap/,
    );
  });

  test("a coherent resource from a heap is coherent at each access", () => {
    expect(disassemble(source("globallycoherent"), options)).toContain("MakeTexelVisible");
  });
});

gpuTest("WaveMatch needs no extension, and compares bits", () => {
  const source = `
    [[vk::binding(0)]] RWStructuredBuffer<uint> b;
    [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) { b[i] = WaveMatch(float2(asfloat(b[i]), i < 3)).x; }`;
  const { b: result } = runCompute(source, { b: new Int32Array([-1, 5, -1, 5]) }, { target: "vulkan1.1" });
  expect([...result]).toEqual([5, 2, 5, 8]);
});

test.each([
  ["RAY_FLAG_FORCE_OMM_2_STATE", "RayTracingOpacityMicromap"],
  ["RAY_FLAG_SKIP_TRIANGLES", "RayTraversalPrimitiveCulling"],
])("%s brings its capability", (flag, capability) => {
  const source = `RaytracingAccelerationStructure scene;
    [numthreads(1, 1, 1)] void main() { RayQuery<${flag}> query; query.TraceRayInline(scene, 0, 1, (RayDesc)1); }`;
  expect(disassemble(source, { target: "vulkan1.3" })).toContain(`OpCapability ${capability}`);
});

gpuTest("a 64-bit atomic finds its buffer through parameters and choices", () => {
  const source = `
    [[vk::binding(0)]] RWByteAddressBuffer first;
    [[vk::binding(1)]] RWByteAddressBuffer second;
    void add(RWByteAddressBuffer to) { to.InterlockedAdd64(0, 0x80000000ull); }
    [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
      RWByteAddressBuffer chosen = first;
      if (i == 2) chosen = second;
      add(chosen);
    }`;
  const results = runCompute(source, { first: new Uint32Array(2), second: new Uint32Array(2) }, { dialect: "dxc" });
  expect(results).toEqual({ first: [2 ** 31, 1], second: [2 ** 31, 0] });
});
