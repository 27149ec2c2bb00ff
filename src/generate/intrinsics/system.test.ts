import { expect } from "vitest";
import { gpuTest, pinMessages, runCompute } from "../../../test/support/index.js";
import * as messages from "./messages.js";

const bumping = (body) => `
  RWStructuredBuffer<uint> Counts;
  void bump(inout uint count) { InterlockedAdd(count, 2); }
  [numthreads(8, 1, 1)] void main() { ${body} }`;

pinMessages(messages, {
  privateAtomic: [
    bumping("uint own = 0; bump(own);"),
    "this atomic operation needs its argument to be groupshared or in a buffer",
  ],
  noQuads: [
    "Texture2D t; SamplerState s; RWBuffer<float4> b; [numthreads(3, 1, 1)] void main() { b[0] = t.Sample(s, 0); }",
    "this samples level 0: derivatives need [numthreads] to be a multiple of 4 threads",
  ],
  matrixAtomic: [
    "RWStructuredBuffer<int2x2> m; [numthreads(1, 1, 1)] void main() { InterlockedAdd(m[0][0][1], 1); }",
    "this atomic operation needs its matrix to be 'row_major'",
  ],
});

gpuTest("an atomic reaches memory through an inout parameter", () => {
  expect(runCompute(bumping("bump(Counts[1]);"), { Counts: new Uint32Array(2) }).Counts).toEqual([0, 16]);
});

gpuTest("a buffer's float is compared by its bits", () => {
  const source = `RWStructuredBuffer<float> f;
    [numthreads(1, 1, 1)] void main() {
      InterlockedCompareStoreFloatBitwise(f[0], 0.0, 5.0);
      InterlockedCompareExchangeFloatBitwise(f[1], 1.5, 6.0, f[2]);
    }`;
  expect(runCompute(source, { f: new Float32Array([-0, 1.5, 0]) }).f).toEqual([-0, 6, 1.5]);
});

gpuTest("min and max pass over NaN in both dialects", () => {
  const source = `RWStructuredBuffer<float> f;
    [numthreads(1, 1, 1)] void main() { f[1] = max(f[1], f[0]); f[2] = min(f[2], f[0]); }`;
  for (const dialect of ["dxc", "glslang"]) {
    expect(runCompute(source, { f: new Float32Array([Number.NaN, 2, 3]) }, { dialect }).f.slice(1)).toEqual([2, 3]);
  }
});
