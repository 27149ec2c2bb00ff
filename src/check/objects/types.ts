// The names of the object types and of the built-in structs, and the template arguments that each takes.
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { Scalar } from "../../base/scalar.js";
import { Dim } from "../../grammar/enums.generated.js";
import { reinterpret } from "../../tree/methods.js";
import type { Node } from "../../tree/nodes.js";
import {
  blockOf,
  builtinField,
  Family,
  internObject,
  type ObjectInfo,
  objectOf,
  PLAIN_OBJECT,
} from "../../tree/objects.js";
import { impliedFormat, texelScalar } from "../../tree/texels.js";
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
import { messages as core } from "../messages.js";
import { messages } from "./messages.js";

const FLOAT2 = vectorType(Scalar.Float, 2);
const FLOAT3 = vectorType(Scalar.Float, 3);
const FLOAT4 = vectorType(Scalar.Float, 4);
const MOST_CONTROL_POINTS = 32;

type Members = Readonly<Record<string, Type>>;

/** The members of each built-in struct. The names without any are other names of `uint`. */
const PLAIN_TYPES: ReadonlyMap<string, Members | null> = new Map<string, Members | null>([
  ["RayDesc", { Origin: FLOAT3, TMin: FLOAT, Direction: FLOAT3, TMax: FLOAT }],
  ["BuiltInTriangleIntersectionAttributes", { barycentrics: FLOAT2 }],
  ["RAY_FLAG", null],
  ["RAYQUERY_FLAG", null],
  ["RAYTRACING_PIPELINE_FLAG", null],
  ["COMMITTED_STATUS", null],
  ["CANDIDATE_TYPE", null],
  ["MEMORY_TYPE_FLAG", null],
  ["BARRIER_SEMANTIC_FLAG", null],
]);

/** Direct3D 9's names for the dimensions, as in `samplerCUBE` and `texCUBE`. */
export const LEGACY_DIMENSIONS: readonly (readonly [string, Dim])[] = [
  ["1D", Dim.Dim1D],
  ["2D", Dim.Dim2D],
  ["3D", Dim.Dim3D],
  ["CUBE", Dim.Cube],
];

// A table of constants, filled on first use: each name's object, without its template arguments.
let templates: Map<string, ObjectInfo> | undefined;

