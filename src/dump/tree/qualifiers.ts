// glslang prints qualifiers inside types. Ours live on declarations, so they are worked out here.

import { Modifier } from "../../base/modifier.js";
import { BuiltIn, ImageFormat } from "../../grammar/enums.generated.js";
import { enumerantName } from "../../grammar/names.js";
import type { AttributeName } from "../../tree/attributes.js";
import { findAttribute, Storage, THIS_NAME, type Traits, type Variable } from "../../tree/declarations.js";
import { IMAGE_FORMATS } from "../../tree/image-formats.js";
import { Family, type ObjectInfo } from "../../tree/objects.js";
import { type Field, innermost, TypeKind } from "../../tree/types.js";

/** How a struct prints, and so what its members' qualifiers are. */
export const enum Container {
  /** A plain struct. */
  None,
  /** A struct inside a block, whose members show their offsets and matrix order. */
  Nested,
  GlobalBlock,
  UniformBlock,
  PushBlock,
  StorageBlock,
}

export interface Qualifiers {
  /** What stands in `layout( ...)`. */
  readonly layout: readonly string[];
  /** Interpolation and memory words, each with a space before it. */
  readonly prefix: string;
  readonly storage: string;
  readonly builtIn: string;
  readonly container: Container;
}

export const TEMPORARY: Qualifiers = {
  layout: [],
  prefix: "",
  storage: "temp",
  builtIn: "",
  container: Container.None,
};

export const withStorage = (storage: string): Qualifiers => ({ ...TEMPORARY, storage });

const STORAGE_WORDS: Partial<Record<Storage, string>> = {
  [Storage.Static]: "global",
  [Storage.Constant]: "const",
  [Storage.SpecConstant]: "specialization-constant const",
  [Storage.GroupShared]: "shared",
  [Storage.RayPayload]: "rayPayloadNV",
  [Storage.IncomingRayPayload]: "rayPayloadInNV",
  [Storage.HitAttribute]: "hitAttributeNV",
  [Storage.CallableData]: "callableDataNV",
  [Storage.IncomingCallableData]: "callableDataInNV",
  [Storage.TaskPayload]: "taskPayloadSharedEXT",
};

const BLOCK_CONTAINERS: Partial<Record<Storage, Container>> = {
  [Storage.GlobalBlock]: Container.GlobalBlock,
  [Storage.ConstantBlock]: Container.UniformBlock,
  [Storage.TextureBlock]: Container.StorageBlock,
  [Storage.PushConstant]: Container.PushBlock,
  [Storage.ShaderRecord]: Container.StorageBlock,
};

/** The others have SPIR-V's names, with `ID` for `Id`. */
const BUILT_IN_NAMES: Partial<Record<BuiltIn, string>> = {
  [BuiltIn.FrontFacing]: "Face",
  [BuiltIn.SampleId]: "SampleId",
  [BuiltIn.SampleMask]: "SampleMaskIn",
  [BuiltIn.FragStencilRefEXT]: "FragStencilRef",
  [BuiltIn.WorkgroupId]: "WorkGroupID",
  [BuiltIn.SubgroupLocalInvocationId]: "SubgroupInvocationID",
};

const builtInName = (builtIn: BuiltIn): string =>
  BUILT_IN_NAMES[builtIn] ?? enumerantName("BuiltIn", builtIn).replace(/Id$/, "ID");

const STAGE_WORDS: readonly (readonly [Modifier, string])[] = [
  [Modifier.Precise, " noContraction"],
  [Modifier.Centroid, " centroid"],
  [Modifier.Linear, " smooth"],
  [Modifier.NoInterpolation, " flat"],
  [Modifier.NoPerspective, " noperspective"],
];

const GLOBALS_BINDING = "vk::global_cbuffer_binding";

const word = (modifiers: Modifier, wanted: Modifier, text: string): string => (modifiers & wanted ? text : "");
const setting = (name: string, value: unknown): string[] => (value === undefined ? [] : [`${name}=${value}`]);
export const precision = (traits: Traits): string => word(traits.modifiers, Modifier.Precise, " noContraction");

export function variableQualifiers(variable: Variable): Qualifiers {
  const { storage, traits, partOf } = variable;
  if (storage === Storage.Input || storage === Storage.Output) return stageQualifiers(variable);
  const object = innermost(variable.type).object;
  const objectContainer = object?.family === Family.ConstantBuffer ? Container.UniformBlock : Container.StorageBlock;
  const container = BLOCK_CONTAINERS[storage] ?? (object?.block ? objectContainer : undefined);
  if (container !== undefined) return blockQualifiers(variable, container, object);
  const format = object ? formatLayout(object) : [];
  if (storage === Storage.Resource) {
    const attachment = findAttribute(traits.attributes, "vk::input_attachment_index")?.args[0];
    const layout = [...bindingLayout(partOf?.whole.traits ?? traits, partOf?.index), ...format];
    // By itself, an attachment's index does not count as a layout.
    if (layout.length > 0) layout.push(...setting("input_attachment_index", attachment));
    return { ...TEMPORARY, layout, prefix: memoryWords(traits), storage: "uniform" };
  }
  if (storage === Storage.Local && traits.modifiers & Modifier.Const) return withStorage("const (read only)");
  const storageWord = storage === Storage.Parameter ? parameterStorage(variable) : (STORAGE_WORDS[storage] ?? "temp");
  return { ...TEMPORARY, layout: format, prefix: precision(traits), storage: storageWord };
}

