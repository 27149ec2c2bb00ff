// Compiles one imported shader to the text of a JavaScript module.
import { basename, dirname, relative, resolve } from "node:path";
import {
  type CompileOptions,
  type Compiler,
  type Diagnostic,
  type ModuleOptions,
  printDeclarations,
  printModule,
  type Variant,
  type WholeModule,
} from "../api/index.js";
import { IncludeSearch } from "../host/includes.js";
import { FileReader } from "../host/reader.js";
import type { ImportRequest } from "./request.js";

export interface Built {
  /** Undefined if there are errors. */
  readonly code: string | undefined;
  /** The module's types, if it has a WebGPU pipeline. */
  readonly declarations: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** The absolute paths of the includes and the linked files. */
  readonly found: readonly string[];
  /** Where a new file would change the result. */
  readonly missed: readonly string[];
}

export interface BuildOptions extends Pick<ModuleOptions, "runtime" | "hot"> {
  /** Files are named relative to it, so that the output is the same in every checkout. */
  readonly root: string;
  readonly includeFolders: readonly string[];
}

export function buildShader(
  compiler: Compiler,
  request: ImportRequest,
  { root, includeFolders, ...output }: BuildOptions,
): Built {
  const search = new IncludeSearch(new FileReader(), root, includeFolders);
  const paths = [request.path, ...request.linked.map((path) => resolve(dirname(request.path), path))];
  const inputs = paths.map((path) => ({
    fileName: relative(root, path),
    source: search.readInput(relative(root, path)),
  }));
  const { variants, whole, diagnostics } = compileAll(compiler, request, inputs, {
    ...request.options,
    include: search.include,
  });
  const ok = !diagnostics.some(({ severity }) => severity === "error");
  const isTyped = ok && variants.length > 0 && request.options.emit === "wgsl";
  // TypeScript finds the declarations of an import with a query only by a pattern.
  const module = request.query ? `*/${basename(request.path)}${request.query}` : undefined;
  return {
    code: ok ? printModule(variants, { ...output, whole }) : undefined,
    declarations: isTyped
      ? printDeclarations(variants as Variant[], { module, hasWholeModule: whole !== undefined })
      : undefined,
    diagnostics,
    found: [...paths.slice(1), ...Array.from(search.found, (path) => resolve(root, path))],
    missed: search.missed.map((path) => resolve(path)),
  };
}

interface Input {
  readonly fileName: string;
  readonly source: string;
}

interface Compiled {
  readonly variants: readonly (Variant<string> | Variant<Uint32Array>)[];
  readonly whole?: WholeModule | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

function compileAll(
  compiler: Compiler,
  request: ImportRequest,
  inputs: readonly Input[],
  options: CompileOptions,
): Compiled {
  const { entryPoints, permutations } = request;
  const isPlain = inputs.length === 1 && !entryPoints && permutations[0].length === 0;
  if (isPlain && options.stage === "library") return compileWhole(compiler, inputs[0], options);
  const variants: Compiled["variants"][number][] = [];
  const diagnostics = new Map<string, Diagnostic>();
  for (const macros of permutations) {
    const defines = [...(options.defines as Variant["macros"]), ...macros];
    const result = compiler.compilePipeline(inputs, { ...options, defines, entryPoints });
    const note = macros.length > 0 ? `, with ${macros.map((macro) => macro.join("=")).join(", ")}` : "";
    for (const each of result.diagnostics) {
      const key = `${each.file}:${each.line}:${each.column}:${each.message}`;
      if (!diagnostics.has(key)) diagnostics.set(key, { ...each, message: each.message + note });
    }
    if (!result.ok) break;
    variants.push({ macros, pipeline: result.pipeline } as Compiled["variants"][number]);
  }
  const compiled = { variants, diagnostics: [...diagnostics.values()] };
  const entries = variants.at(0)?.pipeline.reflection.entryPoints;
  const isOneFunction =
    options.entryPoint !== undefined ||
    (entries?.length === 1 && entries[0].name === (options.outputEntryPoint ?? "main"));
  if (!isPlain || isOneFunction) return compiled;
  // A file of `[shader]` functions is also one module, even if they are not one pipeline.
  const library = compileWhole(compiler, inputs[0], options);
  if (!library.whole) return compiled;
  const isAmbiguous = compiled.diagnostics.some(({ code }) => code === "ambiguous-pipeline");
  return isAmbiguous ? library : { ...compiled, whole: library.whole };
}

function compileWhole(compiler: Compiler, { source, fileName }: Input, options: CompileOptions): Compiled {
  const { ok, diagnostics, spirv, wgsl, stage, reflection } = compiler.compile(source, { ...options, fileName });
  const entryPoint = reflection?.entryPoints[0]?.name ?? "";
  return {
    variants: [],
    whole: ok ? { code: spirv ?? wgsl ?? "", stage, entryPoint, reflection } : undefined,
    diagnostics,
  };
}
