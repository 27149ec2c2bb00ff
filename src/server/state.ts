// What the features of the server share.
import {
  type ClientCapabilities,
  type Connection,
  type Location,
  MessageType,
  type Range,
  ShowMessageNotification,
  type TextDocumentIdentifier,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { FileRange, TextRange } from "../api/index.js";
import { Documents, type OpenDocument } from "./documents.js";
import { publish } from "./features/diagnostics.js";
import { Uris } from "./uris.js";
import { Workspace } from "./workspace.js";

export interface Platform {
  /** Puts text where an editor can open it, and gives its URI. */
  readonly saveOutput?: (name: string, text: string) => string;
  /** Gets the client's initialization options, once the workspace's folders are known. */
  readonly onInitialize?: (options: Readonly<Record<string, unknown>>) => void;
}

export class ServerState {
  client: ClientCapabilities = {};
  /** Our own extension dims inactive code by itself, and opens the output of commands. */
  isOwnExtension = false;
  readonly uris = new Uris();
  readonly workspace = new Workspace((message) => this.warn(message));
  readonly documents: Documents;

  constructor(
    readonly connection: Connection,
    readonly platform: Platform,
  ) {
    this.documents = new Documents(
      this.workspace,
      this.uris,
      (document, analysis) => publish(this, document, analysis),
      (thrown) => connection.console.error(thrown instanceof Error ? `${thrown.stack}` : `${thrown}`),
    );
  }

  /** A handler of requests about an open document. One about any other gets no answer. */
  about<Params extends { textDocument: TextDocumentIdentifier }, Answer>(
    handle: (document: OpenDocument, params: Params) => Answer,
  ): (params: Params) => Answer | null {
    return (params) => {
      const document = this.documents.get(params.textDocument.uri);
      return document ? handle(document, params) : null;
    };
  }

  /** What lies in no file, such as a built-in header, is left out. */
  locations<Place extends FileRange>(places: readonly Place[]): (Location & { readonly place: Place })[] {
    const texts = new Map<string, TextDocument | undefined>();
    return places.flatMap((place) => {
      if (!texts.has(place.file)) texts.set(place.file, this.textOf(place.file));
      const text = texts.get(place.file);
      return text ? { uri: text.uri, range: rangeIn(text, place), place } : [];
    });
  }

  warn(message: string): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  }

  private textOf(path: string): TextDocument | undefined {
    const text = this.workspace.files.text(path);
    if (text === undefined) return undefined;
    return this.documents.at(path)?.text ?? TextDocument.create(this.uris.uriOf(path), "hlsl", 0, text);
  }
}

export function rangeIn(text: TextDocument, { start, end }: TextRange): Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}

export const plainLocation = ({ uri, range }: Location): Location => ({ uri, range });
