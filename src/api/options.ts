// The library's options, and their defaults.
import { DIALECTS, type Dialect, type DialectName } from "../base/dialect/dialect.js";
import { languageWith } from "../base/dialect/language.js";
import { mapList, NONE } from "../base/lists.js";
import {
  type DebugInfo,
  type IncludeResolver,
  type Optimization,
  type Settings,
  SpirvVersion,
} from "../base/settings.js";
import type { Stage } from "../base/stage.js";
import type { WebGpuOptions } from "../base/webgpu.js";
import { decodeSource, type Source } from "./source.js";

/** `vulkan` is the minor version. */
export const TARGETS = {
  "vulkan1.0": { vulkan: 0, spirv: SpirvVersion.V1_0 },
  "vulkan1.1": { vulkan: 1, spirv: SpirvVersion.V1_3 },
  "vulkan1.1spirv1.4": { vulkan: 1, spirv: SpirvVersion.V1_4 },
  "vulkan1.2": { vulkan: 2, spirv: SpirvVersion.V1_5 },
  "vulkan1.3": { vulkan: 3, spirv: SpirvVersion.V1_6 },
  "vulkan1.4": { vulkan: 4, spirv: SpirvVersion.V1_6 },
  "universal1.5": { vulkan: 2, spirv: SpirvVersion.V1_5 },
} as const;

const SPIRV_VERSION_NAMES = {
  "1.0": SpirvVersion.V1_0,
  "1.1": SpirvVersion.V1_1,
  "1.2": SpirvVersion.V1_2,
  "1.3": SpirvVersion.V1_3,
  "1.4": SpirvVersion.V1_4,
  "1.5": SpirvVersion.V1_5,
  "1.6": SpirvVersion.V1_6,
} as const;
export const SPIRV_VERSIONS = Object.keys(SPIRV_VERSION_NAMES) as readonly (keyof typeof SPIRV_VERSION_NAMES)[];

export type TargetName = keyof typeof TARGETS;

/** Changes to single switches of a dialect. */
export type Rules = { [Group in keyof Dialect]?: Partial<Dialect[Group]> };

/**
 * Finds `#include "name"` (or `<name>`, when `angled`) for the file called `from`. Give the text alone, or with the
 * path that names the file in diagnostics and for `#pragma once`; undefined if there is no such file.
 */
export type Include = (
  name: string,
  from: string,
  angled: boolean,
) => Source | { readonly path: string; readonly source: Source } | undefined;

type Define = string | number | null;

export interface CompileOptions {
  /** Names the source in diagnostics and debug information. Default: `shader.hlsl`. */
  fileName?: string;
  /** Default: found from the entry point's attributes and semantics. */
  stage?: Stage | "library";
  /** Default: `main`. */
  entryPoint?: string;
  /** The entry point's name in the output, if it should differ. */
  outputEntryPoint?: string;
  /** Macros. `null` undefines one. */
  defines?: Readonly<Record<string, Define>> | readonly (readonly [name: string, text: Define])[];
  /** Text to compile before the source. */
  preamble?: string;
  /** The library reads files in no other way. */
  include?: Include;
  /** Default: `spirv`. */
  emit?: "spirv" | "wgsl";
  /** For WGSL: bounds checks, and the formats and layouts of single resources. */
  webgpu?: WebGpuOptions;
  /** Default: `vulkan1.0`. */
  target?: TargetName;
  /** Default: the target's own. */
  spirvVersion?: (typeof SPIRV_VERSIONS)[number];
  /** The SPIR-V extensions that may be used. Default: any. */
  extensions?: readonly string[];
  /** 66 for Shader Model 6.6, 610 for 6.10. Macros can test it; it limits nothing. Default: 68, or glslang's 50. */
  shaderModel?: number;
  /** Default: `speed`. */
  optimization?: Optimization;
  /** Whose bindings, locations, packing and language rules to follow. Default: `direct3d`. */
  dialect?: DialectName;
  rules?: Rules;
  /** Fuse, reorder and assume nothing in float arithmetic. */
  strictFloats?: boolean;
  /** What the driver must do with denormal 32-bit floats. Default: `any`. */
  denormals?: Settings["denormals"];
  /** Keep unused resources in the output. */
  keepBindings?: boolean;
  /** Keep unused stage variables in the output. */
  keepInterface?: boolean;
  /** Keep uncalled functions in the linked tree and the `raw` module. */
  keepUncalled?: boolean;
  maximalReconvergence?: boolean;
  /** Use the Vulkan memory model in place of GLSL450's. It needs Vulkan 1.1. */
  vulkanMemoryModel?: boolean;
  /** Take `ResourceDescriptorHeap` and `SamplerDescriptorHeap` from `VK_EXT_descriptor_heap`, not from bindings. */
  descriptorHeaps?: boolean;
  /** Default: names only. */
  debug?: Partial<DebugInfo>;
  /** Default: `on`. */
  warnings?: "on" | "off" | "error";
  /** The codes of warnings to leave out. */
  ignoreWarnings?: readonly string[];
  /** `-W` flags without the `-W`, in order: `no-CODE`, `CODE`, `error=CODE`, `no-error=CODE` or `no-everything`. */
  warningFlags?: readonly string[];
  /** Default: true. */
  reflection?: boolean;
  /** glslang's text dumps to add to the result: `tree` is its `-i`, and `uniforms` its `-q`. */
  dumps?: { tree?: boolean; uniforms?: boolean };
}

