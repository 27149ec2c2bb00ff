// Refuses options that would otherwise be ignored or misread. Callers in JavaScript have no type checker to tell them.
import type { Diagnostics } from "../base/diagnostics.js";
import { DIALECTS, type Dialect } from "../base/dialect/dialect.js";
import { NO_POSITION } from "../base/position.js";
import { STAGES } from "../base/stage.js";
import { closestWord } from "../base/suggest.js";
import * as messages from "./messages.js";
import { type CompileOptions, SPIRV_VERSIONS, TARGETS } from "./options.js";

type Kind = "string" | "number" | "boolean" | "function" | "object" | "array" | "anything";

/** What a value may be: any of a kind, one of a list, or an object with some of these fields. */
type Shape = Kind | readonly (string | number)[] | Fields;

interface Fields {
  readonly [name: string]: Shape;
}

/** The switches whose default's type allows more than they take. */
const RULE_CHOICES: { readonly [Group in keyof Dialect]?: { readonly [Rule in keyof Dialect[Group]]?: Shape } } = {
  preprocessor: { predefinedMacros: ["dxc", "glslang"] },
  language: { year: [2016, 2017, 2018, 2021, 2029] },
  stageIo: { order: ["declaration", "alphabetical"] },
  layout: { packing: ["direct3d", "relaxed", "glslang", "gl", "dx", "scalar"] },
};

const kindOf = (value: unknown): string => (Array.isArray(value) ? "array" : typeof value);

/** Each switch takes what its default is, if it has one. */
function ruleFields(): Fields {
  const groups = Object.entries(DIALECTS.direct3d).map(([group, defaults]) => {
    const kinds = Object.entries(defaults).map(([rule, value]) => [
      rule,
      value === undefined ? "anything" : kindOf(value),
    ]);
    return [group, { ...Object.fromEntries(kinds), ...RULE_CHOICES[group as keyof Dialect] }];
  });
  return Object.fromEntries(groups);
}

const OPTIONS: Readonly<Record<keyof CompileOptions, Shape>> = {
  fileName: "string",
  stage: [...STAGES, "library"],
  entryPoint: "string",
  outputEntryPoint: "string",
  defines: "object",
  preamble: "string",
  include: "function",
  emit: ["spirv", "wgsl"],
  webgpu: { boundsChecks: "boolean", resources: "object" },
  target: Object.keys(TARGETS),
  spirvVersion: SPIRV_VERSIONS,
  extensions: "array",
  shaderModel: "number",
  optimization: ["raw", "legal", "speed", "size"],
  dialect: Object.keys(DIALECTS),
  rules: ruleFields(),
  strictFloats: "boolean",
  denormals: ["any", "preserve", "flush"],
  keepBindings: "boolean",
  keepInterface: "boolean",
  keepUncalled: "boolean",
  maximalReconvergence: "boolean",
  vulkanMemoryModel: "boolean",
  descriptorHeaps: "boolean",
  debug: { names: "boolean", lines: "boolean", source: "boolean", nonSemantic: "boolean", core: "boolean" },
  warnings: ["on", "off", "error"],
  ignoreWarnings: "array",
  warningFlags: "array",
  reflection: "boolean",
  dumps: { tree: "boolean", uniforms: "boolean" },
};

export function checkOptions(options: CompileOptions, diagnostics: Diagnostics): void {
  checkFields(options, OPTIONS, "", diagnostics);
}

function checkFields(given: object, fields: Fields, prefix: string, diagnostics: Diagnostics): void {
  for (const name in given) {
    const value: unknown = given[name as keyof typeof given];
    if (value === undefined || value === null) continue;
    if (Object.hasOwn(fields, name)) checkValue(value, fields[name], prefix + name, diagnostics);
    else diagnostics.abort(messages.unknownOption, NO_POSITION, prefix + name, closestWord(name, Object.keys(fields)));
  }
}

function checkValue(value: NonNullable<unknown>, shape: Shape, name: string, diagnostics: Diagnostics): void {
  if (shape === "anything") return;
  if (Array.isArray(shape)) {
    if (!shape.includes(value)) diagnostics.abort(messages.badOption, NO_POSITION, name, String(value), shape);
    return;
  }
  const kind = typeof shape === "string" ? shape : "object";
  if (kind !== kindOf(value) && kind !== typeof value) diagnostics.abort(messages.optionType, NO_POSITION, name, kind);
  if (typeof shape !== "string") checkFields(value, shape as Fields, `${name}.`, diagnostics);
}
