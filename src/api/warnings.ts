// Decides whether each warning is hidden, shown or fatal: by the options, then by the pragmas before it.
import type { Report, Severity, WarningPragma } from "../base/diagnostics.js";
import type { DialectName } from "../base/dialect/dialect.js";
import type { Position } from "../base/position.js";
import type { Sources } from "../base/sources.js";
import type { CompileOptions } from "./options.js";

/**
 * The warnings that fail each peer's own `-WX` or `-Werror` wherever we give them. A build that passes the peer's must
 * pass ours, so in its dialect no other warning is fatal unless it is asked for by name.
 */
const FATAL_IN_PEER: Readonly<Record<Exclude<DialectName, "direct3d">, readonly string[]>> = {
  dxc: ["conversion", "macro-redefined", "warning-directive", "unknown-attribute", "unknown-matrix-packing"],
  glslang: ["unknown-attribute", "unknown-matrix-packing"],
};

/** By code, DXC's name for a warning, where that is another. */
const DXC_NAMES: Readonly<Record<string, string | undefined>> = {
  "assignment-as-condition": "parentheses",
  "comma-drops-value": "comma-in-init",
  "comparison-precedence": "parentheses",
  "ignored-initializer": "vk-ignored-features",
  "misplaced-attribute": "attribute-statement",
  "self-initialization": "uninitialized",
  "unknown-attribute": "unknown-attributes",
  "unwritten-output": "parameter-usage",
  "warning-directive": "#warnings",
};

/** By code, the wider group that DXC also has a warning in. */
const DXC_GROUPS: Readonly<Record<string, string | undefined>> = { "unknown-attribute": "attributes" };

interface Treatment {
  readonly isShown: boolean;
  readonly isFatal: boolean;
}

const PRAGMA_TREATMENTS: Readonly<Record<string, Treatment>> = {
  ignored: { isShown: false, isFatal: false },
  warning: { isShown: true, isFatal: false },
  error: { isShown: true, isFatal: true },
  fatal: { isShown: true, isFatal: true },
};

/** Undefined if the report is hidden. */
export function severityOf(
  report: Report,
  options: CompileOptions,
  pragmas: readonly WarningPragma[],
  sources: Sources,
): Severity | undefined {
  if (report.severity === "error") return "error";
  if (options.warnings === "off") return undefined;
  const names = [report.code, DXC_NAMES[report.code], DXC_GROUPS[report.code]].filter((name) => name !== undefined);
  let treatment = byOptions(report.code, names, options);
  const pushed: Treatment[] = [];
  for (const { action, name } of pragmasBefore(report.pos, pragmas, sources)) {
    if (action === "push") pushed.push(treatment);
    else if (action === "pop") treatment = pushed.pop() ?? treatment;
    else if (names.includes(name) || (name === "everything" && action === "ignored"))
      treatment = PRAGMA_TREATMENTS[action];
  }
  if (!treatment.isShown) return undefined;
  return treatment.isFatal ? "error" : "warning";
}

function byOptions(code: string, names: readonly string[], options: CompileOptions): Treatment {
  const { dialect = "direct3d", warnings, ignoreWarnings = [], warningFlags = [] } = options;
  let isShown = !ignoreWarnings.some((name) => names.includes(name));
  let isFatal = warnings === "error" && (dialect === "direct3d" || FATAL_IN_PEER[dialect].includes(code));
  for (const flag of warningFlags) {
    const [, negated, aboutErrors, name] = /^(no-)?(error=)?(.*)$/s.exec(flag) ?? [];
    if (!names.includes(name) && name !== "everything") continue;
    if (aboutErrors) isFatal = !negated;
    if (!(aboutErrors && negated)) isShown = !negated;
  }
  return { isShown, isFatal };
}

function pragmasBefore(pos: Position, pragmas: readonly WarningPragma[], sources: Sources): WarningPragma[] {
  if (pragmas.length === 0) return [];
  const route = sources.route(pos);
  return pragmas.filter((pragma) => {
    const other = sources.route(pragma.pos);
    const fork = other.findIndex((step, i) => step !== route[i]);
    // A route starts with its unit. Where two routes first differ, the lesser step was read first.
    return other[0] === route[0] && fork > 0 && other[fork] < route[fork];
  });
}
