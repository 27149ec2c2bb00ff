const WORD = /(?:"(?:\\["\\]|[^"])*"|'[^']*'|\\["' ]|\S)+/g;
const QUOTING = /"((?:\\["\\]|[^"])*)"|'([^']*)'|\\(["' ])/g;

/** Splits a command as a shell would. A backslash before anything but a quote or space stays, for Windows paths. */
export function splitWords(text: string): string[] {
  const unquote = (_: string, double?: string, single?: string, escaped?: string): string =>
    double?.replace(/\\(["\\])/g, "$1") ?? single ?? escaped ?? "";
  return (text.match(WORD) ?? []).map((word) => word.replace(QUOTING, unquote));
}
