// What importing a shader gives: its buffers' types, its constants, and the way to make its pipelines.
import type { DataType } from "../bind/reflection-types.js";
import type { Pipeline } from "../pipeline/types.js";
import { ElementBufferType, StructBufferType, Usage } from "./buffers.js";
import { type Options, ShaderPipeline, ShaderState } from "./pipelines.js";
import type { AnyInterface, ComputeOptions, RenderOptions, ShaderInterface } from "./types.js";

export interface Shader<Interface extends ShaderInterface> extends Pipeline {
  /** The `requiredFeatures` to ask of the device. */
  readonly features: GPUFeatureName[];
  /** The type of each buffer and vertex buffer, by its name. */
  readonly buffers: Interface["buffers"];
  readonly constants: Interface["constants"];
  readonly enums: Interface["enums"];
}

export interface RenderShader<Interface extends ShaderInterface> extends Shader<Interface> {
  createPipeline(device: GPUDevice, options: RenderOptions<Interface>): ShaderPipeline<Interface, "render">;
}

export interface ComputeShader<Interface extends ShaderInterface> extends Shader<Interface> {
  /** `[numthreads]`. */
  readonly workgroupSize: readonly [x: number, y: number, z: number];
  createPipeline(device: GPUDevice, options?: ComputeOptions<Interface>): ShaderPipeline<Interface, "compute">;
}

export type AnyShader = RenderShader<AnyInterface> & ComputeShader<AnyInterface>;

export const states: WeakMap<object, ShaderState> = /* @__PURE__ */ new WeakMap();

const COUNTER: DataType = {
  kind: "array",
  element: { kind: "scalar", scalar: "uint32", size: 4 },
  count: 0,
  stride: 4,
  size: 0,
};

/** Takes what `compilePipeline` gives. `extra` has further properties for the result. */
export function createShader(code: Pipeline, extra?: object): AnyShader {
  const { stages, reflection } = code;
  const state = new ShaderState(code);
  const shader = {
    ...extra,
    stages,
    reflection,
    features: [...reflection.webgpu.features],
    workgroupSize: reflection.entryPoints[0].workgroupSize,
    buffers: Object.fromEntries(bufferTypes(code).map(([name, type, usage]) => [name, bufferType(name, type, usage)])),
    constants: reflection.constants,
    enums: reflection.enums,
    createPipeline: (device: GPUDevice, options: Options = {}) => new ShaderPipeline(device, state, options),
  };
  states.set(shader, state);
  return shader as unknown as AnyShader;
}

export function bufferTypes({ reflection }: Pipeline): (readonly [name: string, type: DataType, usage: number])[] {
  const { resources, pushConstants, webgpu } = reflection;
  return [
    ...resources.flatMap(({ name, kind, dataType, counterOf }) =>
      dataType
        ? [[name, counterOf ? COUNTER : dataType, kind === "uniformBuffer" ? Usage.uniform : Usage.storage] as const]
        : [],
    ),
    ...pushConstants.map(({ name, dataType }) => [name, dataType, Usage.uniform] as const),
    ...webgpu.vertexBuffers.map(({ name, dataType }) => [name, dataType, Usage.vertex] as const),
  ];
}

function bufferType(name: string, type: DataType, usage: number): object | undefined {
  if (type.kind === "array") return new ElementBufferType(name, type, usage);
  return type.kind === "struct" ? new StructBufferType(name, type, usage) : undefined;
}

/** A function that gives the shader for some values of the macros `names`. `variants` is keyed by those, joined by commas. */
export function createPermutations(
  names: readonly string[],
  variants: Readonly<Record<string, object>>,
): (macros: object) => object {
  return (macros) => {
    const values = names.map((name) => String(macros[name as keyof typeof macros]));
    if (Object.hasOwn(variants, values.join())) return variants[values.join()];
    throw new RangeError(`there is no permutation with ${names.map((name, i) => `${name}=${values[i]}`).join(", ")}`);
  };
}
