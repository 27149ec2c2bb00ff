// What legalization reports: HLSL that is well typed, but that Vulkan cannot express.
import { error, warning } from "../base/diagnostics.js";

export const unassignedResource = error(
  "unassigned-resource",
  () => "this uses a resource variable that is never assigned",
);
export const unassignedBuffer = warning(
  "unassigned-buffer",
  () => "this reads a buffer variable that is never assigned",
);
export const unresolvedResource = error("unresolved-resource", () => "cannot tell which global resource is used here");
export const loadedRayQuery = error(
  "loaded-ray-query",
  () => "a 'RayQuery' cannot be copied as part of a struct or array, or chosen at run time",
);
export const missingCounter = error("missing-counter", () => "cannot tell which counter belongs to this buffer");
export const offsetRange = error("offset-range", () => "each component of a texel offset must be from -8 to 7");
export const gatherOffsetRange = error(
  "gather-offset-range",
  () => "each component of a gather's offset must be from -32 to 31",
);
export const variableOffset = error(
  "variable-offset",
  () => "this texel offset must be a constant; only the Gather methods take one that varies",
);
export const interpolatedValue = error(
  "interpolated-value",
  () => "only an unchanged input of the pixel shader can be evaluated at another position",
);
