import { lstatSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Writes a file whole or not at all: whatever happens, a reader finds the old contents or the new. */
export function writeWhole(path: string, contents: string | Uint8Array): void {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) mkdirSync(dirname(path), { recursive: true });
  else if (!entry.isFile()) {
    // A link is followed. A device or pipe, such as /dev/null, can only be written in place.
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) return writeWhole(realpathSync(path), contents);
    return writeFileSync(path, contents);
  }
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.tmp`;
  try {
    writeFileSync(draft, contents);
    renameSync(draft, path);
  } catch (thrown) {
    rmSync(draft, { force: true });
    throw thrown;
  }
}
