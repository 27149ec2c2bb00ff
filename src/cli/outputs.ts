// Gathers what a job writes and prints. Nothing is saved until all of it is ready.
import { basename, dirname, resolve } from "node:path";
import { type Output, type PipelineReflection, printAssembly, printListing, type Stage } from "../api/index.js";
import type { IncludeSearch } from "../host/includes.js";
import { realPath } from "../host/paths.js";
import { identityOf } from "../host/reader.js";
import { type Destination, isReplaced, type OutputFiles } from "../host/writer.js";
import type { Format } from "./command.js";
import { Failure, withFile } from "./failure.js";
import { encodeModule, encodeWgsl, escapeForMake, makeRule } from "./formats.js";
import type { HostCodeFiles } from "./host-code.js";
import { STDERR, STDOUT } from "./io.js";
import { depfilePattern, fillPattern, outputPattern } from "./output-names.js";
import type { Job } from "./plan.js";

interface File {
  /** As the user wrote it. */
  readonly path: string;
  readonly destination: Destination;
  readonly contents: string | Uint8Array;
}

/** The files need not exist, and their folders may be reached through links. */
function isSamePlace(a: string, b: string): boolean {
  return basename(a) === basename(b) && resolve(realPath(dirname(a))) === resolve(realPath(dirname(b)));
}

export class Outputs {
  readonly printed: (string | Uint8Array)[] = [];
  /** What was sent to /dev/stderr. */
  logged = "";
  private readonly files: File[] = [];

  /** `search` learns what is read as the compile goes. */
  constructor(
    private readonly job: Job,
    private readonly search: IncludeSearch,
    private readonly writer: OutputFiles,
  ) {}

  add(path: string, contents: string | Uint8Array): void {
    if (path === "-") {
      this.printed.push(contents);
      return;
    }
    const destination = withFile("write", `'${path}'`, () => this.writer.destinationOf(this.job.cwd, path));
    if (destination.descriptor === STDOUT) this.printed.push(contents);
    else if (destination.descriptor === STDERR && typeof contents === "string") this.logged += contents;
    else {
      if (isReplaced(destination)) this.refuseLoss(path, destination);
      this.files.push({ path, destination, contents });
    }
  }

  addPreprocessed(text: string, stage: Stage | "library" | undefined): void {
    const { command, inputs } = this.job;
    const name = (pattern: string): string => fillPattern(pattern, this.job, inputs[0], stage);
    const path = name(outputPattern(this.job) ?? "-");
    if (command.action === "preprocess") this.add(path, text);
    // DXC's output flag names the rule's target. glslc's names the file that the rule goes to.
    const target = command.style === "dxc" ? (command.output ?? inputs[0].path) : path;
    const depfile = depfilePattern(this.job);
    if (depfile !== undefined) this.add(name(depfile), this.rule([target]));
  }

  /** One for each of the job's inputs. */
  addCompiled(stages: readonly Partial<Output>[]): void {
    const { command, inputs } = this.job;
    const name = (pattern: string, i: number): string => fillPattern(pattern, this.job, inputs[i], stages[i].stage);
    for (const [i, output] of stages.entries()) this.addStage(output, (pattern) => name(pattern, i));

    const depfile = depfilePattern(this.job);
    if (depfile !== undefined) this.add(name(depfile, 0), this.rule(this.files.map(({ path }) => path)));
    const { reflectionFile } = command;
    if (reflectionFile === undefined) return;
    const reflections = stages.map(({ reflection }) => reflection);
    const perFile = stages.length > 1 && !/\{(name|stage)\}/.test(reflectionFile) ? [reflections] : reflections;
    for (const [i, data] of perFile.entries()) this.add(name(reflectionFile, i), `${JSON.stringify(data, null, 2)}\n`);
  }

  addHostCode({ text, declarations }: HostCodeFiles, reflection: PipelineReflection): void {
    const { command, inputs } = this.job;
    if (command.format !== "binary" || command.extraOutputs.length > 0 || command.listing) {
      throw new Failure(`'--emit ${command.hostCode}' writes no module, so it takes no flag for a module's format`);
    }
    const name = (pattern: string): string =>
      fillPattern(pattern, this.job, inputs[0], reflection.entryPoints[0].stage);
    const path = name(outputPattern(this.job) ?? "-");
    this.add(path, text);
    if (declarations && /\.m?js$/.test(path)) this.add(path.replace(/(m?)js$/, "d.$1ts"), declarations);
    const depfile = depfilePattern(this.job);
    if (depfile !== undefined) this.add(name(depfile), this.rule(this.files.map((file) => file.path)));
    if (command.reflectionFile !== undefined)
      this.add(name(command.reflectionFile), `${JSON.stringify(reflection, null, 2)}\n`);
  }

  save(): void {
    for (const { path, destination, contents } of this.files)
      withFile("write", `'${path}'`, () => this.writer.write(destination, contents));
  }

  private refuseLoss(path: string, { path: absolute, stats }: Destination): void {
    const { command, inputs } = this.job;
    if (this.files.some(({ destination }) => isSamePlace(destination.path, absolute)))
      throw new Failure(`two outputs would go to '${path}'${inputs.length > 1 ? ": put {name} or {stage} in it" : ""}`);
    if (!stats) return;
    const identity = identityOf(stats, absolute);
    const read = this.search.names.get(identity) ?? command.flagFiles.get(identity);
    if (read === undefined) return;
    const isInput = inputs.some((input) => input.path === read);
    throw new Failure(`the output '${path}' would overwrite ${isInput ? "its input" : `'${read}', which was read`}`);
  }

  private addStage({ spirv, wgsl, tree, uniforms }: Partial<Output>, name: (pattern: string) => string): void {
    const { command } = this.job;
    const { variableName, extraOutputs, listing } = command;
    const encode = (format: Format): string | Uint8Array => {
      const variable = variableName ?? `g_${command.options.entryPoint ?? "main"}`;
      return spirv ? encodeModule(spirv, format, variable) : encodeWgsl(wgsl ?? "", format, variable);
    };

    if (tree) this.printed.push(tree);
    if (uniforms) this.printed.push(uniforms);
    if (listing && !spirv) this.printed.push(wgsl ?? "");
    if (listing && spirv) this.printed.push(listing === "glslang" ? printListing(spirv) : printAssembly(spirv));
    const pattern = outputPattern(this.job);
    if (pattern) this.add(name(pattern), encode(command.format));
    else if (command.style === "dxc" && extraOutputs.length === 0) this.printed.push(encode("assembly"));
    for (const { path, format } of extraOutputs) this.add(name(path), encode(format));
  }

  private rule(targets: readonly string[]): string {
    const { command, inputs } = this.job;
    const sources = inputs.map(({ path }) => path).filter((path) => path !== "-");
    const read = new Set([...sources, ...this.search.found]);
    // With no output file the input stands for it, as in DXC.
    const made = targets.length > 0 ? targets : [inputs[0].path];
    return makeRule(command.depfileTarget ?? made.map(escapeForMake).join(" "), [...read]);
  }
}
