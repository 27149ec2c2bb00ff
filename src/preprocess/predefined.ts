// The macros that exist before the first line. They never change, so they and their names are made only once.
import type { Position } from "../base/position.js";
import { runPragma } from "./directives.js";
import type { Run } from "./expander.js";
import { fileNameOf } from "./includes.js";
import { quote, unquote } from "./literals.js";
import { type Computation, Macro } from "./macro.js";
import { NameTable } from "./names.js";
import type { Preprocessor } from "./preprocessor.js";
import { kindOf, Token } from "./token.js";

const DXC_STAGES: Readonly<Record<string, number>> = {
  pixel: 0,
  vertex: 1,
  geometry: 2,
  hull: 3,
  domain: 4,
  compute: 5,
  library: 6,
  mesh: 13,
  amplification: 14,
};

/** In groups: those of every compile, of each dialect, and of each stage in glslang's. */
function definitions(): Record<string, Record<string, Computation | number>> {
  const stages = Object.entries(DXC_STAGES).map(([stage, value]) => [`__SHADER_STAGE_${stage.toUpperCase()}`, value]);
  return {
    standard: {
      __LINE__: ({ session }, pos) => session.sources.locate(pos)?.line ?? 0,
      __FILE__: ({ session }, pos) => quote(session.sources.locate(pos)?.file ?? ""),
      __COUNTER__: (preprocessor) => preprocessor.counter++,
      __has_include: hasInclude,
      _Pragma: pragmaOperator,
    },
    dxc: {
      __hlsl_dx_compiler: 1,
      __spirv__: 1,
      __HLSL_VERSION: ({ session }) => session.settings.dialect.language.year,
      __DXC_VERSION_MAJOR: 1,
      __DXC_VERSION_MINOR: 9,
      __DXC_VERSION_RELEASE: 0,
      __DXC_VERSION_COMMITS: 0,
      __SPIRV_MAJOR_VERSION__: 1,
      __SPIRV_MINOR_VERSION__: ({ session }) => (session.settings.target.spirv >> 8) & 0xff,
      __SHADER_TARGET_MAJOR: ({ session }) => Math.floor(session.settings.shaderModel / 10),
      __SHADER_TARGET_MINOR: ({ session }) => session.settings.shaderModel % 10,
      __SHADER_TARGET_STAGE: ({ session }) => DXC_STAGES[session.settings.stage ?? ""] ?? DXC_STAGES.library,
      ...(Object.fromEntries(stages) as Record<string, number>),
      __has_feature: hasNothing,
      __has_extension: hasNothing,
      __has_builtin: hasNothing,
      __has_attribute: hasNothing,
    },
    native16BitTypes: { __HLSL_ENABLE_16_BIT: 1 },
    glslang: {
      __VERSION__: 500,
      VULKAN: 100,
      GL_core_profile: 1,
      GL_GOOGLE_include_directive: 1,
      GL_GOOGLE_cpp_style_line_directive: 1,
    },
    vertex: { GL_VERTEX_SHADER: 1 },
    hull: { GL_TESSELLATION_CONTROL_SHADER: 1 },
    domain: { GL_TESSELLATION_EVALUATION_SHADER: 1 },
    geometry: { GL_GEOMETRY_SHADER: 1 },
    pixel: { GL_FRAGMENT_SHADER: 1 },
    compute: { GL_COMPUTE_SHADER: 1 },
  };
}

let firstNames: NameTable | undefined;
const groups = new Map<string | undefined, readonly Macro[]>();

/** A new table that holds punctuation, keywords and the names of these macros. */
export function predefinedNames(): NameTable {
  if (!firstNames) {
    const names = NameTable.ofKeywords();
    for (const [group, values] of Object.entries(definitions())) {
      const macros = Object.entries(values).map(
        ([name, value]) => new Macro(names.nameFor(name), typeof value === "number" ? () => value : value),
      );
      groups.set(group, macros);
    }
    firstNames = names;
  }
  return firstNames.copy();
}

export function predefineMacros({ macros, rules, session: { settings } }: Preprocessor): void {
  const define = (group: string | undefined): void =>
    groups.get(group)?.forEach((each) => void macros.set(each.name, each));
  define("standard");
  define(rules.predefinedMacros);
  if (rules.predefinedMacros !== "dxc") define(settings.stage);
  else if (settings.dialect.language.native16BitTypes) define("native16BitTypes");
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

function pragmaOperator(preprocessor: Preprocessor, pos: Position): undefined {
  const run = preprocessor.expander.expandRun(operand(preprocessor, "_Pragma", pos));
  if (run.length === 2 && kindOf(run[0]) === Token.String) {
    const { tokens, length } = preprocessor.lexer.lex(unquote(preprocessor.names.textOf(run[0])), false);
    const operands: Run = [];
    for (let i = 0; i < length - 1; i++) operands.push(tokens[i], pos);
    runPragma(preprocessor, operands, pos);
  } else preprocessor.malformed(pos, "_Pragma", "a string");
}
