// The built-in object types: their names, their template arguments, and what each may hold.
import { isPowerOfTwo } from "../../base/alignment.js";
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { Scalar } from "../../base/scalar.js";
import { Dim } from "../../grammar/enums.generated.js";
import { isValueType } from "../../tree/categories.js";
import { reinterpret } from "../../tree/methods.js";
import type { Node } from "../../tree/nodes.js";
import {
  builtinField,
  Family,
  internObject,
  isBuffer,
  isImage,
  isPatch,
  MAX_CONTROL_POINTS,
  type ObjectInfo,
  objectOf,
  objectWith,
  PLAIN_OBJECT,
  wrapperBlock,
} from "../../tree/objects.js";
import { impliedFormat, texelScalar, webGpuFormat } from "../../tree/texels.js";
import {
  ERROR_TYPE,
  FLOAT,
  innermost,
  isNumeric,
  structType,
  type Type,
  TypeKind,
  UINT,
  UNSIZED,
  VOID,
  vectorType,
} from "../../tree/types.js";
import type { Checker, TemplateArgument } from "../checker.js";
import { SPIRV_TEMPLATES, spirvType } from "../inline/types.js";
import * as core from "../messages.js";
import * as messages from "./messages.js";

const FLOAT3 = vectorType(Scalar.Float, 3);
const FLOAT4 = vectorType(Scalar.Float, 4);

type Members = Readonly<Record<string, Type>>;

const STRUCTS: Readonly<Record<string, Members>> = {
  RayDesc: { Origin: FLOAT3, TMin: FLOAT, Direction: FLOAT3, TMax: FLOAT },
  BuiltInTriangleIntersectionAttributes: { barycentrics: vectorType(Scalar.Float, 2) },
};

/** The types of the built-in flags and codes, which are all `uint`. */
const UINT_NAMES = [
  "RAY_FLAG",
  "RAYQUERY_FLAG",
  "RAYTRACING_PIPELINE_FLAG",
  "COMMITTED_STATUS",
  "CANDIDATE_TYPE",
  "MEMORY_TYPE_FLAG",
  "BARRIER_SEMANTIC_FLAG",
];

/** By what follows `Texture` in a name. */
const TEXTURE_SHAPES: Readonly<Record<string, Partial<ObjectInfo>>> = {
  "1D": { dim: Dim.Dim1D },
  "1DArray": { dim: Dim.Dim1D, arrayed: true },
  "2D": { dim: Dim.Dim2D },
  "2DArray": { dim: Dim.Dim2D, arrayed: true },
  "2DMS": { dim: Dim.Dim2D, multisampled: true },
  "2DMSArray": { dim: Dim.Dim2D, arrayed: true, multisampled: true },
  "3D": { dim: Dim.Dim3D },
  Cube: { dim: Dim.Cube },
  CubeArray: { dim: Dim.Cube, arrayed: true },
};

/** Direct3D 9's names for the dimensions, as in `samplerCUBE` and `texCUBE`. */
export const LEGACY_DIMENSIONS: readonly (readonly [string, Dim])[] = [
  ["1D", Dim.Dim1D],
  ["2D", Dim.Dim2D],
  ["3D", Dim.Dim3D],
  ["CUBE", Dim.Cube],
];

// A table of constants, filled on first use: each name's object, without its template arguments, or null for a
// type that is no object.
let templates: Map<string, ObjectInfo | null> | undefined;

