import { error } from "../base/diagnostics.js";

export const messages = {
  internal: error("internal", (cause: string) => `internal compiler error, which is a fault in hlslang: ${cause}`),
  tooDeep: error("too-deep", () => "the shader is nested too deeply for this host's stack"),
  notHlsl: error("not-hlsl", () => "this is GLSL, and only HLSL is compiled"),
  badOption: error(
    "bad-option",
    (option: string, value: string, allowed: readonly string[]) =>
      `the option '${option}' cannot be '${value}'; it is one of ${allowed.join(", ")}`,
  ),
  includeFailed: error("include-failed", (name: string, cause: string) => `cannot read '${name}': ${cause}`),
};
