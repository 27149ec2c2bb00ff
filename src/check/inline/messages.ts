import { error } from "../../base/diagnostics.js";

export const badBuiltInVariable = error(
  "bad-built-in-variable",
  (attribute: string, wants: string) => `'${attribute}' needs ${wants}`,
);
export const badModeArguments = error(
  "bad-execution-mode",
  (name: string, wants: string) => `'${name}' takes an execution mode and then ${wants}`,
);
export const badStorageClass = error(
  "bad-storage-class",
  (name: string, reason: string) => `'${name}' cannot have this storage class: ${reason}`,
);
