import { expect } from "vitest";
import { gpuTest, runCompute } from "./run.js";

/**
 * A test that runs `body` and then compares each expression of `values` with its number, optimized and not.
 * `In[i]` is the int `i`, which no folding can know.
 */
export function valuesTest(name, { declarations = "", body = "", values, buffers: own = {}, ...options }) {
  const stores = Object.keys(values).map((expression, i) => `Out[${i}] = (float)(${expression});`);
  const source = `RWStructuredBuffer<float> Out; StructuredBuffer<int> In;
    ${declarations}
    [numthreads(1, 1, 1)] void main() { ${body}\n${stores.join("\n")} }`;
  gpuTest(name, () => {
    for (const optimization of ["speed", "legal"]) {
      const buffers = { Out: new Float32Array(stores.length), In: Int32Array.from({ length: 16 }, (_, i) => i) };
      const { Out } = runCompute(
        source,
        { ...buffers, ...structuredClone(own) },
        { optimization, keepBindings: true, ...options },
      );
      expect(Object.fromEntries(Object.keys(values).map((expression, i) => [expression, Out[i]]))).toEqual(values);
    }
  });
}
