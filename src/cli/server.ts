// `--lsp` and `--check` are in a bundle of their own, which no compile loads.
import { createRequire } from "node:module";
import type * as Server from "../server/node.js";

export function loadServer(): typeof Server {
  return createRequire(HLSLANG_PROGRAM)("./server.cjs");
}
