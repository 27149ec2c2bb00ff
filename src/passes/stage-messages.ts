// What a stage cannot do, where that shows only after optimization.
import { error } from "../base/diagnostics.js";
import type { Stage } from "../base/stage.js";

export const discardStage = error("discard-stage", (stage: Stage) => `${stage} shaders have no pixel to discard`);
export const derivativeStage = error("derivative-stage", (stage: Stage) => `${stage} shaders have no derivatives`);
export const meshOutputRead = error(
  "mesh-output-read",
  () => "the outputs of a mesh shader can be written, but not read",
);
export const meshCounts = error(
  "mesh-counts",
  () => "a count is larger than the mesh shader's array of vertices or of primitives",
);
export const derivativeGroups = error(
  "derivative-groups",
  () => "derivatives need [numthreads] with an even x and y, or with a multiple of 4 threads",
);
