// Turns a command into jobs: one for each input (or linked set of inputs) and each permutation of its macros.
import type { CompileOptions, Include, Stage } from "../api/index.js";
import { mapList } from "../base/lists.js";
import type { Command, Input } from "./command.js";
import { Failure } from "./failure.js";
import { type Permutation, permutationsOf } from "./permutations.js";
import { stageOfFile } from "./stages.js";

export interface Job {
  readonly command: Command;
  readonly cwd: string;
  /** Several when linking. */
  readonly inputs: readonly Input[];
  readonly permutation: Permutation;
}

const DIALECTS = { plain: undefined, glslang: "glslang", glslc: "glslang", dxc: "dxc" } as const;

export function planJobs(command: Command, cwd: string): Job[] {
  const { inputs, link } = command;
  if (inputs.length === 0) throw new Failure("no input file (see --help)");
  if (command.action === "check" || command.action === "lsp")
    throw new Failure(`--${command.action} cannot be part of a build`);
  refuseDxil(command);
  if (inputs.length > 1) settleSharedOutput(command);
  const groups = link && command.action === "compile" ? [inputs] : mapList(inputs, (input) => [input]);
  const permutations = permutationsOf(command);
  const jobs: Job[] = [];
  for (const group of groups)
    for (const permutation of permutations) jobs.push({ command, cwd, inputs: group, permutation });
  return jobs;
}

/** Several inputs need an output each. DXC drops all but the last instead. */
function settleSharedOutput(command: Command): void {
  const { inputs, output, link, hostCode, style } = command;
  const isOnePipeline = link && hostCode !== undefined;
  if (isOnePipeline || output === undefined || output === "-" || /\{(name|stage)\}/.test(output)) return;
  if (style !== "dxc") throw new Failure(`several inputs cannot all go to '${output}': put {name} or {stage} in it`);
  const ignored = inputs.splice(0, inputs.length - 1).map(({ path }) => `'${path}'`);
  command.notice += `hlslang: warning: as in DXC, only the last input is compiled, not ${ignored.join(", ")}\n`;
}

/** A build that compiles for Direct3D must not be handed SPIR-V under the name that it expects. */
function refuseDxil({ style, saysSpirv, action, options, output, dxcOutputs }: Command): void {
  if (saysSpirv || action !== "compile" || options.emit !== undefined) return;
  const namesSpirv = dxcOutputs.some((path) => /\.spi?r?v(asm)?(\.\w+)?$/i.test(path));
  const unclear = style === "dxc" && !namesSpirv ? dxcOutputs[0] : undefined;
  const path = output && /\.(dxil|dxbc|cso)$/i.test(output) ? output : unclear;
  if (path !== undefined)
    throw new Failure(
      `'${path}' without -spirv asks for DXIL, and only SPIR-V and WGSL are written: add -spirv for SPIR-V`,
    );
}

/** The stage by the flags, or else by the file's name. */
export function declaredStage({ options }: Command, input: Input): Stage | "library" | undefined {
  return input.stage ?? options.stage ?? stageOfFile(input.path);
}

export function optionsFor(
  { command, permutation }: Job,
  input: Input,
  stage: Stage | "library" | undefined,
  include: Include,
): CompileOptions {
  const { style, sourceEntryPoint, stageSets } = command;
  // A plain copy that is then changed: a literal that overrides a spread is several times slower.
  const options = { ...command.options };
  const entryPoint = input.entryPoint ?? options.entryPoint;
  options.fileName = input.path === "-" ? "stdin" : input.path;
  options.stage = stage;
  options.entryPoint = sourceEntryPoint ?? entryPoint;
  options.defines = permutation.defines;
  options.include = include;
  options.dialect ??= DIALECTS[style];
  options.reflection = command.reflectionFile !== undefined;
  if (sourceEntryPoint) options.outputEntryPoint = entryPoint;
  const defaultSet = stageSets.findLast((each) => each.stage === undefined || each.stage === stage)?.set;
  if (defaultSet) options.rules = { ...options.rules, bindings: { ...options.rules.bindings, defaultSet } };
  return options;
}
