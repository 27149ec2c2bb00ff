import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile } from "../index.js";

const SOURCE = "float4 main(float2 uv : UV) : SV_Target { return uv.xyxy; }";
const dist = (name) => new URL(`../../../dist/${name}.js`, import.meta.url);

test.each([
  ["spirv", "wgsl"],
  ["wgsl", "spirv"],
])("hlslang/%s writes what the whole library does, and refuses the rest", async (emit, other) => {
  const lean = await import(dist(emit).href);
  expect(lean.compile(SOURCE, { emit })).toEqual(compile(SOURCE, { emit }));
  for (const options of [{ emit: other }, { emit, dumps: { tree: true } }]) {
    expect(lean.compile(SOURCE, options).diagnostics.map(({ code }) => code)).toEqual(["missing-part"]);
  }
});

test.each(["workgroupUniformLoad", "Linker Objects"])("the command loads '%s' only with its parts", (text) => {
  expect(readFileSync(dist("parts"), "utf8").includes(text)).toBe(true);
  expect(readFileSync(dist("command"), "utf8").includes(text)).toBe(false);
});