function objectTemplates(): Map<string, ObjectInfo> {
  if (templates) return templates;
  const table = new Map<string, ObjectInfo>();
  const add = (name: string, family: Family, more: Partial<ObjectInfo> = {}): void => {
    table.set(name, { ...PLAIN_OBJECT, name, family, ...more });
  };
  const addViews = (name: string, family: Family, more: Partial<ObjectInfo> = {}): void => {
    add(name, family, more);
    if (more.dim === Dim.Cube) return;
    add(`RW${name}`, family, { ...more, writable: true });
    add(`RasterizerOrdered${name}`, family, { ...more, writable: true, rasterizerOrdered: true });
  };

  for (const shape of ["1D", "1DArray", "2D", "2DArray", "2DMS", "2DMSArray", "3D", "Cube", "CubeArray"]) {
    const dim = shape.startsWith("Cube") ? Dim.Cube : Dim.Dim1D + Number(shape[0]) - 1;
    const image = { dim, arrayed: shape.endsWith("Array"), multisampled: shape.includes("MS") };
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
  templates = table;
  return table;
}

export const isObjectTypeName = (name: string): boolean => objectTemplates().has(name) || PLAIN_TYPES.has(name);

export const objectTypeNames = (): string[] => [...objectTemplates().keys(), ...PLAIN_TYPES.keys()];

/** Whether it is a Direct3D 9 sampler, which carries its texture. */
export const isLegacySampler = (info: ObjectInfo): boolean => info.name.startsWith("sampler");

export function objectType(checker: Checker, name: string, args: readonly TemplateArgument[], pos: Position): Type {
  const template = objectTemplates().get(name);
  if (!template) return plainType(checker, name);
  if (args.some((arg) => arg.type === ERROR_TYPE)) return ERROR_TYPE;
  const { form, wants } = argumentForm(template);
  if (!form.test(args.map((arg) => (arg.value === undefined ? "T" : "N")).join(""))) {
    checker.report(core.templateArguments, pos, name, wants);
    return ERROR_TYPE;
  }
  if (isLegacySampler(template) && !combinesLegacySampler(checker, name)) {
    return objectType(checker, "SamplerState", args, pos);
  }
  const info = instantiate(checker, template, args);
  const fault = elementFault(info);
  if (fault === undefined) return internObject(checker.types, info);
  checker.report(messages.badElement, pos, name, info.element.name, fault);
  return ERROR_TYPE;
}

/** `name` takes no template arguments, or has defaults for them. */
export const namedType = (checker: Checker, name: string): Type => objectType(checker, name, [], NO_POSITION);

export function legacySamplerType(checker: Checker, suffix: string, dim: Dim): Type {
  const name = `sampler${suffix}`;
  return internObject(checker.types, { ...PLAIN_OBJECT, family: Family.CombinedImage, name, dim, element: FLOAT4 });
}

function plainType(checker: Checker, name: string): Type {
  const members = PLAIN_TYPES.get(name);
  if (!members) return UINT;
  const fields = Object.entries(members).map(([member, type]) => builtinField(member, type));
  return checker.types.intern(VOID, name, () => structType(name, fields));
}

function combinesLegacySampler(checker: Checker, name: string): boolean {
  const { dx9Samplers, plainTypedSamplers } = checker.session.settings.dialect.resources;
  return dx9Samplers || (!plainTypedSamplers && name !== "sampler");
}

/** The template arguments that an object takes, with T for a type and N for a number. */
const FORMS = {
  none: { form: /^$/, wants: "no template arguments" },
  texel: { form: /^T?$/, wants: "a type" },
  samples: { form: /^(TN?)?$/, wants: "a type and a number of samples" },
  element: { form: /^T$/, wants: "a type" },
  flags: { form: /^NN?$/, wants: "ray flags" },
  pointee: { form: /^TN?$/, wants: "a type and an alignment" },
  patch: { form: /^TN$/, wants: "a type and a number of control points" },
};

function argumentForm(template: ObjectInfo): { form: RegExp; wants: string } {
  switch (template.family) {
    case Family.Image:
    case Family.CombinedImage:
      return isLegacySampler(template) ? FORMS.none : template.multisampled ? FORMS.samples : FORMS.texel;
    case Family.Sampler:
    case Family.ByteAddressBuffer:
    case Family.AccelerationStructure:
      return FORMS.none;
    case Family.RayQuery:
      return FORMS.flags;
    case Family.BufferPointer:
      return FORMS.pointee;
    case Family.InputPatch:
    case Family.OutputPatch:
      return FORMS.patch;
    default:
      return FORMS.element;
  }
}

function instantiate(checker: Checker, template: ObjectInfo, args: readonly TemplateArgument[]): ObjectInfo {
  const element = args.length > 0 ? args[0].type : VOID;
  const count = Number(args[1]?.value ?? 0);
  switch (template.family) {
    case Family.Image:
    case Family.CombinedImage:
      return image(checker, template, args.length > 0 ? element : FLOAT4);
    case Family.StructuredBuffer: {
      const isMatrix = innermost(element).kind === TypeKind.Matrix;
      return buffer(checker, template, element, isMatrix ? args[0].modifiers & Modifier.RowMajor : Modifier.None);
    }
    case Family.ByteAddressBuffer:
      return buffer(checker, template, UINT, Modifier.None);
    case Family.ConstantBuffer:
    case Family.TextureBuffer:
    case Family.BufferPointer:
      return { ...template, element, block: element, count };
    case Family.RayQuery:
      return { ...template, count: Number(args[0].value) };
    default:
      return { ...template, element, count };
  }
}

function image(checker: Checker, template: ObjectInfo, element: Type): ObjectInfo {
  const rules = checker.session.settings.dialect.resources;
  if (template.writable || template.dim === Dim.Buffer) {
    return { ...template, element, format: impliedFormat(element, rules) };
  }
  const combines = rules.combineSamplers && template.dim !== Dim.SubpassData;
  return { ...template, element, family: combines ? Family.CombinedImage : template.family };
}

function buffer(checker: Checker, template: ObjectInfo, element: Type, modifiers: Modifier): ObjectInfo {
  const { types } = checker;
  const block = types.intern(element, `@data ${modifiers}`, () =>
    blockOf("@data", types.array(element, UNSIZED), modifiers),
  );
  return { ...template, element, modifiers, block };
}

/** The memory of a structured or byte-address buffer, as elements of another type. */
export function viewAs(checker: Checker, object: Node, element: Type): Node {
  return reinterpret(
    object,
    internObject(checker.types, buffer(checker, objectOf(object.type), element, Modifier.None)),
  );
}

/** The rule that the object's template arguments break, if any. */
function elementFault({ family, element, count }: ObjectInfo): string | undefined {
  switch (family) {
    case Family.Image:
    case Family.CombinedImage:
      if (element.components < 1 || element.components > 4) return "a texel has one to four components";
      return isTexelOf(element, texelScalar(element)) ? undefined : "a texel has one kind of scalar, and not 'double'";
    case Family.ConstantBuffer:
    case Family.TextureBuffer:
      return element.kind === TypeKind.Struct ? dataFault(element) : "it takes a struct";
    case Family.InputPatch:
    case Family.OutputPatch:
      return count < 1 || count > MOST_CONTROL_POINTS ? "a patch has 1 to 32 control points" : dataFault(element);
    case Family.BufferPointer:
      return count < 0 || count & (count - 1) ? "the alignment must be a power of two" : dataFault(element);
    case Family.StructuredBuffer:
    case Family.Stream:
      return dataFault(element);
    default:
      return undefined;
  }
}

/** Why a type cannot be stored in memory, if it cannot. */
export function dataFault(type: Type): string | undefined {
  if (type.hasObjects) return "a resource cannot be stored in memory";
  return type.kind < TypeKind.Scalar || type.length === UNSIZED ? "it has no size" : undefined;
}

function isTexelOf(type: Type, scalar: Scalar): boolean {
  if (isNumeric(type)) return type.scalar !== Scalar.Double && texelScalar(type) === scalar;
  if (type.kind === TypeKind.Array) return isTexelOf(type.element, scalar);
  return type.kind === TypeKind.Struct && type.fields.every((field) => isTexelOf(field.type, scalar));
}
