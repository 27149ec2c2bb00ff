// The extension on the desktop. The server is a process of its own, on the editor's Node.
import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { PROJECT_FILES } from "../../../src/server/protocol.js";
import { start } from "./features.js";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = { module: context.asAbsolutePath("dist/server.cjs"), transport: TransportKind.stdio };
  const fileEvents = vscode.workspace.createFileSystemWatcher(PROJECT_FILES);
  context.subscriptions.push(fileEvents);
  await start(context, (options) => new LanguageClient("hlslang", server, { ...options, synchronize: { fileEvents } }));
}
