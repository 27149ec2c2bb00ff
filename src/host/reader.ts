// Reads source files.
import {
  type BigIntStats,
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
} from "node:fs";
import { decodeSource } from "../api/source.js";
import { CaseMatcher, locate, realPath, simplify } from "./paths.js";

export interface SourceText {
  readonly text: string;
  /** The same by every route to the file. */
  readonly identity: string;
}

/** Where the sources of a compile come from. */
export interface SourceFiles {
  /** Undefined unless a plain file is there. */
  find(cwd: string, path: string): SourceText | undefined;
  read(cwd: string, path: string): SourceText;
  /** The same file's name without `.` and needless `..`. */
  simplify(cwd: string, path: string): string;
  /** The name of a file that differs from `path` only in case, if there is one; else `path`. */
  respell(cwd: string, path: string): string;
}

/** Some network and user-space file systems number every file 0. */
export function identityOf(stats: BigIntStats, path: string): string {
  return stats.ino === 0n ? realPath(path) : `${stats.dev}:${stats.ino}`;
}

/** Undefined if nothing is there, also when part of the path is a file or is no possible name. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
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

/** Looks at each path once, so that the jobs of one build share the work and see the same text. */
export class FileReader implements SourceFiles {
  private readonly files = new Map<string, SourceText | undefined>();
  private readonly simplified = new Map<string, string>();
  private readonly matcher = new CaseMatcher();

  /** `load` reads a file by its absolute path. It gets the file's status, if that is at hand. */
  constructor(private readonly load: (path: string, stats?: Stats) => SourceText = readSource) {}

  find(cwd: string, path: string): SourceText | undefined {
    const absolute = locate(cwd, path);
    if (!this.files.has(absolute)) {
      const stats = statOf(absolute);
      this.files.set(absolute, stats?.isFile() ? this.load(absolute, stats) : undefined);
    }
    return this.files.get(absolute);
  }

  read(cwd: string, path: string): SourceText {
    const absolute = locate(cwd, path);
    const file = this.files.get(absolute) ?? this.load(absolute);
    this.files.set(absolute, file);
    return file;
  }

  simplify(cwd: string, path: string): string {
    const key = `${cwd}\0${path}`;
    const simple = this.simplified.get(key) ?? simplify(cwd, path);
    this.simplified.set(key, simple);
    return simple;
  }

  respell(cwd: string, path: string): string {
    return this.matcher.respell(cwd, path);
  }
}
