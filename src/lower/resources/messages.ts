// What lowering can find wrong with resources.
import { error } from "../../base/diagnostics.js";

export const messages = {
  incompleteAccess: error(
    "incomplete-resource-access",
    (name: string) => `'${name}' is not a value: it needs a subscript, or a resource type to convert to`,
  ),
  copiedRayQuery: error(
    "copied-ray-query",
    () => "a 'RayQuery' can only be returned from one local, or copied to a new local if neither is assigned again",
  ),
  unknownFormat: error("unknown-image-format", (name: string) => `unknown image format '${name}'`),
  unsuitableFormat: error(
    "unsuitable-image-format",
    (format: string, element: string) => `the image format '${format}' cannot hold '${element}'`,
  ),
  unsizedStructArray: error(
    "unsized-resource-structs",
    (name: string) => `'${name}' is an array of structs that hold resources, so it needs a size`,
  ),
  untypedSampler: error(
    "untyped-sampler",
    () => "a sampler that 'tex2D' or its kin read must be a global, or a variable that is used in no other way",
  ),
  indirectAtomic: error("indirect-atomic", () => "this atomic operation needs its buffer to be named as a global"),
};
