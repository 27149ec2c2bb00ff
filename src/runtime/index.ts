// `hlslang/webgpu`: the little that an imported shader needs while the program runs. It holds none of the compiler.
export type { Pipeline } from "../pipeline/types.js";
export type { Bytes, ElementBuffer, ElementBufferType, StructBuffer, StructBufferType } from "./buffers.js";
export { replaceShaders } from "./hot.js";
export type { Bindings, ShaderPipeline } from "./pipelines.js";
export {
  type AnyShader,
  type ComputeShader,
  createPermutations,
  createShader,
  type RenderShader,
  type Shader,
} from "./shader.js";
export type * from "./types.js";
