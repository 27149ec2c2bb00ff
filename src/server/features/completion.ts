// Completion and signature help.
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionParams,
  type SignatureHelp,
  type SignatureHelpParams,
} from "vscode-languageserver";
import type { Completion } from "../../api/index.js";
import { rangeIn, type ServerState } from "../state.js";

const KINDS: Readonly<Record<Completion["kind"], CompletionItemKind>> = {
  namespace: CompletionItemKind.Module,
  struct: CompletionItemKind.Struct,
  enum: CompletionItemKind.Enum,
  enumerator: CompletionItemKind.EnumMember,
  type: CompletionItemKind.Class,
  typeParameter: CompletionItemKind.TypeParameter,
  buffer: CompletionItemKind.Struct,
  function: CompletionItemKind.Function,
  method: CompletionItemKind.Method,
  field: CompletionItemKind.Field,
  variable: CompletionItemKind.Variable,
  parameter: CompletionItemKind.Variable,
  constant: CompletionItemKind.Constant,
  macro: CompletionItemKind.Constant,
  semantic: CompletionItemKind.Value,
  attribute: CompletionItemKind.Property,
  keyword: CompletionItemKind.Keyword,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
};

export function serveCompletion(state: ServerState): void {
  const { connection, documents } = state;
  connection.onCompletion(
    state.about((document, { position, context }: CompletionParams): CompletionItem[] => {
      const { text } = document;
      const completions = documents.current(document).complete(text.offsetAt(position));
      const { items } = completions;
      // A character such as `<` or `:` is more often an operator, after which nobody wants a list of every name.
      if (context?.triggerCharacter && items.some(({ label }) => label === "return")) return [];
      const range = rangeIn(text, completions);
      const width = `${items.length}`.length;
      return items.map(({ label, kind, detail, documentation }, i) => ({
        label,
        kind: KINDS[kind],
        detail,
        documentation,
        sortText: `${i}`.padStart(width, "0"),
        // An editor replaces the word before the cursor by itself, but a file's name is more than a word.
        textEdit: kind === "file" || kind === "folder" ? { range, newText: label } : undefined,
      }));
    }),
  );
  connection.onSignatureHelp(
    state.about((document, { position }: SignatureHelpParams): SignatureHelp | null => {
      const help = documents.current(document).signatureHelp(document.text.offsetAt(position));
      if (help === undefined) return null;
      const information = state.client.textDocument?.signatureHelp?.signatureInformation;
      const takesOffsets = information?.parameterInformation?.labelOffsetSupport;
      const signatures = help.signatures.map(({ label, parameters, documentation }) => ({
        label,
        documentation,
        parameters: parameters.map(({ start, end }) => ({
          label: takesOffsets ? ([start, end] as [number, number]) : label.slice(start, end),
        })),
      }));
      return { ...help, signatures };
    }),
  );
}
