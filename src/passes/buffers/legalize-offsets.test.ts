import { expect, test } from "vitest";
import { disassemble, gpuTest, runCompute } from "../../../test/support/index.js";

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
  expect(disassemble(source, GLSLANG)).toMatch(/"a"[\s\S]*"a_1"[\s\S]*"after"/);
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
  const { Items, Out } = runCompute(source, { Items: new Int32Array(10), Out: new Float32Array(1) });
  expect(Items).toEqual([-5, 0, 0, 0, 0, 0, 0, 0, -1, -2]);
  expect(Out).toEqual([2]);
});

gpuTest("16- and 64-bit members keep their places", () => {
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

gpuTest("a vector in a nested struct may cross 16 bytes", () => {
  const source = compute(
    "struct Inner { float w; float2 uv; }; struct S { float2 at; Inner inner; }; RWStructuredBuffer<S> Items;",
    "Items[0].inner.uv = Items[0].at + 10;",
  );
  const buffers = { Items: counting(6), Out: new Float32Array(1) };
  expect(runCompute(source, buffers, { dialect: "dxc" }).Items).toEqual([0, 1, 2, 10, 11, 5]);
});

test("what an address points to is split too", () => {
  const source = compute(
    "struct S; typedef vk::BufferPointer<S> P; struct S { float a; float3 u, v; P next; }; uint64_t at;",
    "P p = P(at); p.Get().u = p.Get().next.Get().v; Out[0] = vk::RawBufferLoad<S>(at).v[i];",
  );
  expect(disassemble(source)).toMatch(/Offset 4\n.*Offset 16\n.*Offset 32\n/);
});

gpuTest("an array of words is the last resort", () => {
  const source = compute("cbuffer C { float first; double4 d[2]; };", "Out[0] = d[i + 1].y;");
  expect(disassemble(source)).toContain('"words"');
  const C = Float64Array.from({ length: 10 }, (_, i) => i);
  expect(runCompute(source, { C, Out: new Float32Array(1) }).Out).toEqual([7]);
});
