// Runs one job: reads, compiles, and saves or prints.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  type CompileOptions,
  Compiler,
  type Diagnostic,
  formatDiagnostic,
  type LinkResult,
  type Output,
  preprocess,
  type Stage,
} from "../api/index.js";
import { decodeSource } from "../api/source.js";
import { mapList } from "../base/lists.js";
import { IncludeSearch } from "../host/includes.js";
import { locate } from "../host/paths.js";
import { FileReader, type SourceFiles } from "../host/reader.js";
import { DISK, descriptorNamed, type OutputFiles } from "../host/writer.js";
import { describeFailure, Failure, Status, withFile } from "./failure.js";
import { includeList } from "./formats.js";
import { compileHostCode } from "./host-code.js";
import { STDIN, STDOUT } from "./io.js";
import { fillPattern } from "./output-names.js";
import { Outputs } from "./outputs.js";
import { spellPermutation } from "./permutations.js";
import { declaredStage, type Job, optionsFor } from "./plan.js";
import { stageNamed } from "./stages.js";

export interface JobResult {
  readonly status: Status;
  /** Text, and the bytes of a module that was sent to `-`. */
  readonly stdout: readonly (string | Uint8Array)[];
  readonly stderr: string;
  /** Every path whose contents, or whose absence, the result depends on. */
  readonly watched: readonly string[];
}

/** What the jobs of one thread share. */
export interface JobContext {
  readonly compiler: Pick<Compiler, "compile" | "link">;
  reader: SourceFiles;
  readonly writer: OutputFiles;
  /** The default for jobs that do not say. */
  readonly color: boolean;
}

export function contextOnDisk(color: boolean): JobContext {
  return { compiler: new Compiler(), reader: new FileReader(), writer: DISK, color };
}

export function runJob(job: Job, context: JobContext): JobResult {
  const { command, cwd, inputs } = job;
  const search = searchFor(job, context);
  const outputs = new Outputs(job, search, context.writer);
  let status = Status.Success;
  let stderr = command.jsonDiagnostics ? "" : command.notice;
  try {
    const { ok, diagnostics } = build(job, context, search, outputs);
    if (command.listsIncludes) outputs.printed.unshift(includeList(search.found));
    stderr += command.silent ? "" : formatAll(diagnostics, job, command.color ?? context.color);
    if (command.errorFile) {
      const path = fillPattern(command.errorFile, job, inputs[0], declaredStage(command, inputs[0]));
      outputs.add(path, formatAll(diagnostics, job, false));
    }
    outputs.save();
    if (!ok) status = Status.Failed;
  } catch (thrown) {
    const failure = describeFailure(thrown);
    stderr = command.jsonDiagnostics ? asJson(failure.message, job) : stderr + failure.text;
    status = failure.status;
  }
  const read = command.watch ? [...inputs.map(({ path }) => path), ...search.found] : [];
  return {
    status,
    stdout: outputs.printed,
    stderr: stderr + outputs.logged,
    watched: command.watch ? read.map((path) => locate(cwd, path)).concat(search.missed) : read,
  };
}

/** The stage of each input, which takes a compile to find. Empty if that fails. Nothing is written. */
export function stagesOf(job: Job, context: JobContext): (Stage | "library")[] {
  try {
    return compileUnits(readUnits(job, searchFor(job, context)), context).stages.map(({ stage }) => stage);
  } catch {
    // The job itself reports what cannot be read.
    return [];
  }
}

/** The files that a job includes, as far as they can be read. Nothing is written. */
export function includesOf(job: Job, context: JobContext): string[] {
  const search = searchFor(job, context);
  try {
    for (const { source, options } of readUnits(job, search)) preprocess(source, options);
  } catch {
    // The job itself reports what cannot be read.
  }
  return Array.from(search.found, (path) => locate(job.cwd, path));
}

function searchFor({ command, cwd }: Job, { reader }: JobContext): IncludeSearch {
  return new IncludeSearch(reader, cwd, command.includeFolders, command.style === "glslc" ? "last" : "first");
}

interface Unit {
  readonly source: string;
  readonly options: CompileOptions;
}

