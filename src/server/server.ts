// The language server, on any connection. Each file in features/ answers one group of requests.
import { type Connection, type InitializeParams, TextDocumentSyncKind } from "vscode-languageserver";
import { serveCommands } from "./features/commands.js";
import { serveCompletion } from "./features/completion.js";
import { LEGEND, serveDecorations } from "./features/decorations.js";
import { serveCodeActions } from "./features/diagnostics.js";
import { serveNavigation } from "./features/navigation.js";
import { serveRename } from "./features/rename.js";
import { serveSymbols } from "./features/symbols.js";
import { COMMANDS } from "./protocol.js";
import { type Platform, ServerState } from "./state.js";

export function serve(connection: Connection, platform: Platform): ServerState {
  const state = new ServerState(connection, platform);
  connection.onInitialize((params) => {
    state.client = params.capabilities;
    state.isOwnExtension = params.initializationOptions?.isOwnExtension === true;
    state.workspace.roots = state.uris.setRoots(rootsOf(params));
    platform.onInitialize?.(params.initializationOptions ?? {});
    return {
      serverInfo: { name: "hlslang", version: HLSLANG_VERSION },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        completionProvider: { triggerCharacters: [".", ":", "[", "#", '"', "<", "/"] },
        signatureHelpProvider: { triggerCharacters: ["(", ","] },
        hoverProvider: true,
        definitionProvider: true,
        referencesProvider: true,
        documentHighlightProvider: true,
        renameProvider: params.capabilities.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
        documentSymbolProvider: true,
        workspaceSymbolProvider: true,
        foldingRangeProvider: true,
        inlayHintProvider: true,
        semanticTokensProvider: { legend: LEGEND, full: true },
        codeActionProvider: true,
        executeCommandProvider: { commands: Object.values(COMMANDS) },
      },
    };
  });
  connection.onDidChangeWatchedFiles(() => state.documents.refresh());
  state.documents.texts.onDidSave(() => state.documents.refresh());
  for (const feature of [
    serveCompletion,
    serveNavigation,
    serveRename,
    serveSymbols,
    serveDecorations,
    serveCodeActions,
    serveCommands,
  ]) {
    feature(state);
  }
  state.documents.texts.listen(connection);
  connection.listen();
  return state;
}

function rootsOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
}
