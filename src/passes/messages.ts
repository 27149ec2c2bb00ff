// What legalization reports: HLSL that is well typed, but that Vulkan cannot express.
import { error, warning } from "../base/diagnostics.js";

export const messages = {
  unassignedResource: error("unassigned-resource", () => "this uses a resource variable that is never assigned"),
  unassignedBuffer: warning("unassigned-buffer", () => "this reads a buffer variable that is never assigned"),
  unresolvedResource: error("unresolved-resource", () => "cannot tell which global resource is used here"),
  loadedRayQuery: error(
    "loaded-ray-query",
    () => "a 'RayQuery' cannot be copied as part of a struct or array, or chosen at run time",
  ),
  missingCounter: error("missing-counter", () => "cannot tell which counter belongs to this buffer"),
  variableOffset: error(
    "variable-offset",
    () => "this texel offset must be a constant; only the Gather methods take one that varies",
  ),
  interpolatedValue: error(
    "interpolated-value",
    () => "only an unchanged input of the pixel shader can be evaluated at another position",
  ),
};