function parameterStorage({ name, type, traits: { modifiers } }: Variable): string {
  if (name === THIS_NAME) return "temp";
  if (type.object?.family === Family.Stream) return "out";
  if (modifiers & Modifier.Out) return modifiers & Modifier.In ? "inout" : "out";
  if (modifiers & Modifier.Uniform) return "uniform";
  return modifiers & Modifier.Const ? "const (read only)" : "in";
}

function stageQualifiers({ slot, storage, traits }: Variable): Qualifiers {
  const words = STAGE_WORDS.map(([bit, text]) => word(traits.modifiers, bit, text)).join("");
  const sampling = (slot?.patch ? " patch" : "") + word(traits.modifiers, Modifier.Sample, " sample");
  return {
    ...TEMPORARY,
    layout: [
      ...setting("location", slot?.location),
      ...setting("component", slot?.component),
      ...setting("index", slot?.index),
    ],
    prefix: words + sampling,
    storage: storage === Storage.Input ? "in" : "out",
    builtIn: slot?.builtIn === undefined ? "" : builtInName(slot.builtIn),
  };
}

function blockQualifiers(
  { traits, storage, type }: Variable,
  container: Container,
  object: ObjectInfo | null,
): Qualifiers {
  const isStorage = container === Container.StorageBlock;
  const readOnly = storage === Storage.TextureBlock || (isStorage && object !== null && !object.writable);
  const slotTraits =
    type.fields.find((field) => findAttribute(field.traits.attributes, GLOBALS_BINDING))?.traits ?? traits;
  const push = container === Container.PushBlock ? ["push_constant"] : [];
  return {
    ...withStorage(blockStorage(container)),
    layout: [...bindingLayout(slotTraits), orderWord(traits), packingOf(container), ...push],
    prefix: memoryWords(traits) + (readOnly ? " readonly" : ""),

    container,
  };
}

const blockStorage = (container: Container): string => (container === Container.StorageBlock ? "buffer" : "uniform");

function packingOf(container: Container): string {
  return container === Container.GlobalBlock || container === Container.UniformBlock ? "std140" : "std430";
}

function memoryWords({ modifiers, attributes }: Traits): string {
  const marked = (name: AttributeName, text: string): string => (findAttribute(attributes, name) ? text : "");
  const access = marked("spv::nonwritable", " readonly") + marked("spv::nonreadable", " writeonly");
  return word(modifiers, Modifier.GloballyCoherent, " coherent") + access;
}

/** `step` counts from the first binding of an array or struct to that of one of its parts. */
function bindingLayout({ attributes, register }: Traits, step = 0): string[] {
  const explicit = (findAttribute(attributes, "vk::binding") ?? findAttribute(attributes, GLOBALS_BINDING))?.args;
  const set = explicit ? (explicit[1] ?? 0) : register?.space;
  const first = explicit?.[0] ?? (register?.letter && register.letter !== "c" ? register.index : undefined);
  return [...setting("set", set), ...setting("binding", typeof first === "number" ? first + step : undefined)];
}

function formatLayout({ format }: ObjectInfo): string[] {
  if (format === ImageFormat.Unknown) return [];
  const name = IMAGE_FORMATS[format].name;
  return [name === "r11g11b10f" ? "r11f_g11f_b10f" : name.replace(/snorm|a2/, "_$&")];
}

/** glslang's matrices are transposed, and so are its words for their order. */
function orderWord(traits: Traits): string {
  return traits.modifiers & Modifier.RowMajor ? "column_major" : "row_major";
}

export function fieldQualifiers(field: Field, { container, layout: outer }: Qualifiers): Qualifiers {
  const { traits } = field;
  if (container === Container.None) return { ...TEMPORARY, prefix: precision(traits) };
  const isMatrix = innermost(field.type).kind === TypeKind.Matrix;
  const blockOrder = outer.includes("column_major") ? "column_major" : "row_major";
  const order = isMatrix && traits.modifiers & (Modifier.RowMajor | Modifier.ColumnMajor) ? [orderWord(traits)] : [];
  // What a pragma gave both the block and a loose uniform shows on the block alone.
  if (container === Container.GlobalBlock && blockOrder === "column_major" && order[0] === blockOrder) order.pop();
  const isNested = container === Container.Nested;
  let layout = order;
  if (container === Container.GlobalBlock) layout = [...bindingLayout({ ...traits, attributes: [] }), ...order];
  else if (!isNested) layout = [order[0] ?? blockOrder, packingOf(container)];
  return {
    ...withStorage(isNested ? "temp" : blockStorage(container)),
    layout: [...layout, ...setting("offset", traits.offset)],
    container: Container.Nested,
  };
}
