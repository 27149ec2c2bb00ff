// One way to compile one file: a command line, and one permutation of its macros.
import { dirname, relative, resolve } from "node:path";
import type { AnalyzeOptions, CompileOptions, Include } from "../api/index.js";
import type { Command, Input } from "../cli/command.js";
import { permutationsOf } from "../cli/permutations.js";
import { declaredStage, type Job, optionsFor } from "../cli/plan.js";
import { IncludeSearch } from "../host/includes.js";
import { canonicalPath, type Files } from "./files.js";
import { entriesOf } from "./include-graph.js";

export interface Configuration {
  /** The canonical path of the main file. */
  readonly file: string;
  readonly job: Job;
  readonly input: Input;
  /** That of a permutation in the settings file. */
  readonly name?: string;
}

export function configurationsOf(
  command: Command,
  cwd: string,
  inputs = command.inputs,
  name?: string,
): Configuration[] {
  const permutations = permutationsOf(command);
  return inputs.flatMap((input) => {
    const file = canonicalPath(cwd, input.path);
    return permutations.map((permutation) => ({
      file,
      job: { command, cwd, inputs: [input], permutation },
      input,
      name,
    }));
  });
}

/** Every file is called by its canonical path. */
export function compileOptionsOf({ file, job, input }: Configuration, files: Files): CompileOptions {
  const { command, cwd } = job;
  const search = new IncludeSearch(
    files.reader(),
    cwd,
    command.includeFolders,
    command.style === "glslc" ? "last" : "first",
  );
  // The search goes by the route that led to a file.
  const routes = new Map([[file, input.path]]);
  const include: Include = (name, from, angled) => {
    const found = search.include(name, routes.get(from) ?? from, angled);
    if (typeof found !== "object" || !("path" in found)) return found;
    const path = canonicalPath(cwd, found.path);
    routes.set(path, found.path);
    return { path, source: found.source };
  };
  return { ...optionsFor(job, input, declaredStage(command, input), include), fileName: file };
}

export function includeLister({ job: { command, cwd } }: Configuration): AnalyzeOptions["listIncludes"] {
  return (folder, from) => {
    const folders = [dirname(from), ...command.includeFolders].map((each) =>
      resolve(cwd, each, folder.replaceAll("\\", "/")),
    );
    const entries = folders.flatMap(entriesOf).filter(({ name }) => !name.startsWith("."));
    return [...new Set(entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)))];
  };
}

/** A different label for each, which shows only the macros that they do not all share. */
export function labelsOf(configurations: readonly Configuration[], root: string): string[] {
  const defines = configurations.map(({ job }) =>
    job.permutation.defines.map(([name, text]) => (text === null ? `-U${name}` : `-D${name}=${text}`)),
  );
  const isShared = (define: string): boolean => defines.every((list) => list.includes(define));
  const counts = new Map<string, number>();
  return configurations.map(({ file, job, input, name }, i) => {
    const entryPoint = input.entryPoint ?? job.command.options.entryPoint;
    const parts = [relative(root, file), name && `(${name})`, entryPoint && `-e ${entryPoint}`];
    const label = [...parts, ...defines[i].filter((define) => !isShared(define))].filter(Boolean).join(" ");
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    return count === 1 ? label : `${label} #${count}`;
  });
}
