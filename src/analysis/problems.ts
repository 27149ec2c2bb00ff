// Puts the diagnostics of a unit in the text of one of its files.
import type { Report } from "../base/diagnostics.js";
import type { Position } from "../base/position.js";
import type { FileRange, Problem } from "./results.js";
import type { AnalyzedUnit } from "./unit.js";

type ReportData = Pick<Report, "severity" | "code" | "text" | "pos" | "last" | "notes" | "replacement">;

/**
 * The main file also shows the errors of the files that it includes. A header shows those of the headers that it
 * includes, but none from the file that it is analysed through.
 */
export function problemsIn(unit: AnalyzedUnit, path: string, reports: readonly ReportData[]): Problem[] {
  const problems = new Map<string, Problem>();
  for (const report of reports) {
    const problem = place(unit, path, report);
    // Each instance of a template may say the same, and one error is enough to show that an include has some.
    const key = problem?.message === report.text ? `${problem.start} ${problem.message}` : `${problem?.start}`;
    if (problem && !problems.has(key)) problems.set(key, problem);
  }
  return [...problems.values()].sort((a, b) => a.start - b.start);
}

function place(unit: AnalyzedUnit, path: string, report: ReportData): Problem | undefined {
  const { severity, code, text, replacement } = report;
  const { sources, settings } = unit.session;
  const origins = sources.origins(report.pos);
  const macros = origins.flatMap(({ macro, pos }) =>
    macro ? { pos, text: `expanded from the macro '${macro}'` } : [],
  );
  const notes = [...report.notes, ...macros];
  const first = unit.usedAt(report.pos);
  const related = (list: readonly { pos: Position; text: string }[], fallback: FileRange): Problem["related"] =>
    list.map(({ pos, text: message }) => {
      const range = unit.usedAt(pos);
      return { ...(range && unit.file(range.file) ? range : fallback), message };
    });

  if (first?.file === path) {
    const last = unit.usedAt(report.last);
    const range = { start: first.start, end: last?.file === path ? Math.max(last.end, first.end) : first.end };
    const isWrittenHere = sources.expansionSite(report.pos) === report.pos;
    const fix = replacement !== undefined && isWrittenHere ? { fix: { ...range, text: replacement } } : {};
    return { severity, code, message: text, ...range, related: related(notes, first), ...fix };
  }
  if (severity !== "error") return undefined;
  const causes = [...report.notes, ...origins].flatMap(({ pos }) => unit.usedAt(pos) ?? []);
  const fallback = path === settings.fileName ? { file: path, start: 0, end: 0 } : undefined;
  const cause = causes.find(({ file }) => file === path) ?? fallback;
  if (cause === undefined) return undefined;
  const message = first ? `in ${first.file.split(/[/\\]/).at(-1)}: ${text}` : text;
  const { start, end } = cause;
  return { severity, code, message, start, end, related: related([{ pos: report.pos, text }, ...notes], cause) };
}
