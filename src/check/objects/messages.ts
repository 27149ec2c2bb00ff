// The diagnostics of object types and their methods.
import { error } from "../../base/diagnostics.js";

export const badElement = error(
  "bad-element-type",
  (object: string, element: string, rule: string) => `'${object}' cannot hold '${element}': ${rule}`,
);
export const unknownMethod = error(
  "unknown-method",
  (type: string, name: string) => `'${type}' has no method '${name}'`,
);
export const argumentCount = error(
  "method-argument-count",
  (name: string, wanted: string, given: number) =>
    `'${name}' takes ${wanted} ${wanted === "1" ? "argument" : "arguments"} here, not ${given}`,
);
export const badArgument = error(
  "bad-method-argument",
  (name: string, wanted: string, given: string) => `'${name}' needs ${wanted}, not '${given}'`,
);
