// The diagnostics of calls of built-in functions.
import { error } from "../../base/diagnostics.js";

export const unsupportedFunction = error(
  "unsupported-function",
  (name: string, why: string) => `'${name}' is not supported: ${why}`,
);
export const clockScope = error("clock-scope", () => "a clock belongs to vk::DeviceScope or vk::SubgroupScope");
export const atomicPlace = error(
  "atomic-place",
  (name: string) => `'${name}' needs a groupshared variable or an element of a writable resource`,
);
export const atomicType = error(
  "atomic-type",
  (name: string, type: string) => `'${name}' cannot change a value of type '${type}'`,
);
