// Runs snippets that print numbers, under each dialect, on lavapipe.
import { describe, expect } from "vitest";
import { compileOk, gpuTest, runCompute } from "../support/index.js";

const SIZE = 64;

/** `zero` is 0, which the compiler cannot know. */
const shaderOf = (globals, body) => `
  RWStructuredBuffer<float> printed;
  StructuredBuffer<int> ints;
  static int printedCount;
  static int zero = ints[0];
  void print(float x) { printed[++printedCount] = x; printed[0] = printedCount; }
  void print(float2 v) { print(v.x); print(v.y); }
  void print(float3 v) { print(v.xy); print(v.z); }
  void print(float4 v) { print(v.xyz); print(v.w); }
  ${globals}
  [numthreads(1, 1, 1)] void main() { ${body} }`;

function printedBy(source, dialect) {
  const { resources } = compileOk(source, { dialect, stage: "compute" }).reflection;
  const counting = (name) => (/^ints/i.test(name) ? Int32Array : Float32Array).from({ length: SIZE }, (_, i) => i);
  const buffers = Object.fromEntries(resources.filter(({ used }) => used).map(({ name }) => [name, counting(name)]));
  const [count, ...values] = runCompute(source, buffers, { dialect }).printed;
  return values.slice(0, count).join(" ");
}

/**
 * Each case is `[globals?, body, what it prints]`. Every buffer holds 0, 1, 2 and so on: as integers if its name
 * starts with `ints`, else as floats.
 */
export function describePrinting(title, cases, dialects = ["dxc", "glslang"]) {
  describe.each(dialects)(`${title} (%s)`, (dialect) => {
    for (const [name, parts] of Object.entries(cases)) {
      const [globals, body, expected] = parts.length === 3 ? parts : ["", ...parts];
      gpuTest(name, () => expect(printedBy(shaderOf(globals, body), dialect)).toBe(expected));
    }
  });
}
