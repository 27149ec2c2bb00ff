// Paths as the operating system reads them. `node:path` cancels `link/..` as text, but on POSIX systems it is the
// parent of the link's target, so nothing here normalizes a path without looking at the disk.
import { lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, normalize, parse, relative, resolve, sep } from "node:path";

const IS_WINDOWS = process.platform === "win32";

/** As many as Linux follows. */
const MAX_LINKS = 40;

/** A path that the operating system reads as it would read `path` in the folder `from`. */
export function locate(from: string, path: string): string {
  if (IS_WINDOWS) return resolve(from, path);
  if (path[0] === "/") return path;
  return from.endsWith("/") ? from + path : `${from}/${path}`;
}

/** What a link holds; undefined if `path` is no link. */
export function linkText(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    // Part of the path is a file, or is no possible name.
    return undefined;
  }
}

/** The path without links; as it is, if it leads nowhere. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** `path`, then what each link on the way from it leads to. Only the last part of each is followed. */
export function linkChain(path: string): string[] {
  const chain = [path];
  for (let text = linkText(path); text !== undefined && chain.length <= MAX_LINKS; ) {
    const next = locate(dirname(chain[chain.length - 1]), text);
    chain.push(next);
    text = linkText(next);
  }
  return chain;
}

/** The same file's name without `.` and needless `..`, and still relative to `cwd` if it was. */
export function simplify(cwd: string, path: string): string {
  if (IS_WINDOWS || !path.includes("..")) return normalize(path);
  let simple = isAbsolute(path) ? "/" : ".";
  for (const part of path.split("/")) {
    if (part === ".." && simple !== "." && linkText(locate(cwd, simple)) !== undefined) {
      const target = realPath(locate(cwd, simple));
      simple = isAbsolute(simple) ? target : relative(realPath(cwd), target);
    }
    simple = join(simple, part);
  }
  return simple;
}

/** Finds paths in whatever case the disk spells them. It lists each folder once, so it serves one moment only. */
export class CaseMatcher {
  private readonly listings = new Map<string, readonly string[]>();

  /** The parts that do not exist in any case stay as they are. */
  respell(cwd: string, path: string): string {
    const { root } = parse(path);
    let spelled = root;
    for (const part of path.slice(root.length).split(sep)) {
      const entries = this.list(locate(cwd, spelled));
      const wanted = part.toLowerCase();
      const entry = entries.includes(part) ? part : entries.find((each) => each.toLowerCase() === wanted);
      spelled += (spelled === root ? "" : sep) + (entry ?? part);
    }
    return spelled;
  }

  private list(folder: string): readonly string[] {
    let entries = this.listings.get(folder);
    if (entries === undefined) {
      try {
        entries = readdirSync(folder).sort();
      } catch {
        entries = [];
      }
      this.listings.set(folder, entries);
    }
    return entries;
  }
}
