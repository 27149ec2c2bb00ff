// Hover, definition, references, and the highlighting of one name's uses.
import {
  type Hover as LspHover,
  MarkupKind,
  type ReferenceParams,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import type { Analysis, Hover, Occurrence } from "../../api/index.js";
import { findReferences } from "../references.js";
import { plainLocation, rangeIn, type ServerState } from "../state.js";

export function occurrenceAt(analysis: Analysis, offset: number): Occurrence | undefined {
  return analysis.occurrences().find(({ start, end }) => start <= offset && offset <= end);
}

export function serveNavigation(state: ServerState): void {
  const { connection, documents } = state;
  connection.onHover(
    state.about((document, { position }: TextDocumentPositionParams): LspHover | null => {
      const hover = documents.whole(document).hover(document.text.offsetAt(position));
      const takesMarkdown = state.client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ?? false;
      return hover ? { range: rangeIn(document.text, hover), contents: contentsOf(hover, takesMarkdown) } : null;
    }),
  );
  connection.onDefinition(
    state.about((document, { position }: TextDocumentPositionParams) =>
      state.locations(documents.whole(document).definition(document.text.offsetAt(position))).map(plainLocation),
    ),
  );
  connection.onReferences(
    state.about((document, { position, context }: ReferenceParams) => {
      const analysis = documents.whole(document);
      const origin = occurrenceAt(analysis, document.text.offsetAt(position));
      const found = origin?.ids.length ? findReferences(state.workspace, analysis, origin).found : [];
      return state
        .locations(found.filter((each) => context.includeDeclaration || !each.isDeclaration))
        .map(plainLocation);
    }),
  );
  connection.onDocumentHighlight(
    state.about((document, { position }: TextDocumentPositionParams) => {
      const analysis = documents.current(document);
      const wanted = occurrenceAt(analysis, document.text.offsetAt(position))?.ids ?? [];
      const same = analysis.occurrences().filter(({ ids }) => ids.some((id) => wanted.includes(id)));
      return same.map((each) => ({ range: rangeIn(document.text, each) }));
    }),
  );
}

function contentsOf({ declaration, facts, documentation }: Hover, asMarkdown: boolean): LspHover["contents"] {
  const prose = [...facts, ...(documentation ? [documentation] : [])];
  if (!asMarkdown) return { kind: MarkupKind.PlainText, value: [declaration, ...prose].join("\n\n") };
  // A comment or a macro from the source must stay text.
  const fence = "`".repeat(Math.max(3, ...(declaration.match(/`+/g) ?? []).map((run) => run.length + 1)));
  const escaped = prose.map((text) => text.replace(/[\\`*_[\]<>#|~&]/g, "\\$&"));
  return { kind: MarkupKind.Markdown, value: [`${fence}hlsl\n${declaration}\n${fence}`, ...escaped].join("\n\n") };
}
