// The macros that exist before the first line. Each works out its value only if it is used.
import type { Position } from "../base/position.js";
import type { Settings } from "../base/settings.js";
import { runPragma } from "./directives.js";
import type { Run } from "./expander.js";
import { fileNameOf } from "./includes.js";
import { quote, unquote } from "./literals.js";
import { type Computation, Macro } from "./macro.js";
import type { Preprocessor } from "./preprocessor.js";
import { kindOf, Token } from "./token.js";

type Table = readonly (readonly [name: string, compute: Computation])[];

function numeric(value: (preprocessor: Preprocessor, pos: Position) => number): Computation {
  return (preprocessor, pos) => preprocessor.names.tokenFor(String(value(preprocessor, pos)), Token.Number);
}

const setting = (value: (settings: Settings) => number): Computation => numeric((p) => value(p.session.settings));
const constant = (value: number): Computation => numeric(() => value);
const ONE = constant(1);

const STANDARD: Table = [
  ["__LINE__", numeric((preprocessor, pos) => preprocessor.session.sources.locate(pos)?.line ?? 0)],
  ["__FILE__", fileName],
  ["__COUNTER__", numeric((preprocessor) => preprocessor.counter++)],
  ["__has_include", numeric(hasInclude)],
  ["_Pragma", pragmaOperator],
];

const DXC_STAGES: ReadonlyMap<string, number> = new Map([
  ["pixel", 0],
  ["vertex", 1],
  ["geometry", 2],
  ["hull", 3],
  ["domain", 4],
  ["compute", 5],
  ["library", 6],
  ["mesh", 13],
  ["amplification", 14],
]);

const DXC: Table = [
  ["__hlsl_dx_compiler", ONE],
  ["__spirv__", ONE],
  ["__HLSL_VERSION", setting((settings) => settings.dialect.language.year)],
  ["__DXC_VERSION_MAJOR", ONE],
  ["__DXC_VERSION_MINOR", constant(9)],
  ["__DXC_VERSION_RELEASE", constant(0)],
  ["__DXC_VERSION_COMMITS", constant(0)],
  ["__SPIRV_MAJOR_VERSION__", ONE],
  ["__SPIRV_MINOR_VERSION__", setting((settings) => (settings.target.spirv >> 8) & 0xff)],
  ["__SHADER_TARGET_MAJOR", setting((settings) => Math.floor(settings.shaderModel / 10))],
  ["__SHADER_TARGET_MINOR", setting((settings) => settings.shaderModel % 10)],
  ["__SHADER_TARGET_STAGE", setting((settings) => DXC_STAGES.get(settings.stage ?? "") ?? 6)],
  ...Array.from(DXC_STAGES, ([stage, value]) => [`__SHADER_STAGE_${stage.toUpperCase()}`, constant(value)] as const),
  ["__has_feature", numeric(hasNothing)],
  ["__has_extension", numeric(hasNothing)],
  ["__has_builtin", numeric(hasNothing)],
  ["__has_attribute", numeric(hasNothing)],
];

const GLSLANG: Table = [
  ["__VERSION__", constant(500)],
  ["VULKAN", constant(100)],
  ["GL_core_profile", ONE],
  ["GL_GOOGLE_include_directive", ONE],
  ["GL_GOOGLE_cpp_style_line_directive", ONE],
];

const GLSLANG_STAGES: ReadonlyMap<string, string> = new Map([
  ["vertex", "GL_VERTEX_SHADER"],
  ["hull", "GL_TESSELLATION_CONTROL_SHADER"],
  ["domain", "GL_TESSELLATION_EVALUATION_SHADER"],
  ["geometry", "GL_GEOMETRY_SHADER"],
  ["pixel", "GL_FRAGMENT_SHADER"],
  ["compute", "GL_COMPUTE_SHADER"],
]);

export function predefineMacros(preprocessor: Preprocessor): void {
  const settings = preprocessor.session.settings;
  const dxc = preprocessor.rules.predefinedMacros === "dxc";
  for (const row of STANDARD) predefine(preprocessor, row[0], row[1]);
  for (const row of dxc ? DXC : GLSLANG) predefine(preprocessor, row[0], row[1]);
  if (dxc && settings.dialect.language.native16BitTypes) predefine(preprocessor, "__HLSL_ENABLE_16_BIT", ONE);
  const stageMacro = dxc ? undefined : GLSLANG_STAGES.get(settings.stage ?? "");
  if (stageMacro !== undefined) predefine(preprocessor, stageMacro, ONE);
}

function predefine(preprocessor: Preprocessor, spelling: string, compute: Computation): void {
  const name = preprocessor.names.nameFor(spelling);
  preprocessor.macros.set(name, new Macro(name, null, false, null, compute));
}

function fileName(preprocessor: Preprocessor, pos: Position): number {
  return preprocessor.names.tokenFor(quote(preprocessor.session.sources.locate(pos)?.file ?? ""), Token.String);
}

function operand(preprocessor: Preprocessor, name: string, pos: Position): Run {
  return preprocessor.expander.readArguments(name, pos, 1)?.[0] ?? [];
}

function hasInclude(preprocessor: Preprocessor, pos: Position): number {
  const written = fileNameOf(preprocessor, operand(preprocessor, "__has_include", pos));
  if (written === undefined) preprocessor.malformed(pos, "__has_include", '"file" or <file>');
  return Number(written !== undefined && preprocessor.includes.find(written) !== undefined);
}

/** Clang's tests for features of its own. */
function hasNothing(preprocessor: Preprocessor, pos: Position): number {
  operand(preprocessor, "__has_feature", pos);
  return 0;
}

function pragmaOperator(preprocessor: Preprocessor, pos: Position): number {
  const run = preprocessor.expander.expandRun(operand(preprocessor, "_Pragma", pos));
  if (run.length === 2 && kindOf(run[0]) === Token.String) {
    const list = preprocessor.lexer.lex(unquote(preprocessor.names.textOf(run[0])), false);
    const tokens = Array.from(list.tokens.subarray(0, list.length - 1));
    runPragma(
      preprocessor,
      tokens.flatMap((token) => [token, pos]),
      pos,
    );
  } else preprocessor.malformed(pos, "_Pragma", "a string");
  return Token.End;
}
