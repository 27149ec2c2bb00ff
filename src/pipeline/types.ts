// A linked pipeline, as `compilePipeline` gives it and `hlslang/webgpu` takes it. All but SPIR-V code is plain JSON data.
import type { Stage } from "../base/stage.js";
import type { ArrayData, NamedValues, ReflectedResource, ShaderReflection } from "../bind/reflection-types.js";
import type { DeviceNeeds } from "../spirv/device-needs.js";
import type { WgslOutput } from "../wgsl/output.js";

/** `Code` is the text of WGSL, or the words of SPIR-V. */
export interface Pipeline<Code extends string | Uint32Array = string> {
  readonly stages: { readonly [Name in Stage | "library"]?: PipelineStage<Code> };
  readonly reflection: Code extends string ? WebGpuReflection : VulkanReflection;
}

export interface PipelineStage<Code> {
  readonly code: Code;
  /** Its name in `code`. */
  readonly entryPoint: string;
}

/** The reflections of all the stages as one. */
export interface PipelineReflection extends ShaderReflection, NamedValues {
  readonly resources: readonly PipelineResource[];
}

export interface PipelineResource extends ReflectedResource {
  /** Those that use it. */
  readonly stages: readonly Stage[];
}

export interface VulkanReflection extends PipelineReflection {
  readonly vulkan: DeviceNeeds;
}

export interface WebGpuReflection extends PipelineReflection {
  readonly webgpu: WebGpuLayout;
}

export interface WebGpuLayout extends Omit<WgslOutput, "code"> {
  /** What `vertex.buffers` takes: a buffer for each struct among the parameters, and one for all the others. */
  readonly vertexBuffers: readonly VertexBuffer[];
}

/** A `GPUVertexBufferLayout`. */
export interface VertexBuffer {
  /** The parameter's name, or `vertices`. */
  readonly name: string;
  readonly arrayStride: number;
  readonly attributes: readonly VertexAttribute[];
  /** An unsized array of structs. */
  readonly dataType: ArrayData;
}

export interface VertexAttribute {
  readonly shaderLocation: number;
  readonly offset: number;
  readonly format: `${"float" | "sint" | "uint"}32${"" | "x2" | "x3" | "x4"}`;
}
