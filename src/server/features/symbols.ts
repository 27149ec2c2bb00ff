// The outline, the symbols of the workspace, and folding.

import { join } from "node:path";
import {
  type DocumentSymbol,
  type FoldingRange,
  FoldingRangeKind,
  SymbolKind as Kind,
  type SymbolInformation,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { analyze, type FileRange, type OutlineItem, type SymbolKind } from "../../api/index.js";
import { plainLocation, rangeIn, type ServerState } from "../state.js";

const MAX_WORKSPACE_SYMBOLS = 500;

const KINDS: Readonly<Record<SymbolKind, Kind>> = {
  namespace: Kind.Namespace,
  struct: Kind.Struct,
  enum: Kind.Enum,
  enumerator: Kind.EnumMember,
  type: Kind.Class,
  typeParameter: Kind.TypeParameter,
  buffer: Kind.Struct,
  function: Kind.Function,
  method: Kind.Method,
  field: Kind.Field,
  variable: Kind.Variable,
  parameter: Kind.Variable,
  constant: Kind.Constant,
  macro: Kind.Constant,
  semantic: Kind.Property,
  attribute: Kind.Property,
};

interface FlatSymbol extends FileRange {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly container: string | undefined;
}

export function serveSymbols(state: ServerState): void {
  const { connection, documents } = state;
  const index = new SymbolIndex(state);
  connection.onDocumentSymbol(
    state.about((document): DocumentSymbol[] | SymbolInformation[] => {
      const outline = documents.current(document).outline();
      const takesTrees = state.client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
      return takesTrees ? treeOf(document.text, outline) : informationOf(state, flattened(document.path, outline));
    }),
  );
  connection.onWorkspaceSymbol(({ query }) => informationOf(state, index.search(query)));
  connection.onFoldingRanges(
    state.about((document) =>
      documents
        .current(document)
        .foldingRanges()
        .flatMap((folded): FoldingRange[] => {
          const { start, end } = rangeIn(document.text, folded);
          // The line of the closing brace or directive stays in view.
          const endLine = folded.kind === "comment" ? end.line : end.line - 1;
          const kind = { block: undefined, comment: FoldingRangeKind.Comment, region: FoldingRangeKind.Region }[
            folded.kind
          ];
          return endLine > start.line ? [{ startLine: start.line, endLine, kind }] : [];
        }),
    ),
  );
}

function treeOf(text: TextDocument, items: readonly OutlineItem[]): DocumentSymbol[] {
  return items.map((item) => ({
    name: item.name,
    detail: item.detail,
    kind: KINDS[item.kind],
    range: rangeIn(text, item),
    selectionRange: rangeIn(text, item.nameRange),
    children: treeOf(text, item.children),
  }));
}

function flattened(file: string, items: readonly OutlineItem[], container?: string): FlatSymbol[] {
  return items.flatMap(({ name, kind, nameRange, children }) => [
    { file, ...nameRange, name, kind, container },
    ...flattened(file, children, name),
  ]);
}

function informationOf(state: ServerState, symbols: readonly FlatSymbol[]): SymbolInformation[] {
  return state.locations(symbols).map((each) => {
    const { name, kind, container } = each.place;
    return { name, kind: KINDS[kind], containerName: container, location: plainLocation(each) };
  });
}

/** The outline of every file, each read alone. That needs no includes, since it comes from the syntax. */
class SymbolIndex {
  private known = new Map<string, { readonly text: string; readonly symbols: readonly FlatSymbol[] }>();

  constructor(private readonly state: ServerState) {}

  search(query: string): FlatSymbol[] {
    const { workspace, uris } = this.state;
    const projects = workspace.roots.map((root) => workspace.projectOf(join(root, "any.hlsl")));
    const paths = new Set([...uris.opened.keys(), ...projects.flatMap(({ graph }) => [...graph.files])]);
    this.known = new Map([...paths].map((path) => [path, this.symbolsOf(path)]));
    const wanted = query.toLowerCase();
    const rank = ({ name }: FlatSymbol): number => name.toLowerCase().indexOf(wanted) * 1000 + name.length;
    const matches = [...this.known.values()].flatMap(({ symbols }) =>
      symbols.filter(({ name }) => name.toLowerCase().includes(wanted)),
    );
    return matches.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_WORKSPACE_SYMBOLS);
  }

  private symbolsOf(path: string): { text: string; symbols: readonly FlatSymbol[] } {
    const text = this.state.workspace.files.text(path) ?? "";
    const known = this.known.get(path);
    return known?.text === text ? known : { text, symbols: flattened(path, analyze(text, { bodiesIn: [] }).outline()) };
  }
}
