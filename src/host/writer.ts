import {
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";

/** Writes a file whole or not at all: whatever happens, a reader finds the old contents or the new. */
export function writeWhole(path: string, contents: string | Uint8Array): void {
  const bytes = typeof contents === "string" ? Buffer.from(contents) : contents;
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) mkdirSync(dirname(path), { recursive: true });
  else if (!entry.isFile()) {
    // A link is followed. A device or pipe, such as /dev/null, can only be written in place.
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) return writeWhole(realpathSync(path), bytes);
    return writeFileSync(path, bytes);
  } else if (entry.size === bytes.length && touchIfEqual(path, bytes)) return;

  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.tmp`;
  try {
    writeFileSync(draft, bytes);
    renameSync(draft, path);
  } catch (thrown) {
    rmSync(draft, { force: true });
    throw thrown;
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
