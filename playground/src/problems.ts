// Turns the compiler's diagnostics into the page's problems. Advice that names a flag of the command names the page's
// own control instead, and places are those in the editor, whatever `#line` says.
import type { Diagnostic, Span } from "../../src/api/index.js";
import type { Problem } from "./job.js";

export const FILE_NAME = "shader.hlsl";
const BYTE_ORDER_MARK = "\ufeff";

/** The clause that ends a message, if it names a flag. */
const FLAG_ADVICE = /[;,] [^;]*?[ (]--?[a-zA-Z].*$/s;

/** These messages are the user's own text. */
const QUOTED_CODES = ["error-directive", "warning-directive", "static-assertion"];

/** By code: what takes the place of the advice. */
const ADVICE: Readonly<Record<string, (message: string) => string>> = {
  "missing-entry-point": () => "; choose one under Entry point",
  "unknown-stage": () => '; add [shader("pixel")], or choose it under Stage',
  "target-too-old": (message) => {
    const version = message.includes("vulkan1.1spirv1.4") ? "1.2" : /vulkan(\d\.\d)/.exec(message)?.[1];
    return `; choose Vulkan ${version} or later under Target`;
  },
};

function reworded({ code, message }: Pick<Diagnostic, "code" | "message">): string {
  return QUOTED_CODES.includes(code) ? message : message.replace(FLAG_ADVICE, () => ADVICE[code]?.(message) ?? "");
}

/** Undefined for a place in a built-in header. */
function placeOf(span: Span, source: string): Pick<Problem, "line" | "column" | "endColumn"> | undefined {
  const { file, line } = span.physical ?? span;
  // The compiler's columns leave the mark out, but the editor holds it.
  const shift = line === 1 && source.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  return file === FILE_NAME ? { line, column: span.column + shift, endColumn: span.endColumn + shift } : undefined;
}

export function problemOf(diagnostic: Diagnostic, source: string): Problem {
  const { severity, code, suggestion, notes } = diagnostic;
  const places = [diagnostic, ...notes].map((span) => placeOf(span, source));
  const hint = suggestion === undefined ? "" : `; did you mean '${suggestion}'?`;
  const noteLines = notes.map(({ file, message }, i) => {
    const place = places[i + 1];
    return `  ${place ? `${place.line}:${place.column}` : file} ${reworded({ code, message })}`;
  });
  const place = places.find((each) => each !== undefined) ?? { line: 1, column: 1, endColumn: 1 };
  return { severity, ...place, text: [reworded(diagnostic) + hint, ...noteLines].join("\n") };
}

export const describe = ({ line, column, severity, text }: Problem): string => `${line}:${column} ${severity}: ${text}`;
