// Rename. It refuses rather than leave the shaders with another meaning.
import { basename } from "node:path";
import {
  LSPErrorCodes,
  type RenameParams,
  ResponseError,
  type TextDocumentPositionParams,
  type TextEdit,
} from "vscode-languageserver";
import type { Analysis, FileRange, Occurrence } from "../../api/index.js";
import type { OpenDocument } from "../documents.js";
import { append } from "../include-graph.js";
import { findReferences } from "../references.js";
import { rangeIn, type ServerState } from "../state.js";
import { occurrenceAt } from "./navigation.js";

const MAX_LISTED_PLACES = 5;

const refusal = (message: string): ResponseError => new ResponseError(LSPErrorCodes.RequestFailed, message);

export function serveRename(state: ServerState): void {
  const { connection, documents } = state;
  connection.onPrepareRename(
    state.about((document, { position }: TextDocumentPositionParams) =>
      rangeIn(document.text, renameable(documents.whole(document), document.text.offsetAt(position))),
    ),
  );
  connection.onRenameRequest(
    state.about((document, { position, newName }: RenameParams) => {
      const analysis = documents.whole(document);
      const origin = renameable(analysis, document.text.offsetAt(position));
      if (!/^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(newName)) throw refusal(`'${newName}' is not an identifier`);
      const { found, unknown } = findReferences(state.workspace, analysis, origin);
      const pasted = found.filter(({ isPasted }) => isPasted);
      if (pasted.length > 0) throw refusal(`'${origin.name}' is put together by a macro, at ${listed(state, pasted)}`);
      const locations = state.locations(found);
      if (!locations.some(({ place }) => place.isDeclaration))
        throw refusal(`'${origin.name}' is not declared in any file`);
      if (changesMeaning(state, document, origin, found, newName))
        throw refusal(`'${newName}' already means something there`);
      if (unknown.length > 0) {
        state.warn(`'${origin.name}' was left where no permutation shows what it means: ${listed(state, unknown)}`);
      }
      const { entryPoint = "main" } = documents.configurationOf(document).job.command.options;
      if (origin.kind === "function" && origin.name === entryPoint)
        state.warn(`the build still asks for the entry point '${entryPoint}'`);
      const changes = new Map<string, TextEdit[]>();
      for (const { uri, range } of locations) append(changes, uri, { range, newText: newName });
      return { changes: Object.fromEntries(changes) };
    }),
  );
}

function renameable(analysis: Analysis, offset: number): Occurrence {
  const origin = occurrenceAt(analysis, offset);
  if (origin === undefined) throw refusal("there is nothing to rename here");
  if (origin.ids.length === 0) throw refusal(`'${origin.name}' is built in`);
  return origin;
}

function listed(state: ServerState, places: readonly FileRange[]): string {
  const shown = state.locations(places.slice(0, MAX_LISTED_PLACES));
  const more = places.length > shown.length ? `, and ${places.length - shown.length} more` : "";
  return shown.map(({ place, range }) => `${basename(place.file)}:${range.start.line + 1}`).join(", ") + more;
}

/** Tries the edits on the document's own shader. A clash shows as a new error, or as uses that are gained or lost. */
function changesMeaning(
  { workspace, documents }: ServerState,
  document: OpenDocument,
  origin: Occurrence,
  found: readonly FileRange[],
  newName: string,
): boolean {
  const texts = new Map<string, string>();
  for (const { file, start, end } of found.toSorted((a, b) => b.start - a.start)) {
    const text = texts.get(file) ?? workspace.files.text(file) ?? "";
    texts.set(file, text.slice(0, start) + newName + text.slice(end));
  }
  const before = documents.whole(document);
  const configuration = documents.configurationOf(document);
  const after = workspace.files.withTexts(texts, () => workspace.analyze(configuration, document.path));
  const earlier = found.filter(({ file, start }) => file === origin.file && start < origin.start).length;
  const moved = origin.start + earlier * (newName.length - origin.name.length);
  const errorsOf = ({ diagnostics }: Analysis): number =>
    diagnostics.filter(({ severity, code }) => severity === "error" && code !== "missing-entry-point").length;
  return (
    errorsOf(after) > errorsOf(before) || after.references(moved).length !== before.references(origin.start).length
  );
}
