// The library's entry points.
import { STAGES } from "../base/stage.js";
import { linkStages } from "../lower/link.js";
import { preprocess as preprocessTokens } from "../preprocess/preprocess.js";
import { printTokens } from "../preprocess/print.js";
import { Caches, frontEnd, type Unit } from "./front-end.js";
import type { CompileOptions } from "./options.js";
import { backEnd, type Output, stageOf } from "./pipeline.js";
import { type Outcome, Run } from "./run.js";
import { decodeSource, type Source } from "./source.js";

export type CompileResult = Outcome & Partial<Output>;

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
}

function compileWith(caches: Caches | undefined, source: Source, options: CompileOptions): CompileResult {
  const run = new Run();
  const { ok, diagnostics, output } = run.attempt(options, () => {
    return backEnd(run, [frontEnd(run, source, options, caches)])[0];
  });
  if (!output) return { ok, diagnostics };
  const { stage, spirv, wgsl, reflection, tree, uniforms } = output;
  return { ok, diagnostics, stage, spirv, wgsl, reflection, tree, uniforms };
}

function linkWith(caches: Caches | undefined, inputs: readonly LinkInput[], options: CompileOptions): LinkResult {
  const run = new Run();
  const { ok, diagnostics, output } = run.attempt(options, () => {
    const units = inputs.map(({ source, ...own }) => frontEnd(run, source, { ...options, ...own }, caches));
    if (units.length === 0) return [];
    const order = ({ shader, session }: Unit): number =>
      (STAGES as readonly string[]).indexOf(stageOf(shader, session));
    const sorted = units.toSorted((a, b) => order(a) - order(b));
    linkStages(
      sorted.map(({ shader }) => shader),
      sorted[0].session,
    );
    run.proceed();
    const outputs = backEnd(run, sorted);
    return units.map((unit) => outputs[sorted.indexOf(unit)]);
  });
  return { ok, diagnostics, stages: output ?? [] };
}
