// Finds included files.
import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Include } from "../api/index.js";
import { locate } from "./paths.js";
import type { SourceFiles, SourceText } from "./reader.js";

/** Whether the folders of the files that led to the includer are searched before the include folders, or after. */
export type OuterFolders = "first" | "last";

/** A package's name, then a path inside it. */
const PACKAGE_PATH = /^@?\w[\w.-]*\//;

/** The files of one compile. Paths stay as the user wrote them, so that output is the same in every folder. */
export class IncludeSearch {
  /** Each path at which an include was found, once. */
  readonly found = new Set<string>();
  /** Where a file was looked for in vain, as absolute paths. One that appears there would change the result. */
  readonly missed: string[] = [];
  /** By identity, the first name of each file that was read. */
  readonly names = new Map<string, string>();
  /** For each included file, its folder and then those of the files that led to it, each once. */
  private readonly ownFolders = new Map<string, readonly string[]>();

  constructor(
    private readonly reader: SourceFiles,
    private readonly cwd: string,
    private readonly folders: readonly string[],
    private readonly outerFolders: OuterFolders = "first",
  ) {}

  /** Reads a main file, which an include may lead back to. */
  readInput(path: string): string {
    const { text, identity } = this.reader.read(this.cwd, path);
    if (!this.names.has(identity)) this.names.set(identity, path);
    return text;
  }

  /** Bound, not an arrow: see "Writing for V8" in docs/architecture.md. */
  readonly include: Include = this.search.bind(this);

  private search(written: string, from: string, angled: boolean): { path: string; source: string } | undefined {
    const name = written.replaceAll("\\", "/");
    const tried: string[] = [];
    for (const folder of isAbsolute(name) ? [""] : this.foldersFor(from, angled)) {
      const path = this.reader.simplify(this.cwd, folder === "" ? name : `${folder}/${name}`);
      const file = this.find(path);
      if (file) return this.open(path, file, from);
      tried.push(path);
    }
    // Shaders written on Windows often spell a path in another case than the disk does.
    for (const candidate of tried) {
      const path = this.reader.respell(this.cwd, candidate);
      const file = path === candidate ? undefined : this.find(path);
      if (file) return this.open(path, file, from);
    }
    return PACKAGE_PATH.test(name) ? this.inPackages(name, from) : undefined;
  }

  /** Looks in each node_modules above the includer, as Node does: a linked package's own are above its real folder. */
  private inPackages(name: string, from: string): { path: string; source: string } | undefined {
    const includer = locate(this.cwd, from);
    for (let folder = dirname(existsSync(includer) ? realpathSync(includer) : includer); ; folder = dirname(folder)) {
      const path = relative(this.cwd, join(folder, "node_modules", name)).replaceAll(sep, "/");
      const file = this.reader.find(this.cwd, path);
      if (file) return this.open(path, file, from);
      if (folder === dirname(folder)) return undefined;
    }
  }

  private foldersFor(from: string, angled: boolean): Set<string> {
    const own = this.ownFolders.get(from) ?? [dirname(from)];
    const leading = angled ? [] : this.outerFolders === "first" ? own : own.slice(0, 1);
    return new Set([...leading, ...this.folders, ...own, "."]);
  }

  private find(path: string): SourceText | undefined {
    const file = this.reader.find(this.cwd, path);
    if (!file) this.missed.push(locate(this.cwd, path));
    return file;
  }

  private open(route: string, { text, identity }: SourceText, from: string): { path: string; source: string } {
    const first = this.names.get(identity) ?? route;
    this.names.set(identity, first);
    const isSameRoute = first === route || resolve(this.cwd, first) === resolve(this.cwd, route);
    this.found.add(isSameRoute ? first : route);
    // `#pragma once` knows a file by its name. Any other file keeps the name of its route, where its own includes are.
    const path = isSameRoute || /pragma\W+once/i.test(text) ? first : route;
    const folder = dirname(path);
    const outer = this.ownFolders.get(from) ?? [dirname(from)];
    this.ownFolders.set(path, outer[0] === folder ? outer : [folder, ...outer.filter((each) => each !== folder)]);
    return { path, source: text };
  }
}
