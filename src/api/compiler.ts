// The library's entry points.
import { preprocessTokens } from "../preprocess/preprocess.js";
import { printTokens } from "../preprocess/print.js";
import { backEnd, linkUnits, type Output } from "./back-end.js";
import { Caches, frontEnd } from "./front-end.js";
import { type PipelineOptions, type PipelineResult, pipelineWith } from "./linked-pipeline.js";
import type { CompileOptions } from "./options.js";
import { type Outcome, Run } from "./run.js";
import { decodeSource, type Source } from "./source.js";

/** Once `ok` is tested, the rest is known to be there. */
export type CompileResult =
  (Outcome & { readonly ok: true } & Output) | (Outcome & { readonly ok: false } & Partial<Output>);

export interface LinkInput extends CompileOptions {
  source: Source;
}

export interface LinkResult extends Outcome {
  /** One for each input, in the inputs' order. Empty unless `ok`. */
  readonly stages: readonly Output[];
}

export interface PreprocessResult extends Outcome {
  readonly text: string | undefined;
}

/** Compiles one entry point, or a library. A bad shader gives diagnostics, never an exception. */
export function compile(source: Source, options: CompileOptions = {}): CompileResult {
  return compileWith(undefined, source, options);
}

/**
 * Compiles the stages of one pipeline together. Each stage's outputs meet the next one's inputs by semantic, and a
 * resource that several stages declare gets one binding. An input's own options override the shared `options`.
 */
export function link(inputs: readonly LinkInput[], options: CompileOptions = {}): LinkResult {
  return linkWith(undefined, inputs, options);
}

/**
 * Compiles and links the stages in one source, or in several, and gives one layout for them all. Unlike `compile`, it
 * writes WGSL by default.
 */
export function compilePipeline<Emit extends "wgsl" | "spirv" = "wgsl">(
  sources: Source | readonly LinkInput[],
  options: PipelineOptions<Emit> = {},
): PipelineResult<Emit> {
  return pipelineWith(undefined, sources, options);
}

/** Expands macros and includes. */
export function preprocess(source: Source, options: CompileOptions = {}): PreprocessResult {
  const run = new Run();
  const { ok, diagnostics, output } = run.attempt(options, () => {
    const session = run.session(options);
    return printTokens(preprocessTokens(decodeSource(source), session), session);
  });
  return { ok, diagnostics, text: output };
}

/**
 * For many compiles. It gives the same results as the functions do, but lexes an unchanged header only once, and does
 * not check unused code again.
 */
export class Compiler {
  private readonly caches = new Caches();

  compile(source: Source, options: CompileOptions = {}): CompileResult {
    return compileWith(this.caches, source, options);
  }

  link(inputs: readonly LinkInput[], options: CompileOptions = {}): LinkResult {
    return linkWith(this.caches, inputs, options);
  }

  compilePipeline<Emit extends "wgsl" | "spirv" = "wgsl">(
    sources: Source | readonly LinkInput[],
    options: PipelineOptions<Emit> = {},
  ): PipelineResult<Emit> {
    return pipelineWith(this.caches, sources, options);
  }
}

function compileWith(caches: Caches | undefined, source: Source, options: CompileOptions): CompileResult {
  const run = new Run();
  const { diagnostics, output } = run.attempt(options, () => {
    return backEnd(run, [frontEnd(run, source, options, caches)])[0];
  });
  if (!output) return { ok: false, diagnostics };
  const { stage, spirv, wgsl, reflection, tree, uniforms } = output;
  return { ok: true, diagnostics, stage, spirv, wgsl, reflection, tree, uniforms };
}

function linkWith(caches: Caches | undefined, inputs: readonly LinkInput[], options: CompileOptions): LinkResult {
  const run = new Run();
  const { ok, diagnostics, output } = run.attempt(options, () => {
    const units = inputs.map(({ source, ...own }) => frontEnd(run, source, { ...options, ...own }, caches));
    return units.length === 0 ? [] : linkUnits(run, units);
  });
  return { ok, diagnostics, stages: output ?? [] };
}
