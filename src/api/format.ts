// Diagnostics as text for people.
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
const GLSLANG_LABELS = { error: "ERROR:", warning: "WARNING:", note: "NOTE:" } as const;
const WIDEST_EXCERPT = 120;

/** Each character of such text takes one column, and is harmless. Nearly all text is, and testing beats replacing. */
const isPlainText = (text: string): boolean => !/[^ -~]/.test(text);

const inColor = (color: keyof typeof COLORS, words: string): string => `\x1b[${COLORS[color]}m${words}\x1b[0m`;
const plainly = (_: keyof typeof COLORS, words: string): string => words;

export function formatDiagnostic(diagnostic: Diagnostic, options: FormatOptions = {}): string {
  const { severity, message, suggestion, code, notes } = diagnostic;
  // The message already names missing punctuation.
  const hint = suggestion === undefined || suggestion.endsWith(";") ? "" : `; did you mean '${suggestion}'?`;
  let text = formatPart(severity, `${message}${hint} [${code}]`, diagnostic, options);
  for (const note of notes) text += formatPart("note", note.message, note, options);
  return text;
}

function formatPart(kind: "error" | "warning" | "note", text: string, at: Note, options: FormatOptions): string {
  const paint = options.color ? inColor : plainly;
  const placeStyle = options.style === "glslang" && options.columns ? "clang" : (options.style ?? "clang");
  const place = PLACES[placeStyle](at);
  const start =
    options.style === "glslang"
      ? `${paint(kind, GLSLANG_LABELS[kind])} ${place}`
      : `${place} ${paint(kind, `${kind}:`)}`;
  const heading = `${start} ${printable(text)}\n`;
  if (at.sourceLine.trim() === "") return heading;

  const skipped = at.sourceLine.length > WIDEST_EXCERPT ? Math.max(at.column - WIDEST_EXCERPT / 2, 0) : 0;
  const excerpt = at.sourceLine.slice(skipped, skipped + WIDEST_EXCERPT);
  const before = excerpt.slice(0, at.column - 1 - skipped);
  const width = Math.min(at.endColumn - at.column, excerpt.length - before.length);
  const indent = isPlainText(before) ? " ".repeat(before.length) : before.replace(/[^\t]/gu, " ");
  const marker = indent + paint("marker", "^".padEnd(width, "~"));
  const number = String(at.line).padStart(5);
  const sourceRow = `${paint("gutter", `${number} |`)} ${printable(excerpt)}\n`;
  const markerRow = `${paint("gutter", "|".padStart(number.length + 2))} ${marker}\n`;
  return heading + sourceRow + markerRow;
}

/** A control character from the source must not reach a terminal as one. */
function printable(text: string): string {
  return isPlainText(text) ? text : text.replace(/[^\P{Cc}\t]/gu, "\ufffd");
}
