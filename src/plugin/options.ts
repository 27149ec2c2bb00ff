// The types that users of the bundler plugins see. They name no type of any bundler, which users may not have.
import type { CompileOptions, ShaderReflection, Stage } from "../api/index.js";

export interface PluginOptions extends Omit<CompileOptions, "fileName" | "include" | "reflection" | "dumps"> {
  /** Default: `wgsl`. */
  emit?: "spirv" | "wgsl";
  /** Where to look for includes, after the folder of the file that includes them. */
  includeFolders?: readonly string[];
  /** Which files are shaders. Default: `[".hlsl"]`. */
  fileExtensions?: readonly string[];
  /** Whether to write each shader's TypeScript declarations beside it. Default: if the root has a tsconfig.json. */
  declarations?: boolean;
}

/** What importing a shader gives. `Code` is a Uint32Array for SPIR-V. */
export interface ShaderModule<Code = string> {
  readonly code: Code;
  readonly stage: Stage | "library";
  /** Its name in `code`. */
  readonly entryPoint: string;
  readonly reflection: ShaderReflection;
  /** The code of each stage of the pipeline. */
  readonly stages: { readonly [Name in Stage]?: { readonly code: Code; readonly entryPoint: string } };
}

export type PluginFactory = (options?: PluginOptions) => { name: string } | { name: string }[];
export type EsbuildPluginFactory = (options?: PluginOptions) => { name: string; setup(build: unknown): void };
export type WebpackPluginFactory = (options?: PluginOptions) => { apply(compiler: unknown): void };
