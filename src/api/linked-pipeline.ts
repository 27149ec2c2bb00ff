// Compiles all the stages of a pipeline, and describes them as one.
import { NO_POSITION, type Position } from "../base/position.js";
import type { ResourceOptions } from "../base/webgpu.js";
import { nameOf } from "../bind/claims.js";
import { linkedResourceMismatch } from "../bind/messages.js";
import { namedValues } from "../bind/named-values.js";
import { bindGroupLayoutsOf, mergeBindings } from "../pipeline/merge-layouts.js";
import { mergeReflections, mismatchedBuffers, nameInPipeline } from "../pipeline/merge-reflections.js";
import type { Pipeline, PipelineReflection } from "../pipeline/types.js";
import { vertexBuffersOf } from "../pipeline/vertex-buffers.js";
import { Variable } from "../tree/declarations.js";
import { linkUnits, type Output, type Reflection } from "./back-end.js";
import type { LinkInput } from "./compiler.js";
import type { Diagnostic } from "./diagnostic.js";
import { type Caches, frontEnds, type Unit } from "./front-end.js";
import * as messages from "./messages.js";
import type { CompileOptions } from "./options.js";
import { Run } from "./run.js";
import type { Source } from "./source.js";

export interface PipelineOptions<Emit extends "wgsl" | "spirv" = "wgsl" | "spirv">
  extends Omit<CompileOptions, "reflection" | "dumps"> {
  /** Default: `wgsl`. */
  emit?: Emit;
  /** The functions to compile from a single source. Default: `entryPoint`, or those that make its one pipeline. */
  entryPoints?: readonly string[];
}

export type PipelineResult<Emit extends "wgsl" | "spirv" = "wgsl"> =
  | {
      readonly ok: true;
      readonly diagnostics: readonly Diagnostic[];
      readonly pipeline: Emit extends "wgsl" ? Pipeline<string> : Pipeline<Uint32Array>;
    }
  | { readonly ok: false; readonly diagnostics: readonly Diagnostic[]; readonly pipeline?: undefined };

/** By the name of a resource, the options with which a second compile would make the stages agree on it. */
type Remedies = Map<string, ResourceOptions>;

export function pipelineWith<Emit extends "wgsl" | "spirv">(
  caches: Caches | undefined,
  sources: Source | readonly LinkInput[],
  given: PipelineOptions<Emit>,
): PipelineResult<Emit> {
  const { entryPoints, ...rest } = given;
  const inputs: readonly LinkInput[] = Array.isArray(sources) ? sources : [{ source: sources as Source }];
  const attempt = (options: CompileOptions, remedies: Remedies): PipelineResult<Emit> => {
    const run = new Run();
    const { ok, diagnostics, output } = run.attempt(options, () => {
      const units = inputs.flatMap(({ source, ...own }) => {
        const names = own.entryPoint ?? entryPoints ?? options.entryPoint;
        return frontEnds(
          run,
          source,
          { ...options, ...own, emit: options.emit },
          caches,
          names === undefined ? names : [names].flat(),
        );
      });
      return assemble(run, units, options, remedies);
    });
    return { ok, diagnostics: distinct(diagnostics), pipeline: output } as PipelineResult<Emit>;
  };
  const options: CompileOptions = { ...rest, emit: rest.emit ?? "wgsl", reflection: true };
  const remedies: Remedies = new Map();
  const result = attempt(options, remedies);
  if (remedies.size === 0) return result;
  const second = attempt(withRemedies(options, remedies), new Map());
  // The user is not to be told of options that were never theirs.
  return second.diagnostics.some(({ code }) => code === "resource-option") ? result : second;
}

/** Each stage's back end reports on the code and options that the stages share. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((each) => [JSON.stringify(each), each])).values()];
}

/** What the user has said of a resource stands. */
function withRemedies(options: CompileOptions, remedies: Remedies): CompileOptions {
  const own = options.webgpu?.resources;
  const changed = Array.from(remedies, ([name, remedy]) => [name, { ...remedy, ...own?.[name] }]);
  return { ...options, webgpu: { ...options.webgpu, resources: { ...own, ...Object.fromEntries(changed) } } };
}

