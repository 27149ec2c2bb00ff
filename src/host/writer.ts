// Writes output files. Paths are absolute.
import {
  appendFileSync,
  type BigIntStats,
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { dirname } from "node:path";
import { linkChain, locate } from "./paths.js";
import { writeAll } from "./streams.js";

/** What a path leads to. */
export interface Destination {
  /** Past any links. */
  readonly path: string;
  /** Undefined if nothing is there yet. */
  readonly stats: BigIntStats | undefined;
  /** The process's own open file that the path names, such as 1 for /dev/stdout. */
  readonly descriptor: number | undefined;
}

/** Where the outputs of a compile go. */
export interface OutputFiles {
  destinationOf(cwd: string, path: string): Destination;
  write(destination: Destination, contents: string | Uint8Array): void;
}

export const DISK: OutputFiles = {
  destinationOf: (cwd, path) => destinationOf(locate(cwd, path)),
  write: writeWhole,
};

/** Each thread has one of its own. File systems are quicker with a name that they have just seen. */
const DRAFT_NAME = `.hlslang-${process.pid}-${Math.floor(Math.random() * 2 ** 30)}.tmp`;

const STANDARD_STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

export function descriptorNamed(path: string): number | undefined {
  if (!path.startsWith("/dev/") && !path.startsWith("/proc/")) return undefined;
  if (STANDARD_STREAMS.includes(path)) return STANDARD_STREAMS.indexOf(path);
  const digits = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function destinationOf(path: string): Destination {
  const descriptor = descriptorNamed(path);
  const stats = descriptor === undefined ? lstatSync(path, { bigint: true, throwIfNoEntry: false }) : undefined;
  if (!stats?.isSymbolicLink()) return { path, stats, descriptor };
  const chain = linkChain(path);
  const end = chain.find((each) => descriptorNamed(each) !== undefined) ?? chain[chain.length - 1];
  // Links that go round in a circle have no end, as the write will report.
  return linkChain(end).length > 1 && descriptorNamed(end) === undefined
    ? { path, stats, descriptor }
    : destinationOf(end);
}

/** Whether writing there replaces a file's contents. Devices, pipes and open files take any number of writes. */
export function isReplaced({ stats, descriptor }: Destination): boolean {
  return descriptor === undefined && (stats === undefined || stats.isFile());
}

/**
 * Writes a file whole or not at all: whatever happens, a reader finds the old contents or the new. `umask` takes
 * permissions from what is made, as the process's own mask does.
 */
export function writeWhole(destination: Destination, contents: string | Uint8Array, umask = 0): void {
  const { path, stats, descriptor } = destination;
  const bytes = typeof contents === "string" ? Buffer.from(contents) : contents;
  if (descriptor !== undefined) return writeAll(descriptor, bytes);
  if (!isReplaced(destination)) return appendFileSync(path, bytes);
  if (stats && Number(stats.size) === bytes.length && touchIfEqual(path, bytes)) return;

  const draft = locate(dirname(path), DRAFT_NAME);
  const file = create(draft, umask);
  try {
    try {
      writeAll(file, bytes);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } catch (thrown) {
    rmSync(draft, { force: true });
    throw thrown;
  }
}

function create(path: string, umask: number): number {
  try {
    return openSync(path, "wx", 0o666 & ~umask);
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== "ENOENT") throw thrown;
    mkdirSync(dirname(path), { recursive: true, mode: 0o777 & ~umask });
    return openSync(path, "wx", 0o666 & ~umask);
  }
}

/**
 * An edit to a shared header leaves most outputs as they were, and replacing a file can take longer than compiling it,
 * since file systems flush then. Build tools still need to see a new time.
 */
function touchIfEqual(path: string, bytes: Uint8Array): boolean {
  try {
    if (!readFileSync(path).equals(bytes)) return false;
    // Rounded up, so that it is not older than an input saved in the same millisecond.
    const now = (Date.now() + 1) / 1000;
    utimesSync(path, now, now);
    return true;
  } catch {
    // Another user's file may be replaced, though not read or touched.
    return false;
  }
}
