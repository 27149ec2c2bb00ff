// A client of the built language server, on a folder that lasts for one test.
import { spawn } from "node:child_process";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Folder, PROGRAM } from "./folder.js";

export class Editor {
  /** The latest diagnostics of each file, as `line code`. */
  diagnostics = new Map();
  messages = [];
  documents = new Map();

  static async start(files, capabilities = {}) {
    const editor = new Editor();
    editor.folder = new Folder(files);
    editor.process = spawn(process.execPath, [PROGRAM, "--lsp"]);
    const { stdin, stdout } = editor.process;
    const connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    editor.connection = connection;
    onTestFinished(() => {
      connection.dispose();
      editor.process.kill();
    });
    connection.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) => {
      editor.diagnostics.set(editor.nameOf(uri), { version, diagnostics });
    });
    connection.onNotification("window/showMessage", ({ message }) => editor.messages.push(message));
    connection.listen();
    const answer = await connection.sendRequest("initialize", {
      processId: null,
      rootUri: editor.uri("."),
      capabilities,
    });
    editor.capabilities = answer.capabilities;
    await connection.sendNotification("initialized", {});
    return editor;
  }

  uri(name) {
    return pathToFileURL(join(this.folder.path, name)).href;
  }

  nameOf(uri) {
    return relative(this.folder.path, fileURLToPath(uri));
  }

  /** Opens a file, or replaces its text. */
  type(name, text = this.folder.text(name)) {
    const [uri, version] = [this.uri(name), (this.documents.get(name)?.version ?? 0) + 1];
    this.documents.set(name, TextDocument.create(uri, "hlsl", version, text));
    if (version === 1)
      this.notify("textDocument/didOpen", { textDocument: { uri, version, text, languageId: "hlsl" } });
    else this.notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
  }

  notify(method, params) {
    void this.connection.sendNotification(method, params);
  }

  /** What is shown for the file's current text, as `line code`; undefined until something is. */
  shown(name) {
    const { version, diagnostics } = this.diagnostics.get(name) ?? {};
    if (version !== this.documents.get(name).version) return undefined;
    return diagnostics.map(({ range, code }) => `${range.start.line + 1} ${code}`);
  }

  /** The position at the end of the first `text` in an open file. */
  after(name, text) {
    const document = this.documents.get(name);
    return document.positionAt(document.getText().indexOf(text) + text.length);
  }

  /** A request about a file, which is opened if need be, at the end of the first `text` in it. */
  ask(method, name, text = "", params = {}) {
    if (!this.documents.has(name)) this.type(name);
    const at = { textDocument: { uri: this.uri(name) }, position: this.after(name, text) };
    return this.connection.sendRequest(`textDocument/${method}`, { ...at, ...params });
  }

  command(command, ...args) {
    return this.connection.sendRequest("workspace/executeCommand", { command, arguments: args });
  }

  /** The texts that a workspace edit would leave, by file. */
  applied({ changes }) {
    const edited = Object.entries(changes).map(([uri, edits]) => {
      const name = this.nameOf(uri);
      const document = this.documents.get(name) ?? TextDocument.create(uri, "hlsl", 0, this.folder.text(name));
      return [name, TextDocument.applyEdits(document, edits)];
    });
    return Object.fromEntries(edited);
  }
}

/** A compile_commands.json of these command lines. */
export const database = (...lines) =>
  JSON.stringify(lines.map((line) => ({ directory: ".", command: `hlslang ${line}` })));