function build(
  job: Job,
  context: JobContext,
  search: IncludeSearch,
  outputs: Outputs,
): { readonly ok: boolean; readonly diagnostics: readonly Diagnostic[] } {
  const { action, style, quiet, output = "" } = job.command;
  const units = readUnits(job, search);
  if (action !== "compile") {
    const [{ source, options }] = units;
    const result = preprocess(source, options);
    if (result.text !== undefined) outputs.addPreprocessed(result.text, options.stage);
    return result;
  }
  if (style === "glslang" && !quiet && output !== "-" && descriptorNamed(output) !== STDOUT) {
    for (const { options } of units) outputs.printed.push(`${options.fileName}\n`);
  }
  if (job.command.hostCode) {
    const result = compileHostCode(
      job.command,
      units.map(({ source, options }) => ({ ...options, source })),
    );
    if (result.ok && result.files) outputs.addHostCode(result.files, result.pipeline.reflection);
    return result;
  }
  const result = compileUnits(units, context);
  if (result.ok) outputs.addCompiled(result.stages);
  return result;
}

function compileUnits(units: readonly Unit[], { compiler }: JobContext): LinkResult {
  const [first] = units;
  if (units.length > 1)
    return compiler.link(
      units.map(({ source, options }) => ({ ...options, source })),
      first.options,
    );
  const result = compiler.compile(first.source, first.options);
  return { ok: result.ok, diagnostics: result.diagnostics, stages: result.ok ? [result as Output] : [] };
}

function readUnits(job: Job, search: IncludeSearch): Unit[] {
  const { command } = job;
  return mapList(job.inputs, (input) => {
    const source = readInput(input.path, search);
    const unitFor = (stage: Stage | "library" | undefined): Unit => ({
      source,
      options: optionsFor(job, input, stage, search.include),
    });
    const unit = unitFor(declaredStage(command, input));
    // As in glslc, the pragma is weaker than a flag and stronger than the file's name.
    if (input.stage ?? command.options.stage) return unit;
    const mayHavePragma = command.style === "glslc" || (command.style === "plain" && source.includes("shader_stage"));
    return mayHavePragma ? unitFor(stageByPragma(unit) ?? unit.options.stage) : unit;
  });
}

function stageByPragma({ source, options }: Unit): Stage | "library" | undefined {
  const pragmas = preprocess(source, options).text?.matchAll(/^#pragma shader_stage ?\( ?(\w*) ?\)/gm) ?? [];
  const names = [...new Set(Array.from(pragmas, (match) => match[1]))];
  const refuse = (cause: string): Failure =>
    new Failure(`${options.fileName}: '#pragma shader_stage' ${cause}`, Status.Failed);
  if (names.length > 1) throw refuse(`names both '${names[0]}' and '${names[1]}'`);
  if (names.length > 0 && !stageNamed(names[0])) throw refuse(`names no stage: '${names[0]}'`);
  return stageNamed(names[0]);
}

function readInput(path: string, search: IncludeSearch): string {
  if (/\.(glsl|conf)$/.test(path)) throw new Failure(`cannot compile '${path}': only HLSL is compiled`);
  return withFile("read", `'${path}'`, () =>
    path === "-" ? decodeSource(readFileSync(STDIN)) : search.readInput(path),
  );
}

/** A file that cannot be read or written, in the shape of a diagnostic. */
function asJson(message: string, { inputs }: Job): string {
  const span = { file: inputs[0].path, line: 1, column: 1, endColumn: 1, sourceLine: "" };
  const diagnostic: Diagnostic = { severity: "error", code: "command", message, ...span, notes: [] };
  return `${JSON.stringify([diagnostic])}\n`;
}

function formatAll(diagnostics: readonly Diagnostic[], { command, cwd, permutation }: Job, color: boolean): string {
  const withFullPath = <Place extends { file: string }>(place: Place): Place => ({
    ...place,
    file: resolve(cwd, place.file),
  });
  const shown = command.absolutePaths
    ? diagnostics.map((each) => ({ ...withFullPath(each), notes: each.notes.map(withFullPath) }))
    : diagnostics;
  if (command.jsonDiagnostics) return `${JSON.stringify(shown)}\n`;
  if (shown.length === 0) return "";
  const style = command.diagnosticStyle ?? (command.style === "glslang" ? "glslang" : "clang");
  const format = { style, color, columns: command.errorColumns } as const;
  const text = mapList(shown, (each) => formatDiagnostic(each, format)).join("");
  const macros = spellPermutation(permutation);
  return macros ? `${text}hlslang: note: with${macros}\n` : text;
}
