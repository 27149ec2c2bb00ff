import { expect, test } from "vitest";
import { disassemble, errorsOf, gpuTest, pinMessages, runCompute } from "../../../test/support/index.js";
import * as messages from "./messages.js";

const pixel = (body) => `float4 main(float4 v : V) : SV_Target { ${body} }`;
const VULKAN_1_2 = { target: "vulkan1.2" };

pinMessages(messages, {
  misplacedAttributeAtVertex: [
    pixel("return GetAttributeAtVertex(v * 2, 0);"),
    "'GetAttributeAtVertex' needs a 'nointerpolation' input of the pixel shader, passed on unchanged",
  ],
  interpolatedWidth: [
    "float4 main(half h : H) : SV_Target { return EvaluateAttributeCentroid(h); }",
    "'EvaluateAttributeCentroid' cannot take a 'float16_t': Vulkan interpolates 32-bit floats only",
    { rules: { language: { native16BitTypes: true } } },
  ],
  secondPayload: [
    `struct A { float a; }; struct B { int b; };
    [shader("intersection")] void main() { ReportHit(1, 0, (A)0); ReportHit(1, 0, (B)0); }`,
    "a shader can hand on only one type of hit attributes",
    VULKAN_1_2,
  ],
});

test.each([
  ["clip(v); return v;", /OpAny[\s\S]*Op(Kill|Demote)/],
  ["clip((float2x2)v); return v;", /OpLogicalOr/],
  ["return (float4)ddx_fine((float2x2)v);", /OpDPdxFine[\s\S]*OpDPdxFine/],
  ["return EvaluateAttributeCentroid(v);", /InterpolateAtCentroid/],
  ["return EvaluateAttributeAtSample(v.zw, 1).xyxy;", /InterpolateAtSample/],
  ["return EvaluateAttributeSnapped(v, int2(8, 1));", /OpConstant \S+ -0\.5[\s\S]*InterpolateAtOffset/],
  ["return IsHelperLane();", /OpIsHelperInvocationEXT/],
  ['printf("%f %d", v.x, true); return v;', /OpString "%f %d"/],
  ["return vk::ReadClock(vk::SubgroupScope);", /OpReadClockKHR/],
])("a pixel shader with %s", (body, pattern) => {
  expect(disassemble(pixel(body))).toMatch(pattern);
});

test("derivatives of 16-bit floats are taken in 32 bits", () => {
  const rules = { language: { native16BitTypes: true } };
  expect(disassemble(pixel("return ddx((half4)v);"), { rules })).toMatch(/OpDPdx[^\n]*\n[^\n]*OpFConvert/);
});

test.each(["GroupMemoryBarrierWithGroupSync()", "RayTMin()", "IgnoreHit()", "SetMeshOutputCounts(1, 1)"])(
  "a vertex shader cannot call %s",
  (call) => {
    const [error] = errorsOf(`float4 main(float4 v : V) : SV_Position { ${call}; return v; }`, { stage: "vertex" });
    expect(error.message).toContain(call.slice(0, call.indexOf("(")));
  },
);

gpuTest("atomics change shared memory and buffers, and give the old value", () => {
  const source = `
    RWStructuredBuffer<int> Signed; RWStructuredBuffer<uint> Unsigned; RWStructuredBuffer<uint64_t> Wide;
    RWStructuredBuffer<float> Real; groupshared uint total;
    [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
      if (id == 0) total = 0;
      GroupMemoryBarrierWithGroupSync();
      InterlockedAdd(total, id + 1);
      InterlockedMin(Signed[0], -(int)id); InterlockedMax(Unsigned[0], -(int)id);
      InterlockedOr(Unsigned[1], 1 << id); InterlockedAnd(Unsigned[2], ~(1 << id)); InterlockedXor(Unsigned[3], id + 1);
      InterlockedAdd(Wide[0], 0x80000000);
      Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
      if (id > 0) return;
      InterlockedExchange(Signed[1], total, Real[0]);
      InterlockedCompareExchange(Signed[2], 7, 8, Signed[3]);
      InterlockedCompareStore(Signed[2], 7, 9);
      InterlockedExchange(Real[1], 2.5, Real[2]);
    }`;
  const buffers = {
    Signed: new Int32Array([0, -6, 7, 0]),
    Unsigned: new Uint32Array([0, 0, 255, 0]),
    Wide: new BigUint64Array(1),
    Real: new Float32Array([0, 1.5, 0]),
  };
  expect(runCompute(source, buffers)).toEqual({
    Signed: [-3, 10, 8, 7],
    Unsigned: [0xffffffff, 15, 240, 4],
    Wide: [0x200000000n],
    Real: [-6, 2.5, 1.5],
  });
});

