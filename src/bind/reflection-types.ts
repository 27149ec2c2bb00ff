// What a host program needs to know of a compiled shader. All of it is plain JSON data.
import type { Stage } from "../base/stage.js";
import type { DescriptorKind } from "./classes.js";

export type { DescriptorKind };

export interface ShaderReflection {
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
  /** The same as data, with its numbers side by side and a matrix row by row. */
  readonly dataType?: DataType;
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
  /** What a buffer holds: a struct, or for a structured buffer an unsized array. */
  readonly dataType?: DataType;
}

export interface ReflectedBlock {
  readonly name: string;
  readonly size: number;
  readonly members: readonly ReflectedMember[];
  readonly dataType: DataType;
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
  readonly scalar: ScalarName;
  /** Its `vk::constant_id`. */
  readonly id: number;
  /** A 64-bit integer is given in decimal, as a string. */
  readonly default: number | boolean | string;
}

/** As stored: a `bool` takes 32 bits, and so does `half` without 16-bit types. */
export type ScalarName = "bool" | `${"int" | "uint" | "float"}${16 | 32 | 64}`;

/** A type with its layout. Every `size` is in bytes, without the padding at the end. */
export type DataType = ScalarData | VectorData | MatrixData | ArrayData | StructData;

export interface ScalarData {
  readonly kind: "scalar";
  readonly scalar: ScalarName;
  readonly size: number;
  /** The enum's name, if it is one. */
  readonly enum?: string;
}

export interface VectorData {
  readonly kind: "vector";
  readonly scalar: ScalarName;
  readonly count: number;
  readonly size: number;
}

export interface MatrixData {
  readonly kind: "matrix";
  readonly scalar: ScalarName;
  readonly rows: number;
  readonly columns: number;
  /** HLSL's `row_major`. */
  readonly rowMajor: boolean;
  /** The distance between its rows if `rowMajor`, else between its columns. */
  readonly stride: number;
  readonly size: number;
}

export interface ArrayData {
  readonly kind: "array";
  readonly element: DataType;
  /** 0 if the buffer's size decides. */
  readonly count: number;
  readonly stride: number;
  readonly size: number;
}

export interface StructData {
  readonly kind: "struct";
  readonly name: string;
  readonly members: readonly DataMember[];
  readonly size: number;
}

export interface DataMember {
  readonly name: string;
  /** In bytes from the start of the struct. */
  readonly offset: number;
  readonly type: DataType;
  /** Of a bit-field: its place in the scalar at `offset`, from the lowest bit. */
  readonly bits?: { readonly offset: number; readonly width: number };
}

/** A 64-bit integer, an infinity and NaN are given as strings. */
export type ConstantValue = number | boolean | string;

/** The names and values that the source gives to numbers. */
export interface NamedValues {
  /** Each `static const` number, vector or matrix (row by row), or array of them, as a flat list. */
  readonly constants: Readonly<Record<string, ConstantValue | readonly ConstantValue[]>>;
  /** The type of each constant's components, which a whole number does not tell. */
  readonly constantScalars: Readonly<Record<string, ScalarName>>;
  readonly enums: Readonly<Record<string, Readonly<Record<string, ConstantValue>>>>;
}
