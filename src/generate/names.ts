// The names and type strings that reflection tools read in a module, spelt as DXC spells them.
import { Scalar } from "../base/scalar.js";
import type { Settings } from "../base/settings.js";
import { Dim } from "../grammar/enums.generated.js";
import { Storage, type Variable } from "../tree/declarations.js";
import { Family, type ObjectInfo } from "../tree/objects.js";
import { innermost, isNumeric, scalarType, type Type, VOID } from "../tree/types.js";

const SCALAR_NAMES: Partial<Record<Scalar, string>> = {
  [Scalar.Float16]: "half",
  [Scalar.Int16]: "short",
  [Scalar.Uint16]: "ushort",
  [Scalar.Int64]: "int64",
  [Scalar.Uint64]: "uint64",
};

const DIM_NAMES: Partial<Record<Dim, string>> = {
  [Dim.Dim1D]: "1d",
  [Dim.Dim2D]: "2d",
  [Dim.Dim3D]: "3d",
  [Dim.Cube]: "cube",
  [Dim.Buffer]: "buffer",
  [Dim.SubpassData]: "subpass",
};

const HANDLE_NAMES: Partial<Record<Family, string>> = {
  [Family.Sampler]: "type.sampler",
  [Family.CombinedImage]: "type.sampled.image",
  [Family.AccelerationStructure]: "accelerationStructureNV",
  [Family.RayQuery]: "rayQueryKHR",
};

/** WGSL keeps the source's names. */
export const hasDxcNames = ({ dialect, emit }: Settings): boolean =>
  dialect.code.namedBlockVariables && emit === "spirv";

export function variableName({ name, type, counterOf }: Variable): string {
  return counterOf ? `counter.var.${counterOf.name}` : name || type.name;
}

/** `@data` is nameless, and `@count` is `counter`. */
export const memberName = (name: string): string => (name === "@count" ? "counter" : name === "@data" ? "" : name);

export function blockName({ family, name, element, writable }: ObjectInfo): string {
  if (family === Family.Counter) return "type.ACSBuffer.counter";
  if (family === Family.ByteAddressBuffer) return writable ? "type.RWByteAddressBuffer" : "type.ByteAddressBuffer";
  return `type.${name}.${elementName(element)}`;
}

export function handleName({ family, dim, arrayed }: ObjectInfo): string {
  return HANDLE_NAMES[family] ?? `type.${DIM_NAMES[dim]}.image${arrayed ? ".array" : ""}`;
}

/** A struct's name without its namespaces and template arguments. */
export const plainName = ({ name }: Type): string => name.replace(/<.*/s, "").replace(/.*::/, "");

function elementName(type: Type): string {
  if (!isNumeric(type)) return plainName(type);
  const { scalar, rows, columns, components } = type;
  const component = SCALAR_NAMES[scalar] ?? scalarType(scalar).name;
  if (rows > 1 && columns > 1) return `mat${rows}v${columns}${component}`;
  return components > 1 ? `v${components}${component}` : component;
}

/** The operand of UserTypeGOOGLE. Samplers, counters and the loose uniforms have none. */
export function userType({ type, storage, traits }: Variable): string | undefined {
  const { object } = innermost(type);
  if (storage === Storage.GlobalBlock) return undefined;
  if (!object) return storage === Storage.TextureBlock ? "tbuffer" : "cbuffer";
  const { family, name, element, count } = object;
  if (family === Family.Sampler || family === Family.Counter) return undefined;
  const isPlain = element === VOID || family === Family.ByteAddressBuffer;
  const args = isPlain ? "" : (traits.typeArguments ?? `<${element.name}${count > 0 ? `,${count}` : ""}>`);
  return name.toLowerCase() + (args && `:${args}`);
}
