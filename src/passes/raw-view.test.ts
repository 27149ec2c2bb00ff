import { expect, test } from "vitest";
import { disassemble, gpuTest, pinMessages, runCompute } from "../../test/support/index.js";
import { messages } from "./raw-view.js";

const GLSLANG = { dialect: "glslang" };
const counting = (length) => Float32Array.from({ length }, (_, i) => i);
const compute = (declarations, body) =>
  `${declarations} RWStructuredBuffer<float> Out; [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { ${body} }`;

test("a buffer with legal offsets keeps its members", () => {
  const source = compute("cbuffer C { float2x2 m; float after; };", "Out[0] = after;");
  expect(disassemble(source, GLSLANG)).toContain('"after"');
});

gpuTest("a member in the last row of an array is read where Direct3D puts it", () => {
  const source = compute(
    "cbuffer C { float2 a[2]; float after; };",
    "Out[0] = after; Out[1] = a[i + 1].y; Out[2] = a[0][i + 1];",
  );
  expect(disassemble(source, GLSLANG)).not.toContain('"after"');
  expect(runCompute(source, { C: counting(8), Out: new Float32Array(3) }, GLSLANG).Out).toEqual([6, 5, 1]);
});

gpuTest("matrices keep their order", () => {
  const source = compute(
    "cbuffer C { row_major float2x3 r; float after; float2x3 c; };",
    "float2x3 whole = c; Out[0] = r[1][2]; Out[1] = after; Out[2] = c[i + 1][2]; Out[3] = whole[0][1];",
  );
  expect(runCompute(source, { C: counting(20), Out: new Float32Array(4) }, GLSLANG).Out).toEqual([6, 7, 17, 12]);
});

gpuTest("a long array is copied by a loop", () => {
  const source = compute(
    "cbuffer C { float a[100]; float after; };",
    "float b[100] = a; b[i] = after; Out[0] = b[i]; Out[1] = b[i + 99];",
  );
  expect(runCompute(source, { C: counting(400), Out: new Float32Array(2) }, GLSLANG).Out).toEqual([397, 396]);
});

gpuTest("a storage buffer is stored to, measured and changed atomically", () => {
  const source = compute(
    "struct S { int n; [[vk::offset(12)]] int2 v; }; RWStructuredBuffer<S> Items;",
    `uint count, stride; Items.GetDimensions(count, stride); Out[0] = count;
     Items[i + 1].v = int2(-1, -2); InterlockedMin(Items[0].n, -5);`,
  );
  const { Items, Out } = runCompute(source, { Items: new Int32Array(12), Out: new Float32Array(1) });
  expect(Items).toEqual([-5, 0, 0, 0, 0, 0, 0, 0, 0, -1, -2, 0]);
  expect(Out).toEqual([2]);
});

gpuTest("16- and 64-bit members are cut out of the words", () => {
  const source = compute(
    "struct S { half h[2]; [[vk::offset(12)]] int2 v; int16_t s[2]; double d; }; RWStructuredBuffer<S> Items;",
    `Items[0].h[i + 1] = 1.5; Items[0].s[1] = -3; Items[0].d = 0.25; DeviceMemoryBarrier();
     Out[0] = Items[i].h[1]; Out[1] = Items[i].s[1]; Out[2] = Items[i].d; Out[3] = Items[i].s[0];`,
  );
  const options = { rules: { language: { native16BitTypes: true } } };
  expect(runCompute(source, { Items: new Int16Array(16).fill(9), Out: new Float32Array(4) }, options).Out).toEqual([
    1.5, -3, 0.25, 9,
  ]);
});

pinMessages(messages, {
  unalignedPointee: [
    compute(
      "struct S { float a; [[vk::offset(12)]] float3 v; }; uint64_t at;",
      "Out[0] = vk::BufferPointer<S>(at).Get().v.x;",
    ),
    "Vulkan's layout rules forbid the offsets in what this points to; pass -fvk-use-scalar-layout",
  ],
  unalignedAtomic: [
    compute(
      "struct S { uint64_t n; [[vk::offset(12)]] int2 v; }; RWStructuredBuffer<S> Items;",
      "InterlockedAdd(Items[0].n, 1);",
    ),
    "the target cannot express this buffer's offsets, so its atomic operations must be on 32-bit integers",
  ],
});
