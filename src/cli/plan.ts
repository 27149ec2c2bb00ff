// Turns a command into jobs: one for each input (or linked set of inputs) and each permutation of its macros.
import type { CompileOptions, Include } from "../api/index.js";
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
  const { inputs, output, link } = command;
  if (inputs.length === 0) throw new Failure("no input file (see --help)");
  const isPattern = output === undefined || output === "-" || /\{(name|stage)\}/.test(output);
  if (inputs.length > 1 && !isPattern && command.style === "dxc") {
    const ignored = inputs.splice(0, inputs.length - 1).map(({ path }) => `'${path}'`);
    command.notice = `hlslang: warning: as in DXC, only the last input is compiled, not ${ignored.join(", ")}\n`;
  } else if (inputs.length > 1 && !isPattern) {
    throw new Failure(`several inputs cannot all go to '${output}': put {name} or {stage} in it`);
  }
  const groups = link && command.action === "compile" ? [inputs] : inputs.map((input) => [input]);
  const permutations = permutationsOf(command);
  return groups.flatMap((group) => permutations.map((permutation) => ({ command, cwd, inputs: group, permutation })));
}

export function optionsFor({ command, permutation }: Job, input: Input, include: Include): CompileOptions {
  const { style, sourceEntryPoint, stageSets } = command;
  // A plain copy that is then changed: a literal that overrides a spread is several times slower.
  const options = { ...command.options };
  const entryPoint = input.entryPoint ?? options.entryPoint;
  const stage = input.stage ?? options.stage ?? stageOfFile(input.path);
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
