// The macros that exist before the first line. They never change, so they and their names are made only once.

import { NONE } from "../base/lists.js";
import type { Position } from "../base/position.js";
import { shaderModelOf } from "../base/settings.js";
import { featureTests } from "./feature-tests.js";
import { fileNameOf } from "./includes.js";
import { quote, unquote } from "./literals.js";
import { type Computation, Macro, MacroBody } from "./macro.js";
import { NameTable } from "./names.js";
import { runPragma } from "./pragmas.js";
import type { Preprocessor } from "./preprocessor.js";
import { kindOf, Token } from "./token.js";
import type { TokenRun } from "./token-run.js";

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

/** The present, in the parts that C's macros are made of. */
function localTime(): { weekday: string; month: string; day: string; year: string; time: string } {
  const [weekday, month, day, year, time] = new Date().toString().split(" ");
  return { weekday, month, day: day.replace(/^0/, " "), year, time };
}

/** The limits of C's float.h, for `float` and for `double`. */
const FLOAT_LIMITS: Readonly<Record<string, readonly [string, string]>> = {
  MIN: ["1.17549435e-38F", "2.2250738585072014e-308"],
  MAX: ["3.40282347e+38F", "1.7976931348623157e+308"],
  EPSILON: ["1.19209290e-7F", "2.2204460492503131e-16"],
  DENORM_MIN: ["1.40129846e-45F", "4.9406564584124654e-324"],
  DIG: ["6", "15"],
  MANT_DIG: ["24", "53"],
  MIN_EXP: ["(-125)", "(-1021)"],
  MAX_EXP: ["128", "1024"],
  MIN_10_EXP: ["(-37)", "(-307)"],
  MAX_10_EXP: ["38", "308"],
  HAS_DENORM: ["1", "1"],
  HAS_INFINITY: ["1", "1"],
  HAS_QUIET_NAN: ["1", "1"],
};

function floatLimits(): Record<string, string> {
  const macros: Record<string, string> = { __FLT_RADIX__: "2" };
  for (const [name, [float, double]] of Object.entries(FLOAT_LIMITS)) {
    macros[`__FLT_${name}__`] = float;
    macros[`__DBL_${name}__`] = double;
  }
  return macros;
}

/** In groups: those of every compile, of each dialect, of Clang, and of each stage in glslang's. */
function definitions(): Record<string, Record<string, Computation | number | string>> {
  const stages = Object.entries(DXC_STAGES).map(([stage, value]) => [`__SHADER_STAGE_${stage.toUpperCase()}`, value]);
  return {
    standard: {
      __LINE__: ({ session }, pos) => session.sources.locate(pos)?.line ?? 0,
      __FILE__: ({ session }, pos) => quote(session.sources.locate(pos)?.file ?? ""),
      __BASE_FILE__: ({ session }) => quote(session.settings.fileName),
      __INCLUDE_LEVEL__: ({ reading }) => reading.depth,
      __DATE__: () => {
        const { month, day, year } = localTime();
        return quote(`${month} ${day} ${year}`);
      },
      __TIME__: () => quote(localTime().time),
      // A file's time is not known, so it is the present too.
      __TIMESTAMP__: () => {
        const { weekday, month, day, time, year } = localTime();
        return quote(`${weekday} ${month} ${day} ${time} ${year}`);
      },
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
      __SHADER_TARGET_MAJOR: ({ session }) => shaderModelOf(session.settings).major,
      __SHADER_TARGET_MINOR: ({ session }) => shaderModelOf(session.settings).minor,
      __SHADER_TARGET_STAGE: ({ session }) => DXC_STAGES[session.settings.stage ?? ""] ?? DXC_STAGES.library,
      ...(Object.fromEntries(stages) as Record<string, number>),
      ...featureTests(),
      __LITTLE_ENDIAN__: 1,
      __ORDER_LITTLE_ENDIAN__: 1234,
      __ORDER_BIG_ENDIAN__: 4321,
      __ORDER_PDP_ENDIAN__: 3412,
      __BYTE_ORDER__: 1234,
      ...floatLimits(),
    },
    clang: {
      __clang__: 1,
      __clang_major__: 3,
      __clang_minor__: 7,
      __clang_patchlevel__: 0,
      __clang_version__: '"3.7.0"',
      __llvm__: 1,
      __GNUC__: 4,
      __GNUC_MINOR__: 2,
      __GNUC_PATCHLEVEL__: 1,
      __GXX_ABI_VERSION: 1002,
      __VERSION__: '"4.2.1 Compatible hlslang"',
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
        ([name, value]) =>
          new Macro(names.nameFor(name), new MacroBody(), typeof value === "function" ? value : () => value),
      );
      groups.set(group, macros);
    }
    firstNames = names;
  }
  return firstNames.copy();
}

export function predefineMacros({ macros, rules, session: { settings } }: Preprocessor): void {
  const define = (group: string | undefined): void => {
    for (const macro of groups.get(group) ?? NONE) macros.set(macro.name, macro);
  };
  define("standard");
  define(rules.predefinedMacros);
  if (rules.clangMacros) define("clang");
  if (rules.predefinedMacros !== "dxc") define(settings.stage);
  else if (settings.dialect.language.native16BitTypes) define("native16BitTypes");
}

function hasInclude(preprocessor: Preprocessor, pos: Position): number {
  const written = fileNameOf(preprocessor, preprocessor.expander.readOperand("__has_include", pos));
  if (written === undefined) preprocessor.malformed(pos, "__has_include", '"file" or <file>');
  return Number(written !== undefined && preprocessor.includes.find(written) !== undefined);
}

function pragmaOperator(preprocessor: Preprocessor, pos: Position): undefined {
  const run = preprocessor.expander.expandRun(preprocessor.expander.readOperand("_Pragma", pos));
  if (run.length === 2 && kindOf(run[0]) === Token.String) {
    const { tokens, length } = preprocessor.lexer.lex(unquote(preprocessor.names.textOf(run[0])), false);
    const operands: TokenRun = [];
    for (let i = 0; i < length - 1; i++) operands.push(tokens[i], pos);
    runPragma(preprocessor, operands, pos);
  } else preprocessor.malformed(pos, "_Pragma", "a string");
}
