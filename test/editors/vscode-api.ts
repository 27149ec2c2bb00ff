// A stand-in for VS Code's API: enough for the real client library to start, and to talk about one open document.
import { readFileSync } from "node:fs";
import { URI, Utils } from "vscode-uri";

const DISPOSABLE = { dispose() {} };

class EventEmitter {
  listeners = new Set();
  event = (listener, self) => {
    const bound = listener.bind(self);
    this.listeners.add(bound);
    return { dispose: () => this.listeners.delete(bound) };
  };
  fire(value) {
    for (const listener of this.listeners) listener(value);
  }
  dispose() {}
}

class Position {
  constructor(line, character) {
    Object.assign(this, { line, character });
  }
}

class Range {
  constructor(...numbers) {
    this.start = new Position(numbers[0], numbers[1]);
    this.end = new Position(numbers[2], numbers[3]);
  }
}

class Diagnostic {
  constructor(range, message) {
    Object.assign(this, { range, message });
  }
}

/** What is not given is a function that registers nothing. */
const namespace = (members) =>
  new Proxy(members, { get: (known, key) => (key in known ? known[key] : () => DISPOSABLE) });

/** `files` are texts by name, under `root`. The first is open. `shown` collects what the user would see. */
export function fakeVscode(root, files) {
  const uriOf = (name) => Utils.joinPath(URI.parse(root), name);
  const [[name, text]] = Object.entries(files);
  const document = { uri: uriOf(name), languageId: "hlsl", version: 1, getText: () => text };
  const shown = { diagnostics: undefined, dimmed: undefined, output: undefined, log: [] };
  const editor = {
    document,
    selection: { active: new Position(0, 0) },
    setDecorations: (_, ranges) =>
      Object.assign(shown, { dimmed: ranges.map(({ start, end }) => [start.line, end.line]) }),
  };
  const commands = new Map();
  let contentProvider = null;
  const log = (line) => void shown.log.push(line);
  const api = {
    version: "1.114.0",
    Uri: Object.assign(URI, { joinPath: Utils.joinPath }),
    EventEmitter,
    Position,
    Range,
    Diagnostic,
    Disposable: class {
      static from = () => DISPOSABLE;
      dispose() {}
    },
    CancellationTokenSource: class {
      token = { isCancellationRequested: false, onCancellationRequested: () => DISPOSABLE };
      cancel() {}
      dispose() {}
    },
    env: { appName: "Test", language: "en" },
    commands: {
      registerCommand: (id, run) => commands.set(id, run) && DISPOSABLE,
      executeCommand: async (id, ...args) => commands.get(id)(...args),
    },
    languages: namespace({
      match: (selector, { languageId }) => Number([selector].flat().some(({ language }) => language === languageId)),
      createDiagnosticCollection: () =>
        namespace({ set: (_, list) => Object.assign(shown, { diagnostics: list.map(({ message }) => message) }) }),
    }),
    window: namespace({
      activeTextEditor: editor,
      visibleTextEditors: [editor],
      tabGroups: namespace({ all: [] }),
      createOutputChannel: () => namespace({ logLevel: 3, error: log, warn: log }),
      showErrorMessage: async (message) => log(message),
      showQuickPick: async (items) => items.at(-1),
      showTextDocument: async (uri) =>
        Object.assign(shown, { output: contentProvider.provideTextDocumentContent(uri) }),
    }),
    workspace: namespace({
      textDocuments: [document],
      notebookDocuments: [],
      workspaceFolders: [{ uri: URI.parse(root), name: "project", index: 0 }],
      rootPath: undefined,
      getConfiguration: () => ({ get: (_, fallback) => fallback }),
      createFileSystemWatcher: () => namespace({}),
      findFiles: async () => Object.keys(files).map(uriOf),
      fs: {
        async readFile(uri) {
          const text = files[uri.path.slice(URI.parse(root).path.length + 1)];
          return uri.scheme === "file" ? readFileSync(uri.fsPath) : new TextEncoder().encode(text);
        },
      },
      registerTextDocumentContentProvider(_, provider) {
        contentProvider = provider;
        return DISPOSABLE;
      },
    }),
  };
  // The library extends many of the API's classes as it loads, and reads many of its enums.
  const source = new Proxy(api, { get: (known, key) => (known[key] ??= class {}) });
  return { api: new Proxy(source, { getPrototypeOf: () => source }), shown };
}
