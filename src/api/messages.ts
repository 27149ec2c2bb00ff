import { error } from "../base/diagnostics.js";

export const internal = error(
  "internal",
  (cause: string) => `internal compiler error, which is a fault in hlslang: ${cause}`,
);
export const tooDeep = error("too-deep", () => "the shader is nested too deeply for this host's stack");
export const notHlsl = error("not-hlsl", () => "this is GLSL, and only HLSL is compiled");
export const badOption = error(
  "bad-option",
  (option: string, value: string, allowed: readonly string[]) =>
    `the option '${option}' cannot be '${value}'; it is one of ${allowed.join(", ")}`,
);
export const includeFailed = error(
  "include-failed",
  (name: string, cause: string) => `cannot read '${name}': ${cause}`,
);
