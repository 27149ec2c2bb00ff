// Finds included files on disk.
import { readdirSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve, sep } from "node:path";
import type { Include } from "../api/index.js";
import type { FileReader } from "./reader.js";

/** The includes of one compile. Paths stay as the user wrote them, so that output is the same in every folder. */
export class IncludeSearch {
  /** Each file that was found, once. */
  readonly found: string[] = [];
  /** Where a file was looked for in vain. One that appears there would change the result. */
  readonly missed: string[] = [];
  private readonly names = new Map<string, string>();
  private readonly includers = new Map<string, string>();

  constructor(
    private readonly reader: FileReader,
    private readonly cwd: string,
    private readonly folders: readonly string[],
  ) {}

  readonly include: Include = (written, from, angled) => {
    const name = written.replaceAll("\\", "/");
    const own = this.foldersOfChain(from);
    const folders = angled ? [...this.folders, ...own] : [...own, ...this.folders];
    const candidates = isAbsolute(name) ? [name] : [...folders, "."].map((folder) => join(folder, name));
    const path = candidates.find((candidate) => this.exists(candidate)) ?? this.inAnyCase(candidates);
    return path === undefined ? undefined : this.open(path, from);
  };

  /** The folders of the includer and of the files that led to it, as both peers search them. */
  private foldersOfChain(from: string): string[] {
    const chain = new Set<string>();
    for (let file: string | undefined = from; file && !chain.has(file); file = this.includers.get(file))
      chain.add(file);
    return [...new Set([...chain].map(dirname))];
  }

  private exists(path: string): boolean {
    const absolute = resolve(this.cwd, path);
    if (this.reader.isFile(absolute)) return true;
    this.missed.push(absolute);
    return false;
  }

  /** Shaders written on Windows often spell a path in another case than the disk does. */
  private inAnyCase(candidates: readonly string[]): string | undefined {
    for (const candidate of candidates) {
      const { root } = parse(candidate);
      let path: string | undefined = root;
      for (const part of candidate.slice(root.length).split(sep)) {
        if (path !== undefined) path = this.entryInAnyCase(path, part);
      }
      if (path !== undefined && this.exists(path)) return path;
    }
    return undefined;
  }

  private entryInAnyCase(folder: string, name: string): string | undefined {
    const absolute = resolve(this.cwd, folder);
    if (!statSync(absolute, { throwIfNoEntry: false })?.isDirectory()) return undefined;
    const entries = [".", "..", ...readdirSync(absolute).sort()];
    const entry = entries.includes(name) ? name : entries.find((each) => each.toLowerCase() === name.toLowerCase());
    return entry && join(folder, entry);
  }

  private open(candidate: string, from: string): { path: string; source: string } {
    const absolute = resolve(this.cwd, candidate);
    // A file reached by two routes must have one name, for `#pragma once`.
    let path = this.names.get(absolute);
    if (path === undefined) {
      path = candidate;
      this.names.set(absolute, path);
      this.found.push(path);
    }
    this.includers.set(path, from);
    return { path, source: this.reader.read(absolute) };
  }
}
