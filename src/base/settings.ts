import type { Dialect } from "./dialect/dialect.js";
import type { Stage } from "./stage.js";
import type { WebGpuOptions } from "./webgpu.js";

/** SPIR-V versions as the module's header holds them. */
export const enum SpirvVersion {
  V1_0 = 0x10000,
  V1_1 = 0x10100,
  V1_2 = 0x10200,
  V1_3 = 0x10300,
  V1_4 = 0x10400,
  V1_5 = 0x10500,
  V1_6 = 0x10600,
}

export interface Target {
  /** The minor version: 2 for Vulkan 1.2. */
  readonly vulkan: number;
  readonly spirv: SpirvVersion;
  /** The SPIR-V extensions that may be used ("KHR" stands for all of Khronos's), or undefined for any. */
  readonly extensions: readonly string[] | undefined;
  /** Whether a module may export functions, which Vulkan forbids. */
  readonly linkage: boolean;
}

/** Whether the target can keep a discarded pixel as a helper without being asked for a further extension. */
export function hasDemotion(target: Target): boolean {
  if (target.vulkan >= 3 || target.spirv >= SpirvVersion.V1_6) return true;
  return target.extensions?.includes("SPV_EXT_demote_to_helper_invocation") ?? false;
}

/**
 * - `raw`: the module as generated, which may be illegal (glslang's `-Od`).
 * - `legal`: valid, with functions, variables and unused computations kept (DXC's `-O0`).
 * - `speed`, `size`: optimized. `size` unrolls only what legalization needs.
 */
export type Optimization = "raw" | "legal" | "speed" | "size";

export interface DebugInfo {
  /** OpName and OpMemberName. */
  readonly names: boolean;
  /** OpLine, or DebugLine with `nonSemantic`. */
  readonly lines: boolean;
  /** The source text. */
  readonly source: boolean;
  /** NonSemantic.Shader.DebugInfo.100. */
  readonly nonSemantic: boolean;
  /** With `nonSemantic`: OpLine and OpSource too, and those alone if `extensions` forbids non-semantic instructions. */
  readonly core: boolean;
}

export interface IncludedFile {
  /** Identifies the file, for `#pragma once`, and names it in diagnostics. */
  readonly path: string;
  readonly source: string;
}

/** Finds `#include "name"` (or `<name>`, when `angled`) for the file at `from`; undefined if there is none. */
export type IncludeResolver = (name: string, from: string, angled: boolean) => IncludedFile | undefined;

/** Every option of one compile, with the defaults filled in. */
export interface Settings {
  readonly fileName: string;
  /** Undefined: find it from the entry point. `library`: every function marked `[shader]` or `export`. */
  readonly stage: Stage | "library" | undefined;
  /** The function to compile. */
  readonly entryPoint: string;
  /** Its name in the output, when that differs. */
  readonly outputEntryPoint: string | undefined;
  /** 66 for Shader Model 6.6, and 610 for 6.10. */
  readonly shaderModel: number;
  /** In order. A name may have parameters, and a null text undefines it. */
  readonly defines: readonly (readonly [name: string, text: string | null])[];
  /** Source text that goes before the file. */
  readonly preamble: string;
  readonly include: IncludeResolver | undefined;
  readonly emit: "spirv" | "wgsl";
  readonly webgpu: WebGpuOptions;
  readonly target: Target;
  readonly optimization: Optimization;
  /** No float operation is fused, reordered or assumed finite (`-Gis`). */
  readonly strictFloats: boolean;
  /** What the driver must do with denormal 32-bit floats. */
  readonly denormals: "any" | "preserve" | "flush";
  /** Generate the functions that no entry point calls (`--ku`). */
  readonly keepUncalled: boolean;
  /** Keep unused resources in the module. */
  readonly keepBindings: boolean;
  /** Keep unused stage variables in the module. */
  readonly keepInterface: boolean;
  /** Ask for maximal reconvergence in every entry point. */
  readonly maximalReconvergence: boolean;
  readonly vulkanMemoryModel: boolean;
  /** Whether the resource and sampler heaps are those of SPV_EXT_descriptor_heap, which have no bindings. */
  readonly descriptorHeaps: boolean;
  readonly debug: DebugInfo;
  readonly dialect: Dialect;
}

export function shaderModelOf({ shaderModel }: Settings): { readonly major: number; readonly minor: number } {
  const scale = shaderModel < 100 ? 10 : 100;
  return { major: Math.floor(shaderModel / scale), minor: shaderModel % scale };
}

/** Whether the source's functions and variables stay in the module, so that a debugger can step through it. */
export const keepsStructure = ({ optimization, emit }: Settings): boolean =>
  optimization === "legal" && emit === "spirv";
