// `hlslang --check`: the diagnostics of any file, with the flags that the server would use. Nothing is written.
import { readFileSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { compile, type Diagnostic, formatDiagnostic, type Span } from "../api/index.js";
import { decodeSource } from "../api/source.js";
import type { Command, Input } from "../cli/command.js";
import { describeFailure, Failure, Status, withFile } from "../cli/failure.js";
import { parseCommand } from "../cli/flags/parse.js";
import type { FullIo } from "../cli/io.js";
import { readSource } from "../host/reader.js";
import { type Configuration, compileOptionsOf, configurationsOf } from "./configuration.js";
import { canonicalPath } from "./files.js";
import { Workspace } from "./workspace.js";

export function checkFiles(argv: readonly string[], io: FullIo, color: boolean): Status {
  try {
    const command = parseCommand(argv, io.cwd);
    if (command.inputs.length === 0) throw new Failure("no input file (see --help)");
    if (command.watch || command.link || command.batch !== undefined) {
      throw new Failure("--check does not go with --watch, --batch or -l");
    }
    const paths = command.inputs.map(({ path }) => path);
    const flags = { argv: argv.filter((word) => !paths.includes(word)), cwd: io.cwd };
    const workspace = new Workspace((fault) => io.stderr(`hlslang: warning: ${fault}\n`), flags);
    workspace.roots = [canonicalPath(io.cwd)];
    let status = Status.Success;
    for (const input of command.inputs) {
      const diagnostics = checkInput(workspace, command, input, io.cwd);
      if (diagnostics.some(({ severity }) => severity === "error")) status = Status.Failed;
      io.stderr(format(diagnostics, command, workspace.roots[0], color));
    }
    return status;
  } catch (thrown) {
    const { text, status } = describeFailure(thrown);
    io.stderr(text);
    return status;
  }
}

function checkInput(workspace: Workspace, command: Command, input: Input, cwd: string): Diagnostic[] {
  const path = canonicalPath(cwd, input.path);
  const read = (): string => (input.path === "-" ? decodeSource(readFileSync(0)) : readSource(path).text);
  workspace.files.unsaved.set(path, withFile("read", `'${input.path}'`, read));
  const found = configurationsFor(workspace, command, input, cwd).flatMap((each) => diagnose(workspace, each, path));
  return [...new Map(found.map((each) => [`${each.file}:${each.line}:${each.column} ${each.message}`, each])).values()];
}

/** A command line that says what to compile, or is a peer's, is taken alone. Any other adds to the project's flags. */
function configurationsFor(workspace: Workspace, command: Command, input: Input, cwd: string): Configuration[] {
  const { style, options } = command;
  if (style !== "plain" || options.entryPoint || options.stage) return configurationsOf(command, cwd, [input]);
  const path = canonicalPath(cwd, input.path);
  const usual = workspace.configurationFor(path);
  return usual.file === path ? workspace.projectOf(path).configurationsOf(path) : [usual];
}

function diagnose(workspace: Workspace, configuration: Configuration, path: string): readonly Diagnostic[] {
  const { ok, diagnostics, hasEntryPoint } = workspace.analyze(configuration, path);
  if (configuration.file !== path)
    return diagnostics.filter((each) => [each, ...each.notes].some(({ file }) => file === path));
  if (!ok || !hasEntryPoint) return diagnostics;
  // Some errors show only in the finished code, such as a resource that cannot be resolved.
  const compiled = compile(workspace.files.text(path) ?? "", compileOptionsOf(configuration, workspace.files));
  return [...diagnostics, ...compiled.diagnostics];
}

function format(diagnostics: readonly Diagnostic[], command: Command, cwd: string, color: boolean): string {
  const shorten = <Place extends Span>(place: Place): Place =>
    command.absolutePaths || !isAbsolute(place.file) ? place : { ...place, file: relative(cwd, place.file) };
  const shown = diagnostics.map((each) => ({ ...shorten(each), notes: each.notes.map(shorten) }));
  if (command.jsonDiagnostics) return `${JSON.stringify(shown)}\n`;
  const style = command.style === "glslang" ? "glslang" : "clang";
  return command.silent
    ? ""
    : shown.map((each) => formatDiagnostic(each, { style, color, columns: command.errorColumns })).join("");
}
