// The phases after lowering and linking, in order. front-end.ts has those before.

import { mapList, NONE } from "../base/lists.js";
import type { Session } from "../base/session.js";
import { STAGES, type Stage } from "../base/stage.js";
import { bind } from "../bind/bindings.js";
import { reflect } from "../bind/reflection.js";
import type { ShaderReflection } from "../bind/reflection-types.js";
import { generate } from "../generate/generate.js";
import type { Module } from "../ir/module.js";
import { linkStages } from "../lower/link.js";
import { checkStages } from "../passes/check-stages.js";
import { optimize } from "../passes/pipeline.js";
import { widenInputs } from "../passes/widen-inputs.js";
import type { DeviceNeeds } from "../spirv/device-needs.js";
import type { LoweredShader } from "../tree/shader.js";
import type { DeclaredResources, WgslOutput } from "../wgsl/output.js";
import type { Unit } from "./front-end.js";
import { generateRaw, printReflection, printTree, writeRaw } from "./parts/dumps.js";
import { deviceNeeds, writeSpirv } from "./parts/spirv.js";
import { writeWgsl } from "./parts/wgsl.js";
import type { Run } from "./run.js";

export interface Reflection extends ShaderReflection {
  /** If `emit` is `spirv`: what the device must have enabled. */
  readonly vulkan?: DeviceNeeds;
  /** If `emit` is `wgsl`: where each resource went, and the layouts that `createBindGroupLayout` takes. */
  readonly webgpu?: Omit<WgslOutput, "code">;
}

export interface Output {
  /** The stage that was asked for or found. */
  readonly stage: Stage | "library";
  /** The module, unless `emit` is `wgsl`. */
  readonly spirv: Uint32Array | undefined;
  /** The text, if `emit` is `wgsl`. */
  readonly wgsl: string | undefined;
  readonly reflection: Reflection | undefined;
  readonly tree: string | undefined;
  readonly uniforms: string | undefined;
}

/** Links the stages of one pipeline, and compiles them. The outputs are in the order of the units. */
export function linkUnits(run: Run, units: readonly Unit[]): Output[] {
  const order = ({ shader, session }: Unit): number => (STAGES as readonly string[]).indexOf(stageOf(shader, session));
  const sorted = units.toSorted((a, b) => order(a) - order(b));
  linkStages(
    sorted.map(({ shader }) => shader),
    sorted[0].session,
  );
  run.stopIfFailed();
  const outputs = backEnd(run, sorted);
  return units.map((unit) => outputs[sorted.indexOf(unit)]);
}

/** `units` are all the stages that are compiled together. */
export function backEnd(run: Run, units: readonly Unit[]): Output[] {
  const shaders = mapList(units, ({ shader }) => shader);
  const bindings = bind(shaders, units[0].session);
  run.stopIfFailed();
  const isReflected = units.some(({ options }) => options.reflection !== false || options.emit === "wgsl");
  const reflections = isReflected ? mapList(shaders, (shader) => reflect(shader, bindings)) : NONE;
  // The WGSL writer gets one record of every stage's resources, so that the bindings which it adds agree between stages.
  const declared = isReflected ? declaredResources(reflections) : undefined;

  return mapList(units, ({ shader, shown, session, options }, i) => {
    const isRaw = session.settings.optimization === "raw";
    const module = isRaw ? generateRaw(shader, bindings, session) : generate(shader, bindings, session);
    run.stopIfFailed();
    if (!isRaw) optimize(module, session);
    run.stopIfFailed();
    if (units.length > 1 && !isRaw) widenInputs(module, linkedWidths(shader));
    checkStages(module, session.diagnostics);
    run.stopIfFailed();
    const written = declared && options.emit === "wgsl" ? wgslOf(module, session, declared, reflections[i]) : undefined;
    const write = isRaw ? writeRaw : writeSpirv;
    const spirv = written ? undefined : write(module, session);
    run.stopIfFailed();
    return {
      stage: stageOf(shader, session),
      spirv,
      wgsl: written?.wgsl,
      reflection:
        written?.reflection ??
        (spirv && isReflected ? withDeviceNeeds(reflections[i], module, spirv, session) : undefined),
      tree: shown && printTree(shown, bindings, session),
      uniforms: options.dumps?.uniforms ? printReflection([shader], bindings) : undefined,
    };
  });
}

function declaredResources(stages: readonly Reflection[]): DeclaredResources {
  return {
    resources: stages.flatMap(({ resources }) => resources),
    pushConstants: stages.flatMap(({ pushConstants }) => pushConstants),
  };
}

function linkedWidths({ entryPoints }: LoweredShader): Map<number, number> {
  const slots = entryPoints.flatMap(({ variables }) => variables.flatMap(({ slot }) => slot ?? []));
  return new Map(slots.flatMap(({ location = 0, linkedWidth }) => (linkedWidth ? [[location, linkedWidth]] : [])));
}

function withDeviceNeeds(
  reflection: Reflection,
  module: Module,
  words: Uint32Array,
  { settings }: Session,
): Reflection {
  const writesResources = reflection.resources.some(({ used, writable }) => used && writable);
  return { ...reflection, vulkan: deviceNeeds(module, words, writesResources, settings) };
}

function wgslOf(
  module: Module,
  session: Session,
  declared: DeclaredResources,
  reflection: Reflection,
): Pick<Output, "wgsl" | "reflection"> {
  const { code, ...webgpu } = writeWgsl(module, session, declared);
  return { wgsl: code, reflection: { ...reflection, webgpu } };
}

export function stageOf(shader: LoweredShader, session: Session): Stage | "library" {
  return session.settings.stage ?? shader.entryPoints[0]?.stage ?? "library";
}