const DEFAULT_DEBUG: DebugInfo = { names: true, lines: false, source: false, nonSemantic: false, core: false };

export function settingsFor(options: CompileOptions, include: Include | undefined): Settings {
  const { vulkan, spirv } = TARGETS[options.target ?? "vulkan1.0"];
  const emit = options.emit ?? "spirv";
  const optimization = options.optimization ?? "speed";
  return {
    fileName: options.fileName ?? "shader.hlsl",
    stage: options.stage,
    entryPoint: options.entryPoint ?? "main",
    outputEntryPoint: options.outputEntryPoint,
    shaderModel: options.shaderModel ?? (options.dialect === "glslang" ? 50 : 68),
    defines: definesOf(options.defines ?? NONE),
    preamble: options.preamble ?? "",
    include: include && resolverFor(include),
    emit,
    webgpu: options.webgpu ?? {},
    target: {
      vulkan,
      spirv: options.spirvVersion ? SPIRV_VERSION_NAMES[options.spirvVersion] : spirv,
      extensions: options.extensions,
      linkage: options.target === "universal1.5",
    },
    // WGSL has no illegal form.
    optimization: emit === "wgsl" && optimization === "raw" ? "legal" : optimization,
    strictFloats: options.strictFloats ?? false,
    denormals: options.denormals ?? "any",
    keepUncalled: options.keepUncalled ?? false,
    keepBindings: options.keepBindings ?? false,
    keepInterface: options.keepInterface ?? false,
    maximalReconvergence: options.maximalReconvergence ?? false,
    vulkanMemoryModel: options.vulkanMemoryModel ?? false,
    descriptorHeaps: (options.descriptorHeaps ?? false) && options.emit !== "wgsl",
    debug: debugOf(options),
    dialect: dialectOf(options),
  };
}

function debugOf({ debug, extensions }: CompileOptions): DebugInfo {
  const info = changed(DEFAULT_DEBUG, debug);
  const isAllowed = !extensions || extensions.includes("KHR") || extensions.includes("SPV_KHR_non_semantic_info");
  return info.core && !isAllowed ? { ...info, nonSemantic: false } : info;
}

function definesOf(defines: NonNullable<CompileOptions["defines"]>): Settings["defines"] {
  const entries: readonly (readonly [string, Define])[] = Array.isArray(defines) ? defines : Object.entries(defines);
  return mapList(entries, ([name, text]) => [name, text === null ? null : String(text)]);
}

function resolverFor(include: Include): IncludeResolver {
  return (name, from, angled) => {
    const found = include(name, from, angled);
    if (found === undefined || found === null) return undefined;
    if (typeof found !== "object" || !("source" in found)) return { path: name, source: decodeSource(found) };
    return { path: found.path, source: decodeSource(found.source) };
  };
}

function changed<Switches extends object>(base: Switches, changes: Partial<Switches> | undefined): Switches {
  return changes ? Object.assign({ ...base }, changes) : base;
}

function dialectOf({ dialect, rules }: CompileOptions): Dialect {
  const base = DIALECTS[dialect ?? "direct3d"];
  if (!rules) return base;
  return {
    preprocessor: changed(base.preprocessor, rules.preprocessor),
    language: rules.language ? languageWith(base.language, rules.language) : base.language,
    intrinsics: changed(base.intrinsics, rules.intrinsics),
    resources: changed(base.resources, rules.resources),
    stageIo: changed(base.stageIo, rules.stageIo),
    layout: changed(base.layout, rules.layout),
    bindings: changed(base.bindings, rules.bindings),
    code: changed(base.code, rules.code),
  };
}
