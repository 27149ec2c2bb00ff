// Which files of a folder may include which, by the text of their `#include` lines. It is only a guess at where to
// look: the name's last part is all that is compared, and an analysis then shows whether the guess was right.
import { type Dirent, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Files } from "./files.js";

const SHADER =
  /\.(?:hlsl|fx|usf|shader|compute|[vphdgcma]sh|vert|frag|comp|geom|tes[ce]|mesh|task|r(?:gen|int|[ac]hit|miss|call))$/i;
const HEADER = /\.(?:hlsli|hlslh|hlslinc|fxh|ush|cginc)$/i;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*[/\\])?([^">\n]+)/gm;

/** A server that is started in a home folder must still answer. */
const MAX_ENTRIES = 100_000;

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export const isHeaderName = (path: string): boolean => !SHADER.test(path);

const keyOf = (path: string): string => basename(path).toLowerCase();

export class IncludeGraph {
  /** Those named like shaders or their headers, those that are `known` to be, and all that they may include. */
  readonly files: ReadonlySet<string>;
  private readonly includers = new Map<string, string[]>();

  constructor(root: string, known: Iterable<string>, files: Files) {
    const byName = listFiles(root);
    const found = new Set([
      ...known,
      ...[...byName.values()].flat().filter((path) => SHADER.test(path) || HEADER.test(path)),
    ]);
    for (const path of found) {
      for (const [, name] of files.text(path)?.matchAll(INCLUDE) ?? []) {
        const key = name.toLowerCase();
        if (!this.includers.has(key)) for (const included of byName.get(key) ?? []) found.add(included);
        append(this.includers, key, path);
      }
    }
    this.files = found;
  }

  /** The files themselves, and then those that may include one, the most direct first. */
  reaching(paths: Iterable<string>): Set<string> {
    const reached = new Set(paths);
    for (const path of reached) for (const includer of this.includers.get(keyOf(path)) ?? []) reached.add(includer);
    return reached;
  }

  isIncluded(path: string): boolean {
    return this.includers.get(keyOf(path))?.some((includer) => includer !== path) ?? false;
  }
}

function listFiles(root: string): Map<string, string[]> {
  const byName = new Map<string, string[]>();
  const folders = [root];
  let count = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (count++ > MAX_ENTRIES) return byName;
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.isFile()) append(byName, keyOf(entry.name), join(folder, entry.name));
    }
  }
  return byName;
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
