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
export const unknownOption = error(
  "unknown-option",
  (option: string, closest: string | undefined) =>
    `there is no option '${option}'${closest ? `; did you mean '${closest}'?` : ""}`,
);
export const optionType = error(
  "option-type",
  (option: string, type: string) => `the option '${option}' takes ${/^[ao]/.test(type) ? "an" : "a"} ${type}`,
);
export const includeFailed = error(
  "include-failed",
  (name: string, cause: string) => `cannot read '${name}': ${cause}`,
);
export const notASource = error(
  "not-a-source",
  (kind: string) => `a source, or what 'include' gives, must be a string or a Uint8Array, not '${kind}'`,
);
export const missingPart = error(
  "missing-part",
  (entry: string) => `'${entry}' cannot write this output; import 'hlslang' for it`,
);
export const notOnePipeline = error(
  "not-one-pipeline",
  () => "a pipeline is one compute shader, or one entry point for each of its stages",
);
export const conflictingUses = error(
  "conflicting-uses",
  (name: string) =>
    `the stages use '${name}' in ways that no one WebGPU binding allows; declare it twice, once for each`,
);
