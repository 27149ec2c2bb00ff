import { error, warning } from "../base/diagnostics.js";

export const unsupported = error("not-in-webgpu", (feature: string) => `WebGPU has no ${feature}`);
export const noPosition = warning(
  "no-position",
  () => "without an 'SV_Position' output, a vertex shader draws nothing in WebGPU",
);
export const ignored = warning("ignored-in-webgpu", (feature: string) => `WebGPU has no ${feature}, so it is ignored`);
export const needsCount = error(
  "resource-count",
  (name: string, count: number) =>
    `WebGPU cannot index ${count === 0 ? "an unbounded array of" : count} resources at run time; give '${name}' a 'count' in its resource options`,
);
export const badResourceOption = error(
  "resource-option",
  (name: string, option: string, reason: string) => `cannot set '${option}' of '${name}': ${reason}`,
);
export const unknownResource = warning(
  "unknown-resource",
  (name: string) => `there are options for '${name}', but no such resource`,
);
