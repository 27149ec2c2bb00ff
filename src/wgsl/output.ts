// What a WebGPU program needs to use the WGSL. All of it is plain JSON data.

import type { SampleType, TexelFormatName } from "../base/webgpu.js";

export interface WgslOutput {
  readonly code: string;
  readonly entryPoints: readonly WgslEntryPoint[];
  /** The resources that the code uses, by group and binding. */
  readonly bindings: readonly WgslBinding[];
  /** What `createBindGroupLayout` takes for each group, from 0 up to the last that is used. */
  readonly bindGroupLayouts: readonly { readonly entries: LayoutEntry[] }[];
  /** The `requiredFeatures` to ask of the device. */
  readonly features: readonly string[];
}

export interface WgslEntryPoint {
  /** The source's name, with `_` after it if WGSL reserves that. */
  readonly name: string;
  readonly stage: "vertex" | "fragment" | "compute";
}

export type ViewDimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";

/** Exactly one of these is present. */
export interface BindingLayout {
  readonly buffer?: { readonly type: "uniform" | "storage" | "read-only-storage"; readonly hasDynamicOffset?: boolean };
  readonly sampler?: { readonly type: "filtering" | "non-filtering" | "comparison" };
  readonly texture?: {
    readonly sampleType: SampleType;
    readonly viewDimension: ViewDimension;
    readonly multisampled: boolean;
  };
  readonly storageTexture?: {
    readonly access: "write-only" | "read-only" | "read-write";
    readonly format: TexelFormatName;
    readonly viewDimension: ViewDimension;
  };
}

/** A `GPUBindGroupLayoutEntry`. */
export interface LayoutEntry extends BindingLayout {
  readonly binding: number;
  /** `GPUShaderStage` bits. */
  readonly visibility: number;
}

export interface WgslBinding extends LayoutEntry {
  /** As in the reflection. A combined image sampler has two bindings of one name: a texture and a sampler. */
  readonly name: string;
  readonly group: number;
  /** Which element of an array of resources it is, counting through every dimension. */
  readonly element?: number;
  /** The format of the texels in a buffer that stands for a typed buffer or a texture. */
  readonly texelFormat?: TexelFormatName;
  /**
   * Of a texture that is a storage buffer because atomics change it. The buffer starts with the width, the height, the
   * depth or number of layers, and an unused word. Its rows follow with no padding.
   */
  readonly textureDimension?: ViewDimension;
}

/** What the WGSL writer needs of the reflection, to number the bindings alike for every entry point of a file. */
export interface DeclaredResources {
  readonly resources: readonly {
    readonly name: string;
    readonly kind: string;
    readonly set: number;
    readonly binding: number;
    readonly count: number;
  }[];
  readonly pushConstants: readonly { readonly name: string }[];
}