function objectTemplates(): Map<string, ObjectInfo | null> {
  if (templates) return templates;
  const table = new Map<string, ObjectInfo | null>();
  const add = (name: string, family: Family, more: Partial<ObjectInfo> = {}): void => {
    table.set(name, objectWith(PLAIN_OBJECT, { name, family, ...more }));
  };
  const addViews = (name: string, family: Family, more: Partial<ObjectInfo> = {}): void => {
    add(name, family, more);
    if (more.dim === Dim.Cube) return;
    add(`RW${name}`, family, { ...more, writable: true });
    add(`RasterizerOrdered${name}`, family, { ...more, writable: true, rasterizerOrdered: true });
  };

  for (const [shape, image] of Object.entries(TEXTURE_SHAPES)) {
    addViews(`Texture${shape}`, Family.Image, image);
    add(`vk::SampledTexture${shape.replace("Cube", "CUBE")}`, Family.CombinedImage, image);
  }
  for (const [suffix, dim] of LEGACY_DIMENSIONS) {
    add(`sampler${suffix}`, Family.CombinedImage, { dim });
    add(`texture${suffix}`, Family.Image, { name: dim === Dim.Cube ? "TextureCube" : `Texture${suffix}`, dim });
  }
  add("texture", Family.Image, { name: "Texture2D" });
  add("sampler", Family.CombinedImage, { name: "sampler2D" });
  add("SamplerState", Family.Sampler);
  add("SamplerComparisonState", Family.Sampler, { comparison: true });
  add("SubpassInput", Family.Image, { dim: Dim.SubpassData });
  add("SubpassInputMS", Family.Image, { dim: Dim.SubpassData, multisampled: true });
  addViews("Buffer", Family.Image, { dim: Dim.Buffer });
  addViews("StructuredBuffer", Family.StructuredBuffer);
  addViews("ByteAddressBuffer", Family.ByteAddressBuffer);
  add("AppendStructuredBuffer", Family.StructuredBuffer, { writable: true });
  add("ConsumeStructuredBuffer", Family.StructuredBuffer, { writable: true });
  add("ConstantBuffer", Family.ConstantBuffer);
  add("TextureBuffer", Family.TextureBuffer);
  add("RaytracingAccelerationStructure", Family.AccelerationStructure);
  add("RayQuery", Family.RayQuery);
  add("vk::BufferPointer", Family.BufferPointer, { writable: true });
  add("InputPatch", Family.InputPatch);
  add("OutputPatch", Family.OutputPatch);
  for (const topology of ["Point", "Line", "Triangle"]) add(`${topology}Stream`, Family.Stream);
  for (const name of [...Object.keys(STRUCTS), ...UINT_NAMES, ...SPIRV_TEMPLATES.keys()]) table.set(name, null);
  templates = table;
  return table;
}

export const isObjectTypeName = (name: string): boolean => objectTemplates().has(name);

export const objectTypeNames = (): string[] => [...objectTemplates().keys()];

/** Whether it is a Direct3D 9 sampler, which carries its texture. */
export const isLegacySampler = (info: ObjectInfo): boolean => info.name.startsWith("sampler");

export function objectType(checker: Checker, name: string, args: readonly TemplateArgument[], pos: Position): Type {
  const template = objectTemplates().get(name);
  if (!template) return spirvType(checker, name, args, pos) ?? plainType(checker, name);
  if (args.some((arg) => arg.type === ERROR_TYPE)) return ERROR_TYPE;
  const { kinds, required, wants } = templateParametersOf(template);
  if (args.length < required || args.some((arg, i) => kinds[i] !== (arg.value === undefined ? "type" : "number"))) {
    return checker.fail(core.templateArguments, pos, name, wants).type;
  }
  const { dx9Samplers, plainTypedSamplers } = checker.session.settings.dialect.resources;
  const isPlain = isLegacySampler(template) && !dx9Samplers && (plainTypedSamplers || name === "sampler");
  if (isPlain) return namedType(checker, "SamplerState");
  const info = instantiate(checker, template, args);
  const fault = elementFault(info);
  return fault
    ? checker.fail(messages.badElement, pos, name, info.element.name, fault).type
    : internObject(checker.types, info);
}

/** `name` takes no template arguments, or has defaults for them. */
export const namedType = (checker: Checker, name: string): Type => objectType(checker, name, [], NO_POSITION);

export function legacySamplerType(checker: Checker, suffix: string): Type {
  return internObject(
    checker.types,
    objectWith(objectTemplates().get(`sampler${suffix}`) ?? PLAIN_OBJECT, { element: FLOAT4 }),
  );
}

function plainType(checker: Checker, name: string): Type {
  const members = STRUCTS[name];
  if (!members) return UINT;
  const fields = Object.entries(members).map(([member, type]) => builtinField(member, type));
  return checker.types.intern(VOID, name, () => structType(name, fields));
}

interface ObjectParameters {
  readonly kinds: readonly ("type" | "number")[];
  /** How many of them must be given. */
  readonly required: number;
  /** What a message says that the object takes. */
  readonly wants: string;
}

