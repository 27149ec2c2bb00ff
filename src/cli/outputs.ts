// Gathers what a job writes and prints. Nothing is saved until all of it is ready.
import { resolve } from "node:path";
import { type Output, printAssembly, printListing, type Stage } from "../api/index.js";
import { writeWhole } from "../host/writer.js";
import type { Format } from "./command.js";
import { Failure, withFile } from "./failure.js";
import { encodeModule, makePath, makeRule } from "./formats.js";
import { fillPattern, outputPattern } from "./names.js";
import type { Job } from "./plan.js";

export class Outputs {
  readonly printed: (string | Uint8Array)[] = [];
  private readonly files = new Map<string, string | Uint8Array>();

  /** `included` fills as the compile goes. */
  constructor(
    private readonly job: Job,
    private readonly included: readonly string[],
  ) {}

  add(path: string, contents: string | Uint8Array): void {
    if (path === "-") this.printed.push(contents);
    else if (this.files.has(path)) throw new Failure(`two outputs would go to '${path}': put {name} or {stage} in it`);
    else this.files.set(path, contents);
  }

  addPreprocessed(text: string, stage: Stage | "library" | undefined): void {
    const { command, inputs } = this.job;
    const name = (pattern: string): string => fillPattern(pattern, this.job, inputs[0], stage);
    const path = name(outputPattern(this.job) ?? "-");
    if (command.action === "preprocess") return this.add(path, text);
    // DXC's output flag names the rule's target. glslc's names the file that the rule goes to.
    const [target, file] = command.style === "dxc" ? [command.output ?? path, "-"] : [path, command.output ?? "-"];
    this.add(name(typeof command.depfile === "string" ? command.depfile : file), this.rule([target]));
  }

  /** One for each of the job's inputs. */
  addCompiled(stages: readonly Partial<Output>[]): void {
    const { command, inputs } = this.job;
    const name = (pattern: string, i: number): string => fillPattern(pattern, this.job, inputs[i], stages[i].stage);
    for (const [i, output] of stages.entries()) this.addStage(output, (pattern) => name(pattern, i));

    const targets = [...this.files.keys()];
    const { depfile, reflectionFile } = command;
    if (depfile) this.add(name(depfile === true ? `${targets[0] ?? "{name}"}.d` : depfile, 0), this.rule(targets));
    if (reflectionFile === undefined) return;
    const reflections = stages.map(({ reflection }) => reflection);
    const perFile = stages.length > 1 && !/\{(name|stage)\}/.test(reflectionFile) ? [reflections] : reflections;
    for (const [i, data] of perFile.entries()) this.add(name(reflectionFile, i), `${JSON.stringify(data, null, 2)}\n`);
  }

  save(): void {
    const { cwd, inputs } = this.job;
    for (const [path, contents] of this.files) {
      const absolute = resolve(cwd, path);
      const isInput = inputs.some((input) => resolve(cwd, input.path) === absolute);
      if (isInput) throw new Failure(`the output '${path}' would overwrite its input`);
      withFile("write", path, () => writeWhole(absolute, contents));
    }
  }

  private addStage({ spirv, wgsl, tree, uniforms }: Partial<Output>, name: (pattern: string) => string): void {
    const { command } = this.job;
    const { variableName, extraOutputs, listing } = command;
    const encode = (format: Format): string | Uint8Array =>
      spirv ? encodeModule(spirv, format, variableName ?? `g_${command.options.entryPoint ?? "main"}`) : (wgsl ?? "");

    if (tree) this.printed.push(tree);
    if (uniforms) this.printed.push(uniforms);
    if (spirv && listing) this.printed.push(listing === "glslang" ? printListing(spirv) : printAssembly(spirv));
    const pattern = outputPattern(this.job);
    if (pattern)
      this.add(name(pattern), encode(variableName && command.style === "glslang" ? "glslang-header" : command.format));
    else if (command.style === "dxc" && extraOutputs.length === 0) this.printed.push(encode("assembly"));
    for (const { path, format } of extraOutputs) this.add(name(path), encode(format));
  }

  private rule(targets: readonly string[]): string {
    const { command, inputs } = this.job;
    const sources = inputs.map(({ path }) => path).filter((path) => path !== "-");
    return makeRule(command.depfileTarget ?? targets.map(makePath).join(" "), [...sources, ...this.included]);
  }
}
