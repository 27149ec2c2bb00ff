// Turns a command into jobs: one for each input (or linked set of inputs) and each permutation of its macros.
import type { CompileOptions } from "../api/index.js";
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

export function planJobs(command: Command, cwd: string): Job[] {
  const { inputs, output, link } = command;
  if (inputs.length === 0) throw new Failure("no input file (see --help)");
  const isPattern = output === undefined || output === "-" || /\{(name|stage)\}/.test(output);
  if (inputs.length > 1 && !isPattern) {
    throw new Failure(`several inputs cannot all go to '${output}': put {name} or {stage} in it`);
  }
  const groups = link && command.action === "compile" ? [inputs] : inputs.map((input) => [input]);
  const permutations = permutationsOf(command);
  return groups.flatMap((group) => permutations.map((permutation) => ({ command, cwd, inputs: group, permutation })));
}

export function optionsFor({ command, permutation }: Job, input: Input): CompileOptions {
  const { options, style, sourceEntryPoint, shifts, registers, stageSets } = command;
  const stage = input.stage ?? options.stage ?? stageOfFile(input.path);
  const entryPoint = input.entryPoint ?? options.entryPoint;
  const defaultSet = stageSets.findLast((each) => each.stage === undefined || each.stage === stage)?.set ?? 0;
  return {
    ...options,
    fileName: input.path === "-" ? "stdin" : input.path,
    stage,
    entryPoint: sourceEntryPoint ?? entryPoint,
    outputEntryPoint: sourceEntryPoint ? entryPoint : options.outputEntryPoint,
    defines: permutation.defines,
    dialect: options.dialect ?? (style === "plain" ? undefined : style === "dxc" ? "dxc" : "glslang"),
    rules: { ...options.rules, bindings: { ...options.rules.bindings, shifts, registers, defaultSet } },
    ignoreWarnings: command.ignoredWarnings,
    reflection: command.reflectionFile !== undefined,
  };
}
