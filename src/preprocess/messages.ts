import { error, warning } from "../base/diagnostics.js";

export const unclosedComment = error("unclosed-comment", () => "this comment is never closed");
export const unknownDirective = error("unknown-directive", (name: string) => `unknown directive '#${name}'`);
export const malformedDirective = error(
  "malformed-directive",
  (directive: string, wanted: string) => `expected ${wanted} in '${directive}'`,
);
export const unclosedConditional = error("unclosed-conditional", () => "this conditional has no '#endif'");
export const unmatchedConditional = error("unmatched-conditional", (name: string) => `'#${name}' without '#if'`);
export const afterElse = error("directive-after-else", (name: string) => `'#${name}' after '#else'`);
export const conditionDividesByZero = error("condition-divides-by-zero", () => "division by zero in '#if'");
export const errorDirective = error("error-directive", (text: string) => `#error ${text}`.trimEnd());
export const warningDirective = warning("warning-directive", (text: string) => `#warning ${text}`.trimEnd());
export const missingInclude = error("missing-include", (name: string) => `cannot find the included file '${name}'`);
export const unsupportedHeader = error(
  "unsupported-header",
  (name: string, feature: string) => `${name} belongs to ${feature}, which is not supported`,
);
export const macroRedefined = warning("macro-redefined", (name: string) => `macro '${name}' is redefined`);
export const duplicateMacroParameter = error(
  "duplicate-macro-parameter",
  (name: string) => `the macro has two parameters named '${name}'`,
);
export const unclosedMacroCall = error(
  "unclosed-macro-call",
  (name: string) => `the arguments of macro '${name}' have no ')'`,
);
export const macroArgumentCount = error(
  "macro-argument-count",
  (name: string, wanted: number, given: number) =>
    `macro '${name}' takes ${wanted} argument${wanted === 1 ? "" : "s"}, not ${given}`,
);
export const unknownPacking = warning(
  "unknown-matrix-packing",
  () => "'#pragma pack_matrix' takes 'row_major' or 'column_major'; column_major is assumed",
);
