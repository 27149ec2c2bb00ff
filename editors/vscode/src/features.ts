// What the extension adds to the client library: dimmed inactive code, and the three commands.
import * as vscode from "vscode";
import type { BaseLanguageClient, LanguageClientOptions } from "vscode-languageclient";
import {
  COMMANDS,
  INACTIVE_CODE,
  type InactiveCode,
  PERMUTATIONS,
  type Permutations,
  type ServerOutput,
} from "../../../src/server/protocol.js";

const OUTPUT_SCHEME = "hlslang-output";

/** `createClient` is all that differs between the desktop and the web. */
export async function start(
  { subscriptions }: vscode.ExtensionContext,
  createClient: (options: LanguageClientOptions) => BaseLanguageClient,
): Promise<BaseLanguageClient> {
  const showOutput = outputViewer(subscriptions);
  const client = createClient({
    documentSelector: [{ language: "hlsl" }],
    initializationOptions: { isOwnExtension: true },
    middleware: {
      // Code actions run the server's commands too, so both ways to them meet here.
      async executeCommand(command, args, next) {
        if (command === COMMANDS.show) return showOutput(await next(command, args));
        const label = args[1] ?? (await pickPermutation(client, args[0]));
        return label === undefined ? undefined : next(command, [args[0], label]);
      },
    },
  });
  const run = (command: string, emit?: string) => (): unknown => {
    const editor = vscode.window.activeTextEditor;
    if (editor === undefined) return undefined;
    const uri = client.code2ProtocolConverter.asUri(editor.document.uri);
    const position = client.code2ProtocolConverter.asPosition(editor.selection.active);
    return vscode.commands.executeCommand(command, uri, ...(emit ? [position, emit] : []));
  };
  subscriptions.push(
    client,
    vscode.commands.registerCommand("hlslang.showSpirv", run(COMMANDS.show, "spirv")),
    vscode.commands.registerCommand("hlslang.showWgsl", run(COMMANDS.show, "wgsl")),
    vscode.commands.registerCommand("hlslang.choosePermutation", run(COMMANDS.permutation)),
  );
  dimInactiveCode(client, subscriptions);
  await client.start();
  return client;
}

async function pickPermutation(client: BaseLanguageClient, uri: string): Promise<string | undefined> {
  const { labels, current } = await client.sendRequest<Permutations>(PERMUTATIONS, { uri });
  const items = labels.map((label) => ({ label, description: label === current ? "current" : undefined }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Analyse the file as" }))?.label;
}

/** Output opens beside the source, read-only, so that closing it asks nothing. */
function outputViewer(subscriptions: vscode.Disposable[]): (output: ServerOutput) => Promise<void> {
  const texts = new Map<string, string>();
  const changes = new vscode.EventEmitter<vscode.Uri>();
  subscriptions.push(
    changes,
    vscode.workspace.registerTextDocumentContentProvider(OUTPUT_SCHEME, {
      onDidChange: changes.event,
      provideTextDocumentContent: (uri) => texts.get(uri.path),
    }),
  );
  return async ({ name, text }) => {
    const uri = vscode.Uri.from({ scheme: OUTPUT_SCHEME, path: `/${name}` });
    texts.set(uri.path, text);
    changes.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  };
}

function dimInactiveCode(client: BaseLanguageClient, subscriptions: vscode.Disposable[]): void {
  const style = vscode.window.createTextEditorDecorationType({ opacity: "0.5" });
  const inactive = new Map<string, vscode.Range[]>();
  const decorate = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(style, inactive.get(editor.document.uri.toString()) ?? []);
    }
  };
  subscriptions.push(
    style,
    client.onNotification(INACTIVE_CODE, ({ uri, ranges }: InactiveCode) => {
      inactive.set(
        uri,
        ranges.map((range) => client.protocol2CodeConverter.asRange(range)),
      );
      decorate();
    }),
    vscode.window.onDidChangeVisibleTextEditors(decorate),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => inactive.delete(uri.toString())),
  );
}
