// Keeps the text of source files between builds. Each use asks the file system whether the file is still the same.
import type { Stats } from "node:fs";
import { readSource, type SourceText, statOf } from "./reader.js";

/**
 * A file's times move in steps, of up to two seconds, so one that was read this soon after a change may change again
 * and show no sign of it.
 */
const SETTLED_MS = 2500;
const MAX_CHARACTERS = 64 * 1024 * 1024;

interface Entry {
  readonly file: SourceText;
  /** From before the file was read. Undefined if it had not settled. */
  readonly stats: Stats | undefined;
}

/** The time of the last change of status catches a tool that puts the modification time back. */
function isSame(a: Stats, b: Stats): boolean {
  return a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino && a.dev === b.dev;
}

export class SourceCache {
  private readonly entries = new Map<string, Entry>();
  private characters = 0;

  /** Undefined for a pipe or a device. `stats` must be fresh. */
  read(path: string, stats = statOf(path)): SourceText | undefined {
    if (stats && !stats.isFile() && !stats.isDirectory()) return undefined;
    const known = this.entries.get(path);
    if (stats && known?.stats && isSame(known.stats, stats)) return known.file;

    const isSettled = stats && Date.now() - Math.max(stats.ctimeMs, stats.mtimeMs) > SETTLED_MS;
    const file = readSource(path);
    this.characters += file.text.length + path.length;
    if (this.characters > MAX_CHARACTERS) {
      this.entries.clear();
      this.characters = 0;
    }
    this.entries.set(path, { file, stats: isSettled ? stats : undefined });
    return file;
  }
}
