import { expect } from "vitest";
import { gpuTest, runCompute } from "./run.js";

/**
 * Runs `body` with and without optimization, and compares what it passes to `put` with `expected`.
 * `n(x)` is the int `x`, hidden from constant folding.
 */
export function testValues(name, { declarations = "", body, buffers = {}, options = {} }, expected) {
  const source = `
    RWStructuredBuffer<float> Out;
    StructuredBuffer<int> Zero;
    static uint count;
    int n(int x) { return x + Zero[0]; }
    void put(float x) { Out[count++] = x + Zero[0]; }
    void put(float2 v) { put(v.x); put(v.y); }
    void put(float3 v) { put(v.xy); put(v.z); }
    void put(float4 v) { put(v.xy); put(v.zw); }
    ${declarations}
    [numthreads(1, 1, 1)] void main() { ${body} }`;
  gpuTest(name, () => {
    for (const optimization of ["legal", "speed"]) {
      const data = { Out: new Float32Array(expected.length), Zero: new Int32Array(1), ...structuredClone(buffers) };
      expect(runCompute(source, data, { ...options, optimization }).Out, optimization).toEqual(expected);
    }
  });
}
