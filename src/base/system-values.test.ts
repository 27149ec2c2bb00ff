// Each column of each row is tried in a shader.
import { expect, test } from "vitest";
import { compileOk } from "../../test/support/index.js";
import { compile } from "../api/index.js";
import { SCALARS } from "./scalar.js";
import { Stages, SYSTEM_VALUES } from "./system-values.js";

const USES = [
  [Stages.Vertex, "inputs", (value) => `float4 main(${value}) : SV_Position { return (float)v; }`],
  [Stages.Pixel, "inputs", (value) => `float4 main(${value}) : SV_Target { return (float)v; }`],
  [
    Stages.Compute,
    "inputs",
    (value) => `RWBuffer<float> b; [numthreads(2, 2, 2)] void main(${value}) { b[0] = (float)v; }`,
  ],
  [Stages.Pixel, "outputs", (value) => `float4 main(out ${value}) : SV_Target { v = 1; return 0; }`],
];

const cases = Object.entries(SYSTEM_VALUES).flatMap(([name, { meanings }]) =>
  meanings.flatMap((meaning) => {
    const use = USES.find(([stage, side]) => meaning[side] & stage);
    const type = SCALARS[meaning.scalar].name;
    const value = name.startsWith("SV_") ? `${type} v : ${name}` : `[[vk::builtin("${name}")]] ${type} v : V`;
    return use ? [[name, use[2](value), meaning]] : [];
  }),
);

test.each(cases)("%s is valid in SPIR-V, and is in WGSL what its row says", (_, source, { wgsl }) => {
  compileOk(source);
  const result = compile(source, { emit: "wgsl" });
  expect(result.ok).toBe(wgsl !== "refused");
  if (wgsl.name) expect(result.wgsl).toContain(`@builtin(${wgsl.name})`);
});
