// Diagnostics as text for people.
import { mapList } from "../base/lists.js";
import type { Diagnostic, Note } from "./diagnostic.js";

export interface FormatOptions {
  /**
   * `clang` starts with `file:line:column: error:`, `msvc` with `file(line,column): error:`, `vi` with
   * `file +line:column: error:`, and `glslang` with `ERROR: file:line:`. Default: `clang`.
   */
  style?: keyof typeof PLACES;
  /** Show the column in glslang's style too. */
  columns?: boolean;
  /** Use a terminal's colours. */
  color?: boolean;
}

const PLACES = {
  clang: ({ file, line, column }: Note) => `${file}:${line}:${column}:`,
  msvc: ({ file, line, column }: Note) => `${file}(${line},${column}):`,
  vi: ({ file, line, column }: Note) => `${file} +${line}:${column}:`,
  glslang: ({ file, line }: Note) => `${file}:${line}:`,
};

const COLORS = { error: "1;31", warning: "1;35", note: "1;36", marker: "1;32", gutter: "2" } as const;
const WIDEST_EXCERPT = 120;

export function formatDiagnostic(diagnostic: Diagnostic, options: FormatOptions = {}): string {
  const { severity, message, suggestion, code, notes } = diagnostic;
  // The message already names missing punctuation.
  const hint = suggestion === undefined || suggestion.endsWith(";") ? "" : `; did you mean '${suggestion}'?`;
  const parts = mapList(notes, (note) => formatPart("note", note.message, note, options));
  return formatPart(severity, `${message}${hint} [${code}]`, diagnostic, options) + parts.join("");
}

function formatPart(kind: "error" | "warning" | "note", text: string, at: Note, options: FormatOptions): string {
  const paint = (color: keyof typeof COLORS, words: string): string =>
    options.color ? `\x1b[${COLORS[color]}m${words}\x1b[0m` : words;
  const placeStyle = options.style === "glslang" && options.columns ? "clang" : (options.style ?? "clang");
  const place = PLACES[placeStyle](at);
  const start =
    options.style === "glslang"
      ? `${paint(kind, `${kind.toUpperCase()}:`)} ${place}`
      : `${place} ${paint(kind, `${kind}:`)}`;
  const heading = `${start} ${printable(text)}\n`;
  if (at.sourceLine.trim() === "") return heading;

  const skipped = at.sourceLine.length > WIDEST_EXCERPT ? Math.max(at.column - WIDEST_EXCERPT / 2, 0) : 0;
  const excerpt = at.sourceLine.slice(skipped, skipped + WIDEST_EXCERPT);
  const before = excerpt.slice(0, at.column - 1 - skipped);
  const width = Math.min(at.endColumn - at.column, excerpt.length - before.length);
  const marker = before.replace(/[^\t]/gu, " ") + paint("marker", "^".padEnd(width, "~"));
  const number = String(at.line).padStart(5);
  const sourceRow = `${paint("gutter", `${number} |`)} ${printable(excerpt)}\n`;
  const markerRow = `${paint("gutter", "|".padStart(number.length + 2))} ${marker}\n`;
  return heading + sourceRow + markerRow;
}

/** A control character from the source must not reach a terminal as one. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t]/gu, "\ufffd");
}
