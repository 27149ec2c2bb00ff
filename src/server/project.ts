// Where flags come from: compile_commands.json, else hlslang.json, else the defaults.
import { dirname, join, relative } from "node:path";
import type { Command } from "../cli/command.js";
import { readDatabase } from "../cli/database.js";
import { parseCommand, type SharedFlags } from "../cli/flags/parse.js";
import { splitWords } from "../cli/shell.js";
import { readSource, statOf } from "../host/reader.js";
import { type Configuration, configurationsOf } from "./configuration.js";
import { canonicalPath, type Files, stampOf } from "./files.js";
import { append, IncludeGraph, isHeaderName } from "./include-graph.js";

const DATABASES = ["compile_commands.json", "build/compile_commands.json"];
const SETTINGS = "hlslang.json";

/** A database may also hold the commands of a C++ build. */
const NOT_A_SHADER = /\.(?:c|cc|cpp|cxx|mm?|cu|s|asm|rc|glsl)$/i;

/** The files that give a source its flags. */
export interface ProjectFiles {
  readonly root: string;
  readonly database: string | undefined;
  readonly settings: string | undefined;
  /** Changes when one of them does. */
  readonly stamp: string;
}

/** Those of the nearest folder above `path` that has any. `workspace` is the root if it is wider, or if none has. */
export function findProjectFiles(path: string, workspace: string): ProjectFiles {
  const find = (names: readonly string[]): { folder: string; file: string } | undefined => {
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      const file = names.map((name) => join(folder, name)).find((each) => statOf(each)?.isFile());
      if (file) return { folder, file };
      if (folder === dirname(folder)) return undefined;
    }
  };
  const [database, settings] = [find(DATABASES), find([SETTINGS])];
  const folders = [workspace, database?.folder ?? workspace, settings?.folder ?? workspace];
  return {
    root: folders.toSorted((a, b) => a.length - b.length)[0],
    database: database?.file,
    settings: settings?.file,
    stamp: [database, settings].map((each) => each && stampOf(statOf(each.file))).join(),
  };
}

export class Project {
  /** What is wrong with the database or the settings, as sentences. */
  readonly faults = new Set<string>();
  private readonly listed = new Map<string, Configuration[]>();
  private readonly settings: { readonly name: string | undefined; readonly command: Command }[] = [];
  private knownGraph: IncludeGraph | undefined = undefined;

  /** `shared` flags count as the last of every command line. */
  constructor(
    readonly where: ProjectFiles,
    private readonly files: Files,
    private readonly shared?: SharedFlags,
  ) {
    const { database, settings } = where;
    if (database) this.noteFault(database, () => this.readDatabase(database));
    if (settings) this.noteFault(settings, () => this.readSettings(settings));
  }

  get graph(): IncludeGraph {
    this.knownGraph ??= new IncludeGraph(this.where.root, this.listed.keys(), this.files);
    return this.knownGraph;
  }

  /** For when files may have been added, or their includes changed. */
  forgetGraph(): void {
    this.knownGraph = undefined;
  }

  isListed(path: string): boolean {
    return this.listed.has(path);
  }

  /** The files through which `path` might be compiled, the likeliest first, and then itself. */
  hostsOf(path: string): string[] {
    if (this.isListed(path)) return [path];
    const includers = [...this.graph.reaching([path])].slice(1);
    const unlisted = includers.filter((each) => !this.isListed(each) && !this.graph.isIncluded(each));
    return [
      ...includers.filter((each) => this.isListed(each)),
      ...unlisted.filter((each) => !isHeaderName(each)),
      ...unlisted.filter(isHeaderName),
      path,
    ];
  }

  /** With `path` as the main file. Never empty. */
  configurationsOf(path: string): Configuration[] {
    const listed = this.listed.get(path);
    if (listed) return listed;
    const inputs = [{ path, stage: undefined, entryPoint: undefined }];
    const folder = dirname(this.where.settings ?? path);
    if (this.settings.length > 0)
      return this.settings.flatMap(({ name, command }) => configurationsOf(command, folder, inputs, name));
    const neighbour = this.nearestListed(path);
    if (neighbour) return [borrow(neighbour, path)];
    return configurationsOf(parseCommand([], this.where.root, this.shared), this.where.root, inputs);
  }

  private readDatabase(path: string): void {
    for (const { argv, cwd, file } of readDatabase(path, this.where.root)) {
      if (NOT_A_SHADER.test(file ?? "")) continue;
      this.noteFault(path, () => {
        const command = this.parse(argv, cwd);
        if (file !== undefined && command.inputs.length === 0) command.addInput(file);
        for (const each of configurationsOf(command, cwd)) append(this.listed, each.file, each);
      });
    }
  }

  private readSettings(path: string): void {
    const { flags = [], permutations = {}, ...unknown } = JSON.parse(readSource(path).text) as Record<string, unknown>;
    for (const key of Object.keys(unknown)) this.faults.add(`${path}: "${key}" is neither "flags" nor "permutations"`);
    const named = Object.entries(permutations ?? {});
    for (const [name, more] of named.length > 0 ? named : [[undefined, []] as const]) {
      const command = this.parse([...wordsOf(flags), ...wordsOf(more)], dirname(path));
      // This refuses too many permutations now, and not at each use.
      configurationsOf(command, dirname(path), []);
      this.settings.push({ name, command });
    }
  }

  private parse(argv: readonly string[], cwd: string): Command {
    return parseCommand(argv, cwd, this.shared);
  }

  private nearestListed(path: string): Configuration | undefined {
    let nearest: Configuration | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const [file, [first]] of this.listed) {
      const distance = relative(dirname(path), file).split(/[/\\]/).length;
      if (distance < least) [nearest, least] = [first, distance];
    }
    return nearest;
  }

  private noteFault(path: string, work: () => void): void {
    try {
      work();
    } catch (thrown) {
      this.faults.add(`${path}: ${thrown instanceof Error ? thrown.message : thrown}`);
    }
  }
}

function wordsOf(flags: unknown): string[] {
  if (typeof flags === "string") return splitWords(flags);
  if (Array.isArray(flags) && flags.every((word) => typeof word === "string")) return flags;
  throw new Error("flags are a string, or an array of strings");
}

/** A new shader most likely wants its neighbour's macros and include folders, but not its entry point or stage. */
function borrow({ job }: Configuration, path: string): Configuration {
  const input = { path, stage: undefined, entryPoint: undefined };
  const options = { ...job.command.options, stage: undefined, entryPoint: undefined };
  const command: Command = Object.assign(Object.create(job.command), { options, sourceEntryPoint: undefined });
  return { file: canonicalPath(path), input, job: { ...job, command, inputs: [input] } };
}
