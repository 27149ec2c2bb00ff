// `hlslang/cli`.
import { fileURLToPath } from "node:url";
import type { Io } from "./io.js";
import { loadCommand } from "./load.js";

export type { Io };

const program = loadCommand(fileURLToPath(new URL(".", import.meta.url)), "single", () => false);
const kept = new program.KeptWork();

/**
 * Runs a command line (without the program's name), and resolves to its exit status. It never exits the process.
 * Calls share the text of unchanged files and the work on headers, which changes no result.
 */
export function main(argv: readonly string[], io: Io = {}): Promise<number> {
  return program.main(argv, io, kept);
}
