import { expect, test } from "vitest";
import { compilePipeline, printDeclarations } from "../api/index.js";
import { literal } from "./javascript.js";

test("a literal gives back its value, whatever the keys and strings", async () => {
  const json = String.raw`{"__proto__":{"a":1},"b":["</script>","{\"__proto__\":"],"c":{"d":1,"__proto__":2}}`;
  const module = await import(
    `data:text/javascript,${encodeURIComponent(`export default ${literal(JSON.parse(json))}`)}`
  );
  expect(JSON.stringify(module.default)).toBe(json);
});

test("a struct is renamed if TypeScript reserves its name", () => {
  const { pipeline } = compilePipeline(`struct keyof { float a; }; struct package { keyof k; };
    RWStructuredBuffer<package> all; [numthreads(1, 1, 1)] void main() { all[0].k.a = 1; }`);
  expect(printDeclarations([{ macros: [], pipeline }])).toContain("export interface package_2 {\n  k: keyof_2;");
});
