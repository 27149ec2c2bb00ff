import { error, warning } from "../base/diagnostics.js";

export const messages = {
  unclosedComment: error("unclosed-comment", () => "this comment is never closed"),
  unknownDirective: error("unknown-directive", (name: string) => `unknown directive '#${name}'`),
  malformedDirective: error(
    "malformed-directive",
    (directive: string, wanted: string) => `expected ${wanted} in '${directive}'`,
  ),
  unclosedConditional: error("unclosed-conditional", () => "this conditional has no '#endif'"),
  unmatchedConditional: error("unmatched-conditional", (name: string) => `'#${name}' without '#if'`),
  afterElse: error("directive-after-else", (name: string) => `'#${name}' after '#else'`),
  conditionDividesByZero: error("condition-divides-by-zero", () => "division by zero in '#if'"),
  errorDirective: error("error-directive", (text: string) => `#error ${text}`.trimEnd()),
  warningDirective: warning("warning-directive", (text: string) => `#warning ${text}`.trimEnd()),
  missingInclude: error("missing-include", (name: string) => `cannot find the included file '${name}'`),
  macroRedefined: warning("macro-redefined", (name: string) => `macro '${name}' is redefined`),
  duplicateMacroParameter: error(
    "duplicate-macro-parameter",
    (name: string) => `the macro has two parameters named '${name}'`,
  ),
  unclosedMacroCall: error("unclosed-macro-call", (name: string) => `the arguments of macro '${name}' have no ')'`),
  macroArgumentCount: error(
    "macro-argument-count",
    (name: string, wanted: number, given: number) =>
      `macro '${name}' takes ${wanted} argument${wanted === 1 ? "" : "s"}, not ${given}`,
  ),
  unknownPacking: warning(
    "unknown-matrix-packing",
    () => "'#pragma pack_matrix' takes 'row_major' or 'column_major'; column_major is assumed",
  ),
};