function templateParametersOf(template: ObjectInfo): ObjectParameters {
  const { family } = template;
  if (family === Family.RayQuery) return { kinds: ["number", "number"], required: 1, wants: "ray flags" };
  const kinds = ["type", "number"] as const;
  if (family === Family.BufferPointer) return { kinds, required: 1, wants: "a type and an alignment" };
  if (isPatch(template)) return { kinds, required: 2, wants: "a type and a number of control points" };
  if (template.multisampled) return { kinds, required: 0, wants: "a type and a number of samples" };
  const isPlain =
    family === Family.Sampler || family === Family.ByteAddressBuffer || family === Family.AccelerationStructure;
  if (isPlain || isLegacySampler(template)) return { kinds: [], required: 0, wants: "no template arguments" };
  return { kinds: ["type"], required: isImage(template) ? 0 : 1, wants: "a type" };
}

function instantiate(checker: Checker, template: ObjectInfo, args: readonly TemplateArgument[]): ObjectInfo {
  const { family } = template;
  const given = args.at(0);
  if (isImage(template)) return image(checker, template, given?.type ?? FLOAT4, given?.modifiers);
  if (family === Family.ByteAddressBuffer) return buffer(checker, template, UINT);
  if (!given) return template;
  const element = given.type;
  if (family === Family.RayQuery) return objectWith(template, { count: Number(given.value) });
  if (family === Family.StructuredBuffer) {
    const isMatrix = innermost(element).kind === TypeKind.Matrix;
    return buffer(checker, template, element, isMatrix ? given.modifiers & Modifier.RowMajor : Modifier.None);
  }
  const block = isBuffer(template) || family === Family.BufferPointer ? element : null;
  return objectWith(template, { element, block, count: Number(args.at(1)?.value ?? 0) });
}

function image(checker: Checker, template: ObjectInfo, element: Type, modifiers = Modifier.None): ObjectInfo {
  const { dialect, emit } = checker.session.settings;
  const rules = dialect.resources;
  if (template.writable || template.dim === Dim.Buffer) {
    const format = emit === "wgsl" ? webGpuFormat(element, modifiers, rules) : impliedFormat(element, rules);
    return objectWith(template, { element, format });
  }
  const isCombined = rules.combineSamplers && template.dim !== Dim.SubpassData;
  return objectWith(template, { element, family: isCombined ? Family.CombinedImage : template.family });
}

function buffer(checker: Checker, template: ObjectInfo, element: Type, modifiers = Modifier.None): ObjectInfo {
  const { types } = checker;
  const block = types.intern(element, `@data ${modifiers}`, () =>
    wrapperBlock("@data", types.array(element, UNSIZED), modifiers),
  );
  return objectWith(template, { element, modifiers, block });
}

/** The memory of a structured or byte-address buffer, as elements of another type. */
export function viewAs(checker: Checker, object: Node, element: Type): Node {
  return reinterpret(object, internObject(checker.types, buffer(checker, objectOf(object.type), element)));
}

/** The rule that the object's template arguments break, if any. */
function elementFault(info: ObjectInfo): string | undefined {
  const { family, element, count } = info;
  if (isImage(info)) {
    if (element.components < 1 || element.components > 4) return "a texel has one to four components";
    return isTexelOf(element, texelScalar(element)) ? undefined : "a texel has one kind of scalar, and not 'double'";
  }
  if (holdsStruct(info) && element.kind !== TypeKind.Struct) return "it takes a struct";
  if (holdsStruct(info) && element.hasLongVectors) return "a long vector has no layout there";
  if (isPatch(info) && (count < 1 || count > MAX_CONTROL_POINTS)) return "a patch has 1 to 32 control points";
  if (family === Family.BufferPointer && count !== 0 && !isPowerOfTwo(count))
    return "the alignment must be a power of two";
  return info.block || isPatch(info) || family === Family.Stream ? whyNotStorable(element) : undefined;
}

export const holdsStruct = ({ family }: ObjectInfo): boolean =>
  family === Family.ConstantBuffer || family === Family.TextureBuffer;

/** Why a type cannot be stored in memory, if it cannot. */
export function whyNotStorable(type: Type): string | undefined {
  if (type.hasObjects) return "a resource cannot be stored in memory";
  return !isValueType(type) || type.length === UNSIZED ? "it has no size" : undefined;
}

function isTexelOf(type: Type, scalar: Scalar): boolean {
  if (isNumeric(type)) return type.scalar !== Scalar.Double && texelScalar(type) === scalar;
  if (type.kind === TypeKind.Array) return isTexelOf(type.element, scalar);
  return type.kind === TypeKind.Struct && type.fields.every((field) => isTexelOf(field.type, scalar));
}
