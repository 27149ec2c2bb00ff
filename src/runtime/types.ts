// The types that generated declarations are written in.
import type { ElementBuffer, StructBuffer } from "./buffers.js";

/** What the declarations say of one shader. */
export interface ShaderInterface {
  /** What `bind` takes: each resource and vertex buffer by its name. */
  readonly resources: object;
  /** The resources of each bind group, by its number. */
  readonly groups: object;
  readonly buffers: object;
  readonly constants: object;
  readonly enums: object;
  /** The specialization constants. */
  readonly overrides: object;
  /** The names of the vertex buffers, and of the buffers that have dynamic offsets. */
  readonly vertexBuffers: string;
  readonly dynamicOffsets: string;
}

/** That of a shader which is compiled while the program runs. */
export interface AnyInterface extends ShaderInterface {
  readonly resources: Readonly<Record<string, Resource>>;
  readonly groups: Readonly<Record<number, Readonly<Record<string, Resource>>>>;
  readonly buffers: Readonly<Record<string, AnyBufferType>>;
  readonly constants: Readonly<Record<string, unknown>>;
  readonly enums: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  readonly overrides: Readonly<Record<string, number | boolean>>;
}

export interface AnyBufferType {
  create(
    device: GPUDevice,
    value?: unknown,
    usage?: number,
  ): { readonly gpu: GPUBuffer; write(value: unknown, first?: number): void; read(): Promise<unknown> };
  encode(value: unknown): ArrayBuffer;
  decode(bytes: ArrayBufferLike | ArrayBufferView): unknown;
}

type Tuple<Item, Length extends number, Items extends Item[] = []> = Items["length"] extends Length
  ? Readonly<Items>
  : Tuple<Item, Length, [...Items, Item]>;

/** A vector, or a matrix in the order of its memory. A typed array's length is checked when it is written. */
export type Floats<Count extends number> = Tuple<number, Count> | Float32Array | Float64Array;
export type Integers<Count extends number> = Tuple<number, Count> | Int32Array | Uint32Array | Int16Array | Uint16Array;
export type BigIntegers<Count extends number> = Tuple<bigint, Count> | BigInt64Array | BigUint64Array;
export type Booleans<Count extends number> = Tuple<boolean, Count>;
/** An array in a buffer. A shorter list fills its first elements. */
export type List<Item> = ArrayLike<Item> & Iterable<Item>;

export type BufferResource = GPUBuffer | GPUBufferBinding;
export type StructResource<Value> = StructBuffer<Value> | BufferResource;
export type ElementResource<Element> = ElementBuffer<Element> | BufferResource;
/** A whole texture gets the view that the shader needs. */
export type TextureResource = GPUTexture | GPUTextureView;
export type SamplerResource = GPUSampler;

export interface CombinedResource {
  readonly texture: TextureResource;
  readonly sampler: GPUSampler;
}

type SingleResource =
  { readonly gpu: GPUBuffer } | BufferResource | TextureResource | SamplerResource | CombinedResource;
export type Resource = SingleResource | readonly SingleResource[] | undefined;

export interface ComputeOptions<Interface extends ShaderInterface> {
  readonly label?: string;
  /** Values for the specialization constants. */
  readonly overrides?: Partial<Interface["overrides"]>;
}

export interface RenderOptions<Interface extends ShaderInterface>
  extends ComputeOptions<Interface>,
    Pick<GPURenderPipelineDescriptor, "primitive" | "depthStencil" | "multisample"> {
  readonly targets: readonly (GPUColorTargetState | null)[];
  /** The vertex buffers that have an element for each instance, not for each vertex. */
  readonly perInstance?: readonly Interface["vertexBuffers"][];
}
