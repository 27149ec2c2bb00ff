// What an object type is: a texture, buffer, sampler, patch, stream and so on.
import { Modifier } from "../base/modifier.js";
import { NO_POSITION, type Position } from "../base/position.js";
import { Dim, ImageFormat } from "../grammar/enums.generated.js";
import { NO_TRAITS, Storage, traitsWith, type Variable } from "./declarations.js";
import type { SpirvTypeInfo } from "./inline-spirv.js";
import { Kind, makeNode, member, type Node } from "./nodes.js";
import { type Field, innermost, structType, Type, TypeKind, type TypeTable, VOID } from "./types.js";

export const enum Family {
  Sampler,
  /** Textures, typed buffers (Dim.Buffer) and subpass inputs (Dim.SubpassData), read-only or not. */
  Image,
  /** `sampler2D`, `vk::SampledTexture2D` and the like. */
  CombinedImage,
  ConstantBuffer,
  TextureBuffer,
  /** Also append and consume buffers. */
  StructuredBuffer,
  ByteAddressBuffer,
  /** The hidden counter of a structured buffer. Only lowering makes one. */
  Counter,
  AccelerationStructure,
  RayQuery,
  BufferPointer,
  InputPatch,
  OutputPatch,
  /** Its name gives the topology: `PointStream`, `LineStream` or `TriangleStream`. */
  Stream,
  /** A type of inline SPIR-V that is no descriptor. */
  Spirv,
  /** A descriptor heap, an element of one that has no type yet, `.mips` and the like. None is ever stored. */
  Transient,
}

const HANDLE_FAMILIES: readonly Family[] = [
  Family.Sampler,
  Family.Image,
  Family.CombinedImage,
  Family.AccelerationStructure,
];
const BUFFER_FAMILIES: readonly Family[] = [
  Family.ConstantBuffer,
  Family.TextureBuffer,
  Family.StructuredBuffer,
  Family.ByteAddressBuffer,
  Family.Counter,
];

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
  readonly rasterizerOrdered: boolean;
  /** An image's format, from its element type or from the attribute of its variable. */
  readonly format: ImageFormat;
  /** For a type of inline SPIR-V, of any family. */
  readonly spirv: SpirvTypeInfo | null;
}

export const PLAIN_OBJECT: ObjectInfo = {
  family: Family.Transient,
  name: "",
  element: VOID,
  block: null,
  modifiers: Modifier.None,
  count: 0,
  dim: Dim.Dim2D,
  arrayed: false,
  multisampled: false,
  writable: false,
  comparison: false,
  rasterizerOrdered: false,
  format: ImageFormat.Unknown,
  spirv: null,
};

/** As a spread would, but in the one shape that all objects' descriptions have. */
export function objectWith(info: ObjectInfo, changes: Partial<ObjectInfo>): ObjectInfo {
  const copy: ObjectInfo = {
    family: info.family,
    name: info.name,
    element: info.element,
    block: info.block,
    modifiers: info.modifiers,
    count: info.count,
    dim: info.dim,
    arrayed: info.arrayed,
    multisampled: info.multisampled,
    writable: info.writable,
    comparison: info.comparison,
    rasterizerOrdered: info.rasterizerOrdered,
    format: info.format,
    spirv: info.spirv,
  };
  return Object.assign(copy, changes);
}

/** The one type that `info` describes. */
export function internObject(types: TypeTable, info: ObjectInfo): Type {
  const key = `${info.name} ${info.family} ${info.modifiers} ${info.count} ${info.format}${info.comparison ? "c" : ""}`;
  return types.intern(info.element, key, () => {
    const type = new Type(TypeKind.Object, spell(info));
    type.object = info;
    // A buffer pointer is an address, which may be stored anywhere.
    type.hasObjects = info.family !== Family.BufferPointer;
    return type;
  });
}

