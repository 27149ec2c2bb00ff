// The extension in a browser. The server is a worker, which cannot read the workspace, so it is sent the files.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/browser";
import { decodeSource } from "../../../../src/api/source.js";
import { FILES, type FileTexts, PROJECT_FILES } from "../../../../src/server/protocol.js";
import { start } from "../features.js";

const MOST_FILES = 5000;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  // The editor can read an extension's files wherever it is hosted, but cannot start a worker from every such place.
  const script = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, "dist/web-server.js"));
  const worker = new Worker(URL.createObjectURL(new Blob([script.slice()], { type: "text/javascript" })));
  const watcher = vscode.workspace.createFileSystemWatcher(PROJECT_FILES);
  context.subscriptions.push(watcher, { dispose: () => worker.terminate() });
  const files = await read(await vscode.workspace.findFiles(PROJECT_FILES, "**/node_modules/**", MOST_FILES));
  const client = await start(context, (options) => {
    const initializationOptions = { ...options.initializationOptions, files };
    return new LanguageClient("hlslang", "hlslang", worker, { ...options, initializationOptions });
  });
  const update = async (uri: vscode.Uri): Promise<void> => client.sendNotification(FILES, { files: await read([uri]) });
  context.subscriptions.push(watcher.onDidCreate(update), watcher.onDidChange(update), watcher.onDidDelete(update));
}

function read(uris: readonly vscode.Uri[]): Promise<FileTexts> {
  const textOf = (uri: vscode.Uri): Thenable<string | null> =>
    vscode.workspace.fs.readFile(uri).then(decodeSource, () => null);
  return Promise.all(uris.map(async (uri) => ({ uri: uri.toString(), text: await textOf(uri) })));
}
