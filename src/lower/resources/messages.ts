// What lowering can find wrong with resources.
import { error } from "../../base/diagnostics.js";

export const incompleteAccess = error(
  "incomplete-resource-access",
  (name: string) => `'${name}' needs a subscript, or a resource type to convert to`,
);
export const copiedRayQuery = error(
  "copied-ray-query",
  () => "a 'RayQuery' can only be returned from one local, or copied to a new local if neither is assigned again",
);
export const unknownFormat = error("unknown-image-format", (name: string) => `unknown image format '${name}'`);
export const unsuitableFormat = error(
  "unsuitable-image-format",
  (format: string, element: string) => `the image format '${format}' cannot hold '${element}'`,
);
export const unsizedStructArray = error(
  "unsized-resource-structs",
  (name: string) => `'${name}' holds structs of resources, so it needs a size`,
);
export const untypedSampler = error(
  "untyped-sampler",
  () => "a sampler for 'tex2D' and its kin must be a global, or be used in no other way",
);
export const indirectAtomic = error("indirect-atomic", () => "this atomic operation needs its buffer to be a global");
