// Runs one job: reads, compiles, and saves or prints.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Compiler, compile, type Diagnostic, formatDiagnostic, link, preprocess } from "../api/index.js";
import { decodeSource } from "../api/source.js";
import { IncludeSearch } from "../host/includes.js";
import { FileReader } from "../host/reader.js";
import { describeFailure, Failure, Status, withFile } from "./failure.js";
import { Outputs } from "./outputs.js";
import { type Job, optionsFor } from "./plan.js";

export interface JobResult {
  readonly status: Status;
  /** Text, and the bytes of a module that was sent to `-`. */
  readonly stdout: readonly (string | Uint8Array)[];
  readonly stderr: string;
  /** Every path whose contents, or whose absence, the result depends on. */
  readonly watched: readonly string[];
}

/** What the jobs of one thread share. */
export class Workspace {
  reader = new FileReader();
  readonly compiler: Pick<Compiler, "compile" | "link">;

  /** `color` is the default for jobs that do not say. */
  constructor(
    reusesHeaders: boolean,
    readonly color: boolean,
  ) {
    this.compiler = reusesHeaders ? new Compiler() : { compile, link };
  }
}

export function runJob(job: Job, workspace: Workspace): JobResult {
  const { command, cwd } = job;
  const search = new IncludeSearch(workspace.reader, cwd, command.includeFolders);
  const outputs = new Outputs(job, search.found);
  let status = Status.Success;
  let stderr = command.jsonDiagnostics ? "" : command.notice;
  try {
    const { ok, diagnostics } = build(job, workspace, search, outputs);
    stderr += command.silent ? "" : formatAll(diagnostics, job, command.color ?? workspace.color);
    if (command.errorFile) outputs.add(command.errorFile, formatAll(diagnostics, job, false));
    outputs.save();
    if (!ok) status = Status.Failed;
  } catch (thrown) {
    const failure = describeFailure(thrown);
    stderr = command.jsonDiagnostics ? asJson(failure.message, job) : stderr + failure.text;
    status = failure.status;
  }
  const read = command.watch ? [...job.inputs.map(({ path }) => path), ...search.found] : [];
  return {
    status,
    stdout: outputs.printed,
    stderr,
    watched: read.map((path) => resolve(cwd, path)).concat(search.missed),
  };
}

function build(
  job: Job,
  { reader, compiler }: Workspace,
  search: IncludeSearch,
  outputs: Outputs,
): { readonly ok: boolean; readonly diagnostics: readonly Diagnostic[] } {
  const { command, inputs, cwd } = job;
  const sources = inputs.map(({ path }) => readInput(path, cwd, reader));
  const options = inputs.map((input) => optionsFor(job, input, search.include));
  if (command.action !== "compile") {
    const result = preprocess(sources[0], options[0]);
    if (result.text !== undefined) outputs.addPreprocessed(result.text, options[0].stage);
    return result;
  }
  if (command.style === "glslang" && !command.quiet && command.output !== "-") {
    for (const { fileName } of options) outputs.printed.push(`${fileName}\n`);
  }
  if (inputs.length > 1) {
    const result = compiler.link(
      options.map((each, i) => ({ ...each, source: sources[i] })),
      options[0],
    );
    if (result.ok) outputs.addCompiled(result.stages);
    return result;
  }
  const result = compiler.compile(sources[0], options[0]);
  if (result.ok) outputs.addCompiled([result]);
  return result;
}

function readInput(path: string, cwd: string, reader: FileReader): string {
  if (/\.(glsl|conf)$/.test(path)) throw new Failure(`cannot compile '${path}': only HLSL is compiled`);
  return withFile("read", path, () => (path === "-" ? decodeSource(readFileSync(0)) : reader.read(resolve(cwd, path))));
}

/** A file that cannot be read or written, in the shape of a diagnostic. */
function asJson(message: string, { inputs }: Job): string {
  const span = { file: inputs[0].path, line: 1, column: 1, endColumn: 1, sourceLine: "" };
  const diagnostic: Diagnostic = { severity: "error", code: "command", message, ...span, notes: [] };
  return `${JSON.stringify([diagnostic])}\n`;
}

function formatAll(diagnostics: readonly Diagnostic[], { command, cwd, permutation }: Job, color: boolean): string {
  const locate = <Place extends { file: string }>(place: Place): Place => ({
    ...place,
    file: resolve(cwd, place.file),
  });
  const shown = command.absolutePaths
    ? diagnostics.map((each) => ({ ...locate(each), notes: each.notes.map(locate) }))
    : diagnostics;
  if (command.jsonDiagnostics) return `${JSON.stringify(shown)}\n`;
  if (shown.length === 0) return "";
  const style = command.style === "glslang" ? "glslang" : "clang";
  const text = shown.map((each) => formatDiagnostic(each, { style, color, columns: command.errorColumns })).join("");
  const macros = permutation.chosen.map(([name, value]) => ` -D${name}=${value}`).join("");
  return macros ? `${text}hlslang: note: with${macros}\n` : text;
}
