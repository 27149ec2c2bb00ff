// Semantic tokens and inlay hints.
import { type InlayHintParams, SemanticTokensBuilder, type SemanticTokensLegend } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Analysis, Occurrence, SymbolKind, TextRange } from "../../api/index.js";
import type { ServerState } from "../state.js";

const TOKEN_TYPES: Readonly<Record<SymbolKind, string>> = {
  namespace: "namespace",
  struct: "struct",
  enum: "enum",
  enumerator: "enumMember",
  type: "type",
  typeParameter: "typeParameter",
  buffer: "struct",
  function: "function",
  method: "method",
  field: "property",
  variable: "variable",
  parameter: "parameter",
  constant: "variable",
  macro: "macro",
  semantic: "decorator",
  attribute: "decorator",
};

const MODIFIERS: Readonly<Record<string, (occurrence: Occurrence) => boolean>> = {
  declaration: ({ isDeclaration }) => isDeclaration,
  readonly: ({ kind }) => kind === "constant",
  defaultLibrary: ({ ids }) => ids.length === 0,
};

export const LEGEND: SemanticTokensLegend = {
  tokenTypes: [...new Set(Object.values(TOKEN_TYPES)), "comment"],
  tokenModifiers: Object.keys(MODIFIERS),
};

interface Token extends TextRange {
  readonly type: string;
  readonly modifiers: number;
}

export function serveDecorations(state: ServerState): void {
  const { connection, documents } = state;
  connection.languages.semanticTokens.on(({ textDocument }) => {
    const builder = new SemanticTokensBuilder();
    const document = documents.get(textDocument.uri);
    if (document === undefined) return builder.build();
    const analysis = documents.current(document);
    // Other editors have no way to dim code, but to colour it as a comment.
    const inactive = state.isOwnExtension ? [] : inactiveLines(document.text, analysis);
    for (const { start, end, type, modifiers } of [...names(analysis), ...inactive].sort((a, b) => a.start - b.start)) {
      const { line, character } = document.text.positionAt(start);
      builder.push(line, character, end - start, LEGEND.tokenTypes.indexOf(type), modifiers);
    }
    return builder.build();
  });
  connection.languages.inlayHint.on(async (params: InlayHintParams) => {
    await documents.pause();
    const document = documents.get(params.textDocument.uri);
    if (document === undefined) return null;
    const { text } = document;
    const [first, last] = [text.offsetAt(params.range.start), text.offsetAt(params.range.end)];
    const hints = documents
      .whole(document)
      .inlayHints()
      .filter(({ offset }) => offset >= first && offset <= last);
    return hints.map((hint) => ({ position: text.positionAt(hint.offset), label: hint.text, paddingLeft: true }));
  });
}

/** Built-in types are left to the grammar, which colours them as keywords. */
function names(analysis: Analysis): Token[] {
  const inactive = analysis.inactiveRanges();
  return analysis
    .occurrences()
    .filter(
      ({ kind, ids, start }) =>
        (kind !== "type" || ids.length > 0) && !inactive.some((range) => range.start <= start && start < range.end),
    )
    .map((occurrence) => ({
      start: occurrence.start,
      end: occurrence.end,
      type: TOKEN_TYPES[occurrence.kind],
      modifiers: Object.values(MODIFIERS).reduce((bits, holds, i) => bits | (Number(holds(occurrence)) << i), 0),
    }));
}

/** A token may not span lines. */
function inactiveLines(text: TextDocument, analysis: Analysis): Token[] {
  return analysis.inactiveRanges().flatMap(({ start, end }) =>
    Array.from(text.getText().slice(start, end).matchAll(/\S.*/g), ({ 0: line, index }) => ({
      start: start + index,
      end: start + index + line.length,
      type: "comment",
      modifiers: 0,
    })),
  );
}
