import { error, warning } from "../base/diagnostics.js";

export const unsupported = error("not-in-webgpu", (feature: string) => `WebGPU has no ${feature}`);
export const divergentBarrier = error(
  "divergent-barrier",
  () => "in WebGPU every thread of the group must reach this barrier",
);
export const noPosition = error("no-position", () => "in WebGPU a vertex shader must have an 'SV_Position' output");
export const ignored = warning("ignored-in-webgpu", (feature: string) => `WebGPU has no ${feature}, so it is ignored`);
