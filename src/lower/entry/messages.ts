// What can be wrong with an entry point or its signature.
import { error, warning } from "../../base/diagnostics.js";
import type { Stage } from "../../base/stage.js";

const shader = (stage: Stage): string => `${/^[aeiou]/.test(stage) ? "an" : "a"} ${stage} shader`;
const side = (output: boolean): string => (output ? "output" : "input");
const quoted = (names: readonly string[]): string => names.map((name) => `'${name}'`).join(", ");

/** Lowering's names for results start with `@`. */
const isResult = (name: string): boolean => /^@[^.]*$/.test(name);
const named = (name: string): string => (isResult(name) ? "the result" : `'${name.replace(/^@[^.]*\./, "")}'`);

export const missingEntryPoint = error(
  "missing-entry-point",
  (name: string, functions: readonly string[], more: number) =>
    functions.length === 0
      ? `there is no entry point '${name}': the file defines no functions`
      : `there is no entry point '${name}'; name one of ${quoted(functions)}${more ? ` or ${more} more` : ""} with -e (or DXC's -E)`,
);
export const ambiguousEntryPoint = error(
  "ambiguous-entry-point",
  (name: string) => `the entry point '${name}' is overloaded`,
);
export const emptyLibrary = error(
  "empty-library",
  () => `a library needs a function marked [shader("...")] or 'export'`,
);
export const unknownStage = error(
  "unknown-stage",
  (name: string) => `cannot tell the stage of '${name}'; add [shader("pixel")], or pass -S frag (or DXC's -T ps_6_0)`,
);
export const wrongStage = error(
  "wrong-stage",
  (name: string, stage: Stage) => `'${name}' cannot be used in ${shader(stage)}`,
);
export const stageNeeds = error("stage-needs", (stage: Stage, what: string) => `${shader(stage)} needs ${what}`);
export const attributeWord = error(
  "entry-attribute-word",
  (name: string, words: readonly string[]) => `[${name}] takes one of ${quoted(words)}`,
);
export const attributeNumber = error(
  "entry-attribute-number",
  (name: string, least: number, most: number) => `[${name}] takes whole numbers from ${least} to ${most}`,
);
export const waveSizeIgnored = warning(
  "wave-size-ignored",
  () => "[WaveSize] is ignored; ask for a subgroup size when you create the pipeline",
);
export const conflictingPromises = error(
  "conflicting-promises",
  (subject: string) => `the entry point makes two promises about how it changes the ${subject}`,
);
export const sharedInput = error(
  "shared-input",
  () => "a library's vertex and pixel shaders cannot both use this; compile them one at a time",
);
export const misplacedComponent = error(
  "misplaced-component",
  (type: string, component: number) => `'${type}' cannot start at component ${component} of a location`,
);
export const missingSemantic = error(
  "missing-semantic",
  (name: string, output: boolean) => `${isResult(name) ? "" : `the ${side(output)} `}${named(name)} needs a semantic`,
);
export const duplicateSemantic = error(
  "duplicate-semantic",
  (semantic: string, output: boolean) => `two ${side(output)}s have the semantic '${semantic}'`,
);
export const extraOutput = error(
  "extra-output",
  (semantic: string, most: string) => `'${semantic}' cannot be written: a pixel shader has only ${most}`,
);
export const unknownSystemValue = error("unknown-system-value", (name: string) => `unknown system value '${name}'`);
export const suspectSemantic = warning(
  "suspect-semantic",
  (semantic: string) => `'${semantic}' is not a system value, so it is passed as ordinary data`,
);
export const misplacedSemantic = error(
  "misplaced-semantic",
  (name: string, output: boolean, stage: Stage) =>
    `'${name}' cannot stand here among the ${side(output)}s of ${shader(stage)}`,
);
export const systemValueType = error(
  "system-value-type",
  (name: string, type: string, expected: string) => `'${name}' cannot have the type '${type}'; it is '${expected}'`,
);
export const stageVariableType = error(
  "stage-variable-type",
  (name: string, type: string, stage: Stage) => `${named(name)} of ${shader(stage)} cannot have the type '${type}'`,
);
export const notPerVertex = error(
  "input-without-vertices",
  (name: string, stage: Stage) => `'${name}' of ${shader(stage)} must be a system value, or given for each vertex`,
);
export const overlappingLocation = error(
  "overlapping-location",
  (location: number, output: boolean) => `two ${side(output)}s use location ${location}`,
);
export const primitiveSize = warning(
  "primitive-size",
  (name: string, length: number, vertices: number) =>
    `'${name}' has ${length} elements, but its primitive has ${vertices} vertices`,
);
export const missingPatchFunction = error(
  "missing-patch-function",
  (name: string) => `no patch constant function named '${name}'`,
);
export const patchMismatch = error(
  "patch-mismatch",
  (type: string, expected: string) => `'${type}' does not match the hull shader's control points, '${expected}'`,
);
export const meshParameter = error(
  "mesh-parameter",
  (name: string, stage: Stage) =>
    `'${name}' has a modifier of a mesh shader's parameters, but this is ${shader(stage)}`,
);
export const ambiguousPipeline = error(
  "ambiguous-pipeline",
  (names: readonly string[]) => `${quoted(names)} make more than one pipeline; name the entry points that you want`,
);
