// What `hlslang/spirv` and `hlslang/wgsl` export.
export type { DebugInfo, Optimization } from "../base/settings.js";
export type { Stage } from "../base/stage.js";
export type { ResourceOptions, SampleType, TexelFormatName, WebGpuOptions } from "../base/webgpu.js";
export type * from "../bind/reflection-types.js";
export type * from "../pipeline/types.js";
export type { DeviceNeeds } from "../spirv/device-needs.js";
export type { LayoutEntry, WgslBinding, WgslEntryPoint } from "../wgsl/output.js";
export type { Output, Reflection } from "./back-end.js";
export {
  type CompileResult,
  Compiler,
  compile,
  compilePipeline,
  type LinkInput,
  type LinkResult,
  link,
  type PreprocessResult,
  preprocess,
} from "./compiler.js";
export type { Diagnostic, Note, Span } from "./diagnostic.js";
export { type EntryPointCandidate, listEntryPoints } from "./entry-points.js";
export { type FormatOptions, formatDiagnostic } from "./format.js";
export type { PipelineOptions, PipelineResult } from "./linked-pipeline.js";
export type { CompileOptions, Include, Rules, TargetName } from "./options.js";
export type { Source } from "./source.js";
