import { analyze } from "../../src/api/index.js";

/** Takes the `|` out of a text, and gives where it was. */
export function marked(text) {
  const offset = text.indexOf("|");
  return { text: text.replace("|", ""), offset };
}

/** Analyses a source with a `|` for the cursor. `headers` are texts by name. */
export function analyzeAt(source, headers = {}, options = {}) {
  const { text, offset } = marked(source);
  return { analysis: analyze(text, { include: (name) => headers[name], ...options }), offset, text };
}

/** A range as `file:line text`. */
export function shown(analysis, { file, start, end }) {
  const text = analysis.text(file);
  return `${file}:${text.slice(0, start).split("\n").length} ${text.slice(start, end)}`;
}
