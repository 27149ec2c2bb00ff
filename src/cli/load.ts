// Loads the command's bundle through V8's code cache, which saves parsing and compiling it in every process.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import type * as Program from "./program.js";

export function loadCommand(folder: string): typeof Program {
  const filename = join(folder, "command.js");
  const script = new Script(readFileSync(filename, "latin1"), { filename });
  const module = { exports: {} as typeof Program };
  script.runInThisContext()(module, createRequire(filename), join(folder, "hlslang.cjs"));
  return module.exports;
}
