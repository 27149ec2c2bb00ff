// Reads source files. Paths are absolute.
import { type BigIntStats, closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { decodeSource } from "../api/source.js";
import { realPath } from "./paths.js";

export interface SourceText {
  readonly text: string;
  /** The same by every route to the file. */
  readonly identity: string;
}

/** Some network and user-space file systems number every file 0. */
export function identityOf(stats: BigIntStats, path: string): string {
  return stats.ino === 0n ? realPath(path) : `${stats.dev}:${stats.ino}`;
}

/** Undefined if nothing is there, also when part of the path is a file or is no possible name. */
export function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function readSource(path: string): SourceText {
  const descriptor = openSync(path, "r");
  try {
    const stats = fstatSync(descriptor, { bigint: true });
    return { text: decodeSource(readToEnd(descriptor, stats)), identity: identityOf(stats, path) };
  } finally {
    closeSync(descriptor);
  }
}

/** One call reads a file whose size is right. Asking for a byte more shows whether it is. */
function readToEnd(descriptor: number, stats: BigIntStats): Uint8Array {
  if (!stats.isFile()) return readFileSync(descriptor);
  const size = Number(stats.size);
  const bytes = Buffer.allocUnsafe(size + 1);
  return readSync(descriptor, bytes, 0, size + 1, 0) === size ? bytes.subarray(0, size) : readFileSync(descriptor);
}

/** Reads each file once, so that the jobs of one build share the work and see the same text. */
export class FileReader {
  private readonly files = new Map<string, SourceText>();

  /** `load` reads a file that this reader has not seen. It gets the file's status, if that is at hand. */
  constructor(private readonly load: (path: string, stats?: BigIntStats) => SourceText = readSource) {}

  /** Undefined unless a plain file is there. */
  find(path: string): SourceText | undefined {
    const known = this.files.get(path);
    if (known) return known;
    const stats = statOf(path);
    return stats?.isFile() ? this.read(path, stats) : undefined;
  }

  read(path: string, stats?: BigIntStats): SourceText {
    let file = this.files.get(path);
    if (file === undefined) {
      file = this.load(path, stats);
      this.files.set(path, file);
    }
    return file;
  }
}
