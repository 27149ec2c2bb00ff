import type { Modifier } from "../base/modifier.js";
import type { Dim } from "../grammar/enums.generated.js";
import type { Type } from "./types.js";

export const enum Family {
  Sampler,
  /** Textures, typed buffers and subpass inputs, read-only or not. */
  Image,
  /** `sampler2D`, `vk::SampledTexture2D` and the like. */
  CombinedImage,
  ConstantBuffer,
  TextureBuffer,
  /** Also append and consume buffers. */
  StructuredBuffer,
  ByteAddressBuffer,
  AccelerationStructure,
  RayQuery,
  BufferPointer,
  InputPatch,
  OutputPatch,
  Stream,
}

export interface ObjectInfo {
  readonly family: Family;
  /** The name without template arguments: `RWTexture2D`. */
  readonly name: string;
  /** The template's type argument, or its default. */
  readonly element: Type;
  /** For a buffer, the struct that it refers to: `T` itself, or one with the unsized array `@data`. */
  readonly block: Type | null;
  /** Modifiers of the template's type argument, such as `row_major`. */
  readonly modifiers: Modifier;
  /** The template's number: control points, samples, ray flags or alignment. */
  readonly count: number;
  readonly dim: Dim;
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  readonly writable: boolean;
  /** A comparison sampler, or a texture that is sampled with one. */
  readonly comparison: boolean;
}
