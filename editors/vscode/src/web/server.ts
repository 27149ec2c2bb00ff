// The server in a worker. The build gives it file-system.ts in place of `node:fs`.
import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import { FILES, type FileTexts } from "../../../../src/server/protocol.js";
import { serve } from "../../../../src/server/server.js";
import { putFile } from "./file-system.js";

const connection = createConnection(new BrowserMessageReader(self), new BrowserMessageWriter(self));
const state = serve(connection, { onInitialize: ({ files = [] }) => store(files as FileTexts) });
connection.onNotification(FILES, ({ files }: { files: FileTexts }) => {
  store(files);
  state.documents.refresh();
});

function store(files: FileTexts): void {
  for (const { uri, text } of files) {
    const path = state.uris.pathOf(uri);
    if (path !== undefined) putFile(path, text);
  }
}
