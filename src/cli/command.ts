// What a command line asks for, whichever compiler's spelling it came in.
import type { CompileOptions, Rules, Stage } from "../api/index.js";
import type { BindingRules } from "../base/dialect/bindings.js";

/** Whose command line it is. */
export type Style = "plain" | "glslang" | "glslc" | "dxc";

/** How a module is saved. */
export type Format = "binary" | "assembly" | "glslang-hex" | "glslang-header" | "dxc-header" | "c" | "num";

export interface Input {
  /** `-` for standard input. */
  readonly path: string;
  /** glslc's stage and entry point flags hold for the files after them. */
  readonly stage: Stage | "library" | undefined;
  readonly entryPoint: string | undefined;
}

export class Command {
  readonly warningFlags: string[] = [];
  /** The options that every job sets, and each group of rules, are here from the start, so that copies keep one shape. */
  readonly options: CompileOptions & { rules: Rules } = {
    fileName: undefined,
    stage: undefined,
    entryPoint: undefined,
    defines: undefined,
    include: undefined,
    dialect: undefined,
    target: undefined,
    emit: undefined,
    reflection: false,
    warningFlags: this.warningFlags,
    rules: {
      preprocessor: undefined,
      language: undefined,
      intrinsics: undefined,
      resources: undefined,
      stageIo: undefined,
      layout: undefined,
      bindings: undefined,
      code: undefined,
    },
  };
  readonly inputs: Input[] = [];
  readonly defines: [name: string, text: string | null][] = [];
  readonly includeFolders: string[] = [];
  readonly shifts: BindingRules["shifts"][number][] = [];
  readonly registers: BindingRules["registers"][number][] = [];
  readonly stageSets: { readonly stage: Stage | undefined; readonly set: number }[] = [];
  /** `dependencies` gives a depfile's text alone. */
  action: "compile" | "preprocess" | "dependencies" | "help" | "version" | "bare-version" | "serve" | "lsp" | "check" =
    "compile";
  output: string | undefined = undefined;
  /** DXC's `-Fi`, which counts only when preprocessing. */
  preprocessedFile: string | undefined = undefined;
  /** Print each include as it is opened. */
  listsIncludes = false;
  format: Format = "binary";
  headerPrefix: string | undefined = undefined;
  /** In place of a module, the whole pipeline for a host in this language. */
  hostCode: "c" | "js" | undefined = undefined;
  /** The same module in other forms. */
  readonly extraOutputs: { readonly path: string; readonly format: Format }[] = [];
  variableName: string | undefined = undefined;
  /** True for the default name. */
  depfile: string | boolean = false;
  depfileTarget: string | undefined = undefined;
  reflectionFile: string | undefined = undefined;
  errorFile: string | undefined = undefined;
  /** Print the module. */
  listing: "glslang" | "assembly" | undefined = undefined;
  /** glslang's `--sep`, which turns `-e` into the name in the output. */
  sourceEntryPoint: string | undefined = undefined;
  /** Name each output after its input, as glslc's `-c` does. */
  separateOutputs = false;
  /** Whether a glslang command line asks for a module, and not just a check. */
  generates = false;
  /** The outputs that DXC would fill with DXIL, unless `-spirv` is given. */
  readonly dxcOutputs: string[] = [];
  saysSpirv = false;
  /** A warning about the command line itself. */
  notice = "";
  link = false;
  quiet = false;
  silent = false;
  jsonDiagnostics = false;
  diagnosticStyle: "clang" | "msvc" | "vi" | undefined = undefined;
  errorColumns = false;
  absolutePaths = false;
  color: boolean | undefined = undefined;
  batch: string | undefined = undefined;
  watch = false;
  threads: number | undefined = undefined;

  /** `flagFiles` are the files that the flags came from, by identity. No output may replace one. */
  constructor(
    readonly style: Style,
    readonly flagFiles: Map<string, string>,
  ) {}

  addInput(path: string): void {
    const isPositional = this.style === "glslc";
    const { stage, entryPoint } = this.options;
    this.inputs.push({
      path,
      stage: isPositional ? stage : undefined,
      entryPoint: isPositional ? entryPoint : undefined,
    });
  }

  /** Changes switches of the dialect. */
  rule<Group extends keyof Rules>(group: Group, changes: NonNullable<Rules[Group]>): void {
    const { rules } = this.options;
    rules[group] = Object.assign(rules[group] ?? {}, changes);
  }
}
