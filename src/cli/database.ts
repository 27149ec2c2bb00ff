// Reads a JSON Compilation Database.
import { dirname } from "node:path";
import { locate, simplify } from "../host/paths.js";
import { readSource } from "../host/reader.js";
import { Failure, withFile } from "./failure.js";
import { splitWords } from "./shell.js";

/** A command line and the folder that it runs in. */
export interface Invocation {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** Compiled if `argv` names no input. */
  readonly file: string | undefined;
}

export function readDatabase(path: string, cwd: string): Invocation[] {
  const absolute = locate(cwd, path);
  const entries: unknown = withFile("read", `'${path}'`, () => JSON.parse(readSource(absolute).text));
  if (!Array.isArray(entries)) throw new Failure(`'${path}' is not a JSON Compilation Database, which is an array`);
  return entries.map((entry: Record<string, unknown> | null, i) => {
    const { directory = ".", file, command, arguments: listed } = entry ?? {};
    const argv = listed ?? (typeof command === "string" ? splitWords(command) : undefined);
    if (!Array.isArray(argv) || argv.some((word) => typeof word !== "string") || typeof directory !== "string") {
      throw new Failure(`entry ${i + 1} of '${path}' needs "directory", and "arguments" or "command"`);
    }
    return {
      argv: argv.slice(1),
      cwd: simplify(cwd, locate(dirname(absolute), directory)),
      file: typeof file === "string" ? file : undefined,
    };
  });
}
