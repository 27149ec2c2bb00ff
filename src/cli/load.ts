// Loads the command's bundle through V8's code cache, which saves parsing and compiling it in every process.
import { accessSync, constants, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { destinationOf, writeWhole } from "../host/writer.js";
import type * as Program from "./program.js";

/**
 * `folder` holds the bundle. If `mayMakeCache` says so, a missing cache is made there, which changes V8's flags briefly.
 * A cache fits only the flags that it was made under, so each use has one of its own.
 */
export function loadCommand(folder: string, use: "single" | "resident", mayMakeCache: () => boolean): typeof Program {
  const require = createRequire(join(folder, "command.js"));
  const run = <Exports>(name: string, ...scope: unknown[]): Exports => {
    // V8 checks its own version and flags, but of the source only the length.
    const cachePath = join(folder, `${name}-${use}-${HLSLANG_DIGEST}-${process.version}.cache`);
    const module = { exports: {} as Exports };
    loadScript(join(folder, `${name}.js`), cachePath, mayMakeCache(), require).runInThisContext()(module, ...scope);
    return module.exports;
  };

  // WGSL and the dumps are a script of their own, which takes what it shares with the command from that.
  let parts: unknown;
  const loadParts = (): unknown => {
    parts ??= run("parts", (name: string) => (name === "./shared.js" ? command.shared : require(name)));
    return parts;
  };
  const command = run<typeof Program & { shared: unknown }>("command", require, join(folder, "hlslang.cjs"), loadParts);
  return command;
}

function loadScript(filename: string, cachePath: string, mayMakeCache: boolean, require: NodeJS.Require): Script {
  const source = readFileSync(filename, "latin1");
  const cachedData = readCache(cachePath);

  let script = new Script(source, { filename, cachedData });
  const isMissing = !cachedData || script.cachedDataRejected;
  if (isMissing && mayMakeCache && process.execArgv.length === 0) {
    try {
      accessSync(dirname(cachePath), constants.W_OK);
      script = compileEagerly(source, filename, require("node:v8"));
      const data = script.createCachedData();
      // It is code, so others may not write to it, whatever the process's mask is.
      writeWhole(destinationOf(cachePath), Buffer.concat([data, data]), 0o022);
    } catch {
      // An installation that cannot be written to starts more slowly.
    }
  }
  return script;
}

/**
 * V8 trusts a cache's contents, and crashes on a damaged one. So the file holds the cache twice: comparing the halves
 * is quicker than loading any of Node's checksums.
 */
function readCache(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const first = bytes.subarray(0, Math.floor(bytes.length / 2));
    return first.length > 0 && first.equals(bytes.subarray(first.length)) ? first : undefined;
  } catch {
    return undefined;
  }
}

/** A cache holds only the functions that have been compiled, so all of them are. */
function compileEagerly(source: string, filename: string, v8: typeof import("node:v8")): Script {
  v8.setFlagsFromString("--no-lazy");
  // Another line offset, so that V8 does not hand back the lazy script that it has just compiled.
  const script = new Script(source, { filename, lineOffset: 1 });
  v8.setFlagsFromString("--lazy");
  return script;
}
