// Diagnostics as plain data, with lines and columns.
import type { Diagnostics, Severity } from "../base/diagnostics.js";
import { mapList } from "../base/lists.js";
import type { Position } from "../base/position.js";
import type { Sources } from "../base/sources.js";
import type { CompileOptions } from "./options.js";
import { severityOf } from "./warnings.js";

/** A span of one line. Lines and columns count from 1, and `endColumn` is just past the span. */
export interface Span {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
  /** The whole line. */
  readonly sourceLine: string;
  /** Where the text really is, if `#line` has changed `file` or `line`. */
  readonly physical?: { readonly file: string; readonly line: number };
}

export interface Note extends Span {
  readonly message: string;
}

export interface Diagnostic extends Note {
  readonly severity: Severity;
  /** Stable between releases. */
  readonly code: string;
  /** Earlier declarations, rejected overloads, and the macros and includes that led here. */
  readonly notes: readonly Note[];
  /** What was probably meant in place of the span. */
  readonly suggestion?: string;
}

const MAX_ORIGINS = 12;

export function describeReports(
  { reports, warningPragmas }: Diagnostics,
  sources: Sources,
  options: CompileOptions,
): Diagnostic[] {
  const { fileName = "shader.hlsl" } = options;

  // A fault of the whole file, such as a missing entry point, is put at its start.
  const spanOf = (first: Position, last: Position): Span => {
    const start = sources.locate(first);
    if (!start) return { file: fileName, line: 1, column: 1, endColumn: 1, sourceLine: "" };
    const { file, line, column, length, lineText, source, trueLine } = start;
    const end = last === first ? start : (sources.locate(last) ?? start);
    const endColumn = end.line === line ? end.column + end.length : lineText.length + 1;
    const span = { file, line, column, endColumn: Math.max(endColumn, column + length), sourceLine: lineText };
    return file === source.path && line === trueLine
      ? span
      : { ...span, physical: { file: source.path, line: trueLine } };
  };

  const described: Diagnostic[] = [];
  for (const report of reports) {
    const severity = severityOf(report, options, warningPragmas, sources);
    if (severity === undefined) continue;
    const span = spanOf(report.pos, report.last);
    const noteAt = (pos: Position, message: string): Note => ({
      message,
      ...(pos < 0 ? { ...span, sourceLine: "" } : spanOf(pos, pos)),
    });
    const notes = mapList(report.notes, ({ pos, text }) => noteAt(pos, text));
    for (const { macro, pos } of sources.origins(report.pos).slice(0, MAX_ORIGINS))
      notes.push(noteAt(pos, macro ? `expanded from the macro '${macro}'` : "included from here"));
    const diagnostic = { severity, code: report.code, message: report.text, ...span, notes };
    described.push(report.replacement === undefined ? diagnostic : { ...diagnostic, suggestion: report.replacement });
  }
  if (described.length < 2) return described;
  // Each phase reports on the whole file before the next, but people read from the top.
  const files = [...new Set(described.map(({ file }) => file))];
  return described.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line);
}
