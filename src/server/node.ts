// dist/server.cjs, which the command loads for `--lsp` and `--check`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "./server.js";

export { checkFiles } from "./check.js";

/** The protocol ends the process when the editor says so, or goes away. */
export function serveOnStandardStreams(): Promise<never> {
  let folder: string | undefined;
  process.on("exit", () => folder && rmSync(folder, { recursive: true, force: true }));
  serve(createConnection(process.stdin, process.stdout), {
    saveOutput(name, text) {
      folder ??= mkdtempSync(join(tmpdir(), "hlslang-"));
      writeFileSync(join(folder, name), text);
      return pathToFileURL(join(folder, name)).href;
    },
  });
  return new Promise(() => {});
}
