// What a host program needs to know of a compiled shader. All of it is plain JSON data.
import type { Stage } from "../base/stage.js";
import type { DescriptorKind } from "./classes.js";

export type { DescriptorKind };

export interface Reflection {
  readonly entryPoints: readonly ReflectedEntryPoint[];
  /** In order of declaration. */
  readonly resources: readonly ReflectedResource[];
  readonly pushConstants: readonly ReflectedBlock[];
  readonly shaderRecords: readonly ReflectedBlock[];
  readonly specializationConstants: readonly ReflectedConstant[];
}

export interface ReflectedEntryPoint {
  readonly name: string;
  readonly stage: Stage;
  /** `[numthreads]`. A size that is a specialization constant is given as its default. */
  readonly workgroupSize?: readonly [x: number, y: number, z: number];
  readonly inputs: readonly ReflectedStageVariable[];
  readonly outputs: readonly ReflectedStageVariable[];
}

export interface ReflectedStageVariable {
  readonly name: string;
  /** As HLSL spells it: `float3`. */
  readonly type: string;
  /** As written, with its index: `TEXCOORD1`. */
  readonly semantic?: string;
  /** SPIR-V's name for a built-in, which has no location: `Position`. */
  readonly builtIn?: string;
  readonly location?: number;
  readonly component?: number;
  /** For dual-source blending. */
  readonly index?: number;
}

export interface ReflectedResource {
  /** The variable's or the cbuffer's name. A counter's ends in `@count`. */
  readonly name: string;
  /** As HLSL spells it: `Texture2D<float4>`, `cbuffer`. */
  readonly type: string;
  /** Its Vulkan descriptor type. */
  readonly kind: DescriptorKind;
  readonly set: number;
  readonly binding: number;
  /** Descriptors in the binding: 1, an array's length, or 0 for an unbounded array. */
  readonly count: number;
  readonly writable: boolean;
  /** Whether an entry point, or a function that one calls, names it. */
  readonly used: boolean;
  /** As written: `t3`. */
  readonly register?: string;
  /** For a counter, the name of its buffer. */
  readonly counterOf?: string;
  readonly inputAttachmentIndex?: number;
  /** Of a buffer, in bytes, without its unsized array. */
  readonly size?: number;
  /** Of a structured buffer: the distance between elements, in bytes. */
  readonly stride?: number;
  /** Of a buffer, or of a structured buffer's element. */
  readonly members?: readonly ReflectedMember[];
}

export interface ReflectedBlock {
  readonly name: string;
  readonly size: number;
  readonly members: readonly ReflectedMember[];
}

export interface ReflectedMember {
  readonly name: string;
  readonly type: string;
  /** In bytes from the start of the struct that holds it. */
  readonly offset: number;
  /** In bytes, without the padding at its end. */
  readonly size: number;
  /** Of an array: the distance between the elements of its first dimension. */
  readonly arrayStride?: number;
  /** Of a matrix, or array of them: the distance between its rows if `rowMajor`, else between its columns. */
  readonly matrixStride?: number;
  /** HLSL's `row_major`. */
  readonly rowMajor?: boolean;
  /** Of a struct, or array of them. */
  readonly members?: readonly ReflectedMember[];
}

export interface ReflectedConstant {
  readonly name: string;
  readonly type: string;
  /** Its `vk::constant_id`. */
  readonly id: number;
  /** A 64-bit integer is given in decimal, as a string. */
  readonly default: number | boolean | string;
}
