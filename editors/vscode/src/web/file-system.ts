// As much of `node:fs` as the server uses, on files that are held in memory. There are no links.
import { resolve } from "node:path";

interface StoredFile {
  readonly bytes: Uint8Array;
  /** Serves as both its inode and its time, since a changed file is a new one. */
  readonly serial: bigint;
}

interface Entry {
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

type Stats = Entry & Record<"dev" | "ino" | "mtimeNs" | "size", bigint>;

const files = new Map<string, StoredFile>();
const folders = new Map<string, Set<string>>();
let lastSerial = 0n;

/** A null text removes the file. */
export function putFile(path: string, text: string | null): void {
  if (text === null) files.delete(path);
  else files.set(path, { bytes: new TextEncoder().encode(text), serial: ++lastSerial });
  const parts = path.split("/");
  for (let i = 1; i < parts.length; i++) {
    const folder = parts.slice(0, i).join("/") || "/";
    folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(parts[i]));
  }
}

export function statSync(path: string): Stats | undefined {
  const file = files.get(resolve(path));
  if (file === undefined && !folders.has(resolve(path))) return undefined;
  const serial = file?.serial ?? 0n;
  const kind = { isFile: () => file !== undefined, isDirectory: () => file === undefined, isSymbolicLink: () => false };
  return { ...kind, dev: 0n, ino: serial, mtimeNs: serial, size: BigInt(file?.bytes.length ?? 0) };
}

export function readFileSync(path: string): Uint8Array {
  const file = files.get(resolve(path));
  if (file === undefined) throw new Error(`there is no file ${path}`);
  return file.bytes;
}

export function readdirSync(
  folder: string,
  options?: { withFileTypes: true },
): (string | (Entry & { name: string }))[] {
  return [...(folders.get(resolve(folder)) ?? [])].flatMap((name) => {
    const stats = statSync(resolve(folder, name));
    return stats === undefined ? [] : [options ? { ...stats, name } : name];
  });
}

export const existsSync = (path: string): boolean => statSync(path) !== undefined;
export const lstatSync = statSync;
export const readlinkSync = (path: string): string => path;
export const realpathSync = { native: (path: string): string => resolve(path) };

// A file's path is its descriptor.
export function openSync(path: string): string {
  readFileSync(path);
  return path;
}

export function readSync(path: string, target: Uint8Array): number {
  target.set(readFileSync(path));
  return readFileSync(path).length;
}

export const fstatSync = statSync;
export const closeSync = (): void => {};