/** If the stages disagree in a way that options can settle, those are added to `remedies`. */
function assemble(run: Run, units: readonly Unit[], options: CompileOptions, remedies: Remedies): object {
  checkStages(units, run, options);
  const outputs = linkUnits(run, units);
  const reflections = outputs.flatMap(({ reflection }) => reflection ?? []);
  for (const name of mismatchedBuffers(reflections))
    units[0].session.diagnostics.report(linkedResourceMismatch, positionOf(name, units), name, "layout");
  const shared = { ...mergeReflections(reflections), ...namedValues(units.map(({ shader }) => shader)) };
  const reflection =
    options.emit === "wgsl"
      ? { ...shared, webgpu: webGpuLayout(reflections, shared, units, remedies) }
      : { ...shared, vulkan: deviceNeeds(reflections) };
  run.stopIfFailed();
  return { stages: Object.fromEntries(outputs.map((output) => [output.stage, stageOf(output)])), reflection };
}

function checkStages(units: readonly Unit[], run: Run, options: CompileOptions): void {
  const entries = units.flatMap(({ shader }) => shader.entryPoints);
  const stages = new Set(entries.map(({ stage }) => stage));
  const isOnePipeline =
    entries.length === units.length && stages.size === units.length && (stages.size === 1 || !stages.has("compute"));
  // A ray tracing pipeline is one module with many entry points.
  const isLibrary = units.length === 1 && units[0].session.settings.stage === "library" && options.emit === "spirv";
  if (entries.length > 0 && (isOnePipeline || isLibrary)) return;
  const { diagnostics } = units[0]?.session ?? run.session(options);
  diagnostics.abort(messages.notOnePipeline, entries.at(-1)?.wrapper.pos ?? NO_POSITION);
}

/** Of a resource's last declaration. */
function positionOf(name: string, units: readonly Unit[]): Position {
  const declarations = units.flatMap(({ shader }) => shader.declarations);
  return declarations.findLast((each) => each instanceof Variable && nameOf(each) === name)?.pos ?? NO_POSITION;
}

function stageOf({ spirv, wgsl, reflection }: Output): object {
  return { code: spirv ?? wgsl, entryPoint: (reflection?.webgpu ?? reflection)?.entryPoints[0].name };
}

const union = (lists: readonly (readonly string[] | undefined)[]): string[] =>
  [...new Set(lists.flatMap((list) => list ?? []))].sort();

function deviceNeeds(stages: readonly Reflection[]): Reflection["vulkan"] {
  return {
    features: union(stages.map(({ vulkan }) => vulkan?.features)),
    extensions: union(stages.map(({ vulkan }) => vulkan?.extensions)),
    capabilities: union(stages.map(({ vulkan }) => vulkan?.capabilities)),
  };
}

function webGpuLayout(
  stages: readonly Reflection[],
  { entryPoints, resources, pushConstants }: PipelineReflection,
  units: readonly Unit[],
  remedies: Remedies,
): Pipeline["reflection"]["webgpu"] {
  const merged = mergeBindings(
    stages.flatMap(
      ({ webgpu }, i) =>
        webgpu?.bindings.map((each) => ({ ...each, name: nameInPipeline(each.name, stages, i) })) ?? [],
    ),
  );
  for (const [name, remedy] of merged.remedies) remedies.set(name, remedy);
  for (const name of merged.conflicts)
    units[0].session.diagnostics.report(messages.conflictingUses, positionOf(name, units), name);
  const inputs = entryPoints.find(({ stage }) => stage === "vertex")?.inputs ?? [];
  return {
    entryPoints: stages.flatMap(({ webgpu }) => webgpu?.entryPoints ?? []),
    bindings: merged.bindings,
    bindGroupLayouts: bindGroupLayoutsOf(merged.bindings),
    features: union(stages.map(({ webgpu }) => webgpu?.features)),
    vertexBuffers: vertexBuffersOf(
      inputs,
      [...resources, ...pushConstants].map(({ name }) => name),
    ),
  };
}
