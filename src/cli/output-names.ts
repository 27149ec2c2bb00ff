// Where a job's outputs go.
import { basename, extname } from "node:path";
import type { Stage } from "../api/index.js";
import type { Command, Input } from "./command.js";
import type { Job } from "./plan.js";
import { shortStageName } from "./stages.js";

/** `blur` for `shaders/blur.hlsl`, but `blur.frag` for `blur.frag`, which may have a `blur.vert` beside it. */
function stemOf({ path }: Input): string {
  if (path === "-") return "a";
  return basename(path, /^\.(hlsl|fx)$/i.test(extname(path)) ? extname(path) : "");
}

/** Fills in `{name}`, `{stage}` and each `{MACRO}`. */
export function fillPattern(pattern: string, job: Job, input: Input, stage: Stage | "library" | undefined): string {
  if (!pattern.includes("{")) return pattern;
  const values = new Map([
    ["name", stemOf(input)],
    ["stage", shortStageName(stage ?? "library")],
    ...job.permutation.chosen,
  ]);
  return pattern.replace(/\{(\w+)\}/g, (whole, key: string) => values.get(key) ?? whole);
}

/** The main output's name or pattern, as each compiler chooses it; undefined when there is none. */
export function outputPattern(job: Job): string | undefined {
  const { command, permutation } = job;
  if (command.action === "preprocess" && command.preprocessedFile !== undefined) return command.preprocessedFile;
  if (command.output !== undefined && command.action !== "dependencies") return command.output;
  if (command.action === "preprocess") return command.style === "dxc" ? besideInput(job, ".i") : "-";
  const variant = permutation.chosen.map(([name]) => `.${name}-{${name}}`).join("");
  const stem = defaultStem(command);
  return stem && `${stem}${variant}.${extensionOf(command)}`;
}

/** DXC names a file that was not named after the input, and puts it in the input's folder. */
function besideInput({ inputs: [{ path }] }: Job, extension: string): string {
  return (path === "-" ? "a" : path.slice(0, path.length - extname(path).length)) + extension;
}

export function depfilePattern(job: Job): string | undefined {
  const { action, depfile, style, output, extraOutputs } = job.command;
  if (typeof depfile === "string") return depfile;
  if (action === "dependencies") return (style !== "dxc" && output) || "-";
  if (!depfile) return undefined;
  if (style === "dxc") return besideInput(job, ".d");
  const named = outputPattern(job) ?? extraOutputs[0]?.path ?? "-";
  return `${named === "-" ? "{name}" : named}.d`;
}

/** The name or pattern of every file that a job writes. */
export function filePatterns(job: Job): string[] {
  const { action, extraOutputs, reflectionFile, errorFile } = job.command;
  const patterns = [depfilePattern(job), errorFile];
  if (action !== "dependencies") patterns.push(outputPattern(job));
  if (action === "compile") patterns.push(reflectionFile, ...extraOutputs.map(({ path }) => path));
  return patterns.filter((pattern): pattern is string => pattern !== undefined && pattern !== "-");
}

function defaultStem(command: Command): string | undefined {
  if (command.action === "dependencies") return "{name}";
  switch (command.style) {
    case "glslang":
      return command.generates ? "{stage}" : undefined;
    case "glslc":
      return command.separateOutputs || command.inputs.length > 1 ? "{name}" : "a";
    case "dxc":
      return undefined;
    default:
      return command.extraOutputs.length > 0 ? undefined : "{name}";
  }
}

function extensionOf({ options, format, hostCode }: Command): string {
  if (hostCode) return hostCode === "c" ? "h" : "js";
  if (options.emit === "wgsl") return "wgsl";
  return format === "assembly" ? "spvasm" : "spv";
}