function spell({ family, name, element, count }: ObjectInfo): string {
  if (family === Family.RayQuery) return `${name}<${count}>`;
  if (element === VOID || family === Family.ByteAddressBuffer || name.startsWith("sampler")) return name;
  return count === 0 ? `${name}<${element.name}>` : `${name}<${element.name}, ${count}>`;
}

/** The description of a type that is known to be an object, or an array of them. */
export function objectOf(type: Type): ObjectInfo {
  const info = innermost(type).object;
  if (!info) throw new Error(`${type.name} is not an object`);
  return info;
}

/** Whether the host binds it to a descriptor. */
export const isDescriptor = (info: ObjectInfo): boolean => isBuffer(info) || HANDLE_FAMILIES.includes(info.family);

/** Whether its value is the pointer to a block in a uniform or storage buffer. */
export const isBuffer = (info: ObjectInfo): boolean => BUFFER_FAMILIES.includes(info.family);

export const MAX_CONTROL_POINTS = 32;

export const isPatch = (info: ObjectInfo): boolean =>
  info.family === Family.InputPatch || info.family === Family.OutputPatch;

/** The components of a position in an image, without its layer. */
export function spatialSize(info: ObjectInfo): number {
  if (info.dim === Dim.Dim1D || info.dim === Dim.Buffer) return 1;
  return info.dim === Dim.Dim3D || info.dim === Dim.Cube ? 3 : 2;
}

export const coordinateSize = (info: ObjectInfo): number => spatialSize(info) + (info.arrayed ? 1 : 0);

/** The components of an image's size, with its layers. */
export const extentSize = (info: ObjectInfo): number => coordinateSize(info) - (info.dim === Dim.Cube ? 1 : 0);

export const hasMipLevels = (info: ObjectInfo): boolean =>
  !info.writable && !info.multisampled && info.dim !== Dim.Buffer && info.dim !== Dim.SubpassData;

/** An object type, or an array of them, with `changes` made to the object. */
export function changeObject(types: TypeTable, type: Type, changes: Partial<ObjectInfo>): Type {
  if (type.kind === TypeKind.Array)
    return types.array(changeObject(types, type.element, changes), type.length, type.specialized);
  // Inline SPIR-V says exactly what its types are.
  return objectOf(type).spirv ? type : internObject(types, objectWith(objectOf(type), changes));
}

/** The global resource that a lowered node is, or is an element of. */
export function globalOf(object: Node): Variable | undefined {
  let node = object;
  while (node.kind === Kind.Index) node = node.operands[0];
  return node.kind === Kind.Variable && node.data.storage === Storage.Resource ? node.data : undefined;
}

/** The block that a buffer object or pointer refers to. */
export function contents(buffer: Node, pos: Position): Node {
  return makeNode(Kind.Contents, objectOf(buffer.type).block ?? VOID, pos, [buffer], null);
}

/** The array of a structured buffer's elements or a byte-address buffer's words, or a counter's count. */
export const bufferData = (buffer: Node, pos: Position): Node => member(contents(buffer, pos), 0, pos);

/** The struct whose one member is all that a buffer holds. */
export function wrapperBlock(name: string, type: Type, modifiers: Modifier = Modifier.None): Type {
  return structType("", [builtinField(name, type, modifiers)]);
}

export function builtinField(name: string, type: Type, modifiers: Modifier = Modifier.None): Field {
  return { name, type, pos: NO_POSITION, traits: traitsWith(NO_TRAITS, { modifiers }), isBase: false };
}

export const isImage = (info: ObjectInfo): boolean =>
  info.family === Family.Image || info.family === Family.CombinedImage;

/** The type of a texture together with a sampler. */
export function combinedType(types: TypeTable, texture: Type): Type {
  return types.intern(texture, "combined", () => changeObject(types, texture, { family: Family.CombinedImage }));
}

/** Whether it is an append or consume buffer, or an array of them. These have a counter even if it is not used. */
export function alwaysHasCounter(type: Type): boolean {
  const name = innermost(type).object?.name;
  return name === "AppendStructuredBuffer" || name === "ConsumeStructuredBuffer";
}