const WAVE_CASES = [
  ["WaveActiveSum(id + 1)", [10, 10, 10, 10]],
  ["WaveActiveProduct(float2x2(1, 1, 1, id + 1))._22", [24, 24, 24, 24]],
  ["WaveActiveMin(1 - (int)id) + WaveActiveMax(id)", [1, 1, 1, 1]],
  ["WaveActiveBitOr(1 << id) * 16 + WaveActiveBitXor(id + 1) + WaveActiveBitAnd(id | 8)", [252, 252, 252, 252]],
  ["WavePrefixSum(id + 1)", [0, 1, 3, 6]],
  ["WavePrefixProduct(id + 2)", [1, 2, 6, 24]],
  ["WavePrefixCountBits(id != 1) + 10 * WaveActiveCountBits(id > 1)", [20, 21, 21, 22]],
  ["WaveMultiPrefixCountBits(true, uint4(id & 1 ? 10 : 5, 0, 0, 0))", [0, 0, 1, 1]],
  ["dot(WaveActiveAllEqual(uint2(id, 3)), int2(1, 2))", [2, 2, 2, 2]],
  ["WaveActiveBallot(id & 1).x + WaveIsFirstLane()", [11, 10, 10, 10]],
  ["WaveReadLaneAt(id * 10, 3 - id) + WaveReadLaneFirst(id + 1)", [31, 21, 11, 1]],
  ["QuadReadAcrossX(id) * 100 + QuadReadAcrossY(id) * 10 + QuadReadAcrossDiagonal(id)", [123, 32, 301, 210]],
  ["QuadReadLaneAt(float2(id, 0), Lane[0]).x", [2, 2, 2, 2]],
  ["QuadAny(id == 2) * 2 + QuadAll(id == 2)", [2, 2, 2, 2]],
];

gpuTest("wave and quad operations", () => {
  const stores = WAVE_CASES.map(([code], i) => `Out[${i * 4} + id] = ${code};`).join("\n");
  const source = `RWStructuredBuffer<int> Out; StructuredBuffer<uint> Lane;
    [numthreads(4, 1, 1)] void main() { uint id = WaveGetLaneIndex(); ${stores} }`;
  const buffers = { Out: new Int32Array(WAVE_CASES.length * 4), Lane: new Uint32Array([2]) };
  const options = { target: "vulkan1.1", extensions: [], rules: { intrinsics: { quadsArrangeThreads: false } } };
  expect(runCompute(source, buffers, options).Out).toEqual(WAVE_CASES.flatMap(([, values]) => values));
});

test("rays of one payload type share a variable", () => {
  const text = disassemble(
    `RaytracingAccelerationStructure scene; RWTexture2D<float4> image; struct Hit { float4 color; };
    [shader("raygeneration")] void main() {
      RayDesc ray = { (float3)DispatchRaysIndex(), 0, float3(0, 0, 1), 100 };
      Hit a = (Hit)0, b = (Hit)1;
      TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xff, 0, 1, 0, ray, a);
      TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, b);
      CallShader(0, b);
      image[DispatchRaysIndex().xy] = a.color + b.color;
    }`,
    VULKAN_1_2,
  );
  expect(text.match(/OpVariable \S+ (RayPayload|CallableData)KHR/g)).toHaveLength(2);
});

test("an intersection shader reports a hit, and transposes its transforms", () => {
  const text = disassemble(
    `struct Hit { float3 point; };
    [shader("intersection")] void main() {
      Hit hit = { mul(ObjectToWorld3x4(), float4(ObjectRayOrigin(), 1)) };
      ReportHit(RayTCurrent(), 0, hit);
    }`,
    VULKAN_1_2,
  );
  expect(text).toMatch(/HitAttributeKHR[\s\S]*OpStore[\s\S]*OpReportIntersectionKHR/);
});

test("the groupshared payload of DispatchMesh is not copied", () => {
  const text = disassemble(
    `struct Work { uint items[32]; }; groupshared Work work;
    void fill(uint id) { work.items[id] = id; }
    [numthreads(32, 1, 1)] void main(uint id : SV_GroupIndex) { fill(id); DispatchMesh(1, 1, 1, work); }`,
    { stage: "amplification", ...VULKAN_1_2 },
  );
  expect(text).toMatch(/OpControlBarrier[\s\S]*OpEmitMeshTasksEXT/);
  expect(text).not.toMatch(/OpVariable \S+ Workgroup/);
});
