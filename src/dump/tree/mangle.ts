// The names that glslang's dumps give functions: `shade(vf3;struct-Light-vf3-f11;`.

import { Scalar, storedAs } from "../../base/scalar.js";
import { Dim } from "../../grammar/enums.generated.js";
import { enumerantName } from "../../grammar/names.js";
import type { Func } from "../../tree/declarations.js";
import { Family, type ObjectInfo } from "../../tree/objects.js";
import { texelScalar } from "../../tree/texels.js";
import { type Type, TypeKind } from "../../tree/types.js";

/** Of the scalars that exist at run time. */
const SCALAR_CODES: Partial<Record<Scalar, string>> = {
  [Scalar.Bool]: "b",
  [Scalar.Int16]: "i16",
  [Scalar.Uint16]: "u16",
  [Scalar.Int]: "i",
  [Scalar.Uint]: "u",
  [Scalar.Int64]: "i64",
  [Scalar.Uint64]: "u64",
  [Scalar.Float16]: "f16",
  [Scalar.Float]: "f",
  [Scalar.Double]: "d",
};

/** Structs nest, so their spelling can double at each level. Past this size one is known by its name alone. */
const MAX_SPELT_COMPONENTS = 4096;

export function mangledName(func: Func): string {
  let name = `${func.name}(`;
  for (const parameter of func.parameters) {
    if (!parameter.name.startsWith("@") && !parameter.counterOf) name += `${mangledType(parameter.type)};`;
  }
  return name;
}

function mangledType(type: Type, sizes = ""): string {
  if (type.kind === TypeKind.Array) return mangledType(type.element, `${sizes}[${Math.max(type.length, 0)}]`);
  return mangledElement(type) + sizes;
}

function mangledElement(type: Type): string {
  if (type.object) return mangledObject(type.object);
  if (type.kind === TypeKind.Struct) return `struct-${type.name}${mangledFields(type)}1`;
  const code = SCALAR_CODES[storedAs(type.scalar)];
  if (type.kind === TypeKind.Matrix) return `m${code}${type.rows}${type.columns}`;
  return `${type.kind === TypeKind.Vector ? "v" : ""}${code}${type.columns}`;
}

function mangledFields(struct: Type): string {
  if (struct.components > MAX_SPELT_COMPONENTS) return "";
  return struct.fields.map((field) => `-${mangledType(field.type)}`).join("");
}

function mangledObject(object: ObjectInfo): string {
  if (object.block && object.family !== Family.BufferPointer) return `block-${mangledFields(object.block)}1`;
  switch (object.family) {
    case Family.Sampler:
      return object.comparison ? "pS1" : "p1";
    case Family.Image:
    case Family.CombinedImage:
      return mangledImage(object);
    case Family.InputPatch:
    case Family.OutputPatch:
      return `${mangledType(object.element)}[${object.count}]`;
    case Family.Stream:
      return mangledType(object.element);
    default:
      return `${object.name}1`;
  }
}

function mangledImage(image: ObjectInfo): string {
  const { element } = image;
  const kind = image.family === Family.CombinedImage ? "s" : image.writable ? "I" : "t";
  const shape = `${image.arrayed ? "A" : ""}${image.comparison ? "S" : ""}${image.dim === Dim.SubpassData ? "P" : enumerantName("Dim", image.dim)[0]}`;
  const texel =
    element.kind === TypeKind.Struct ? `-tx-${element.name}-` : element.components < 4 ? element.components : "";
  return `${scalarPrefix(texelScalar(element))}${kind}${shape}${texel}${image.multisampled ? "M" : ""}1`;
}

/** The `i` of `ivec3` and `itexture2D`. */
export const scalarPrefix = (scalar: Scalar): string =>
  storedAs(scalar) === Scalar.Float ? "" : (SCALAR_CODES[storedAs(scalar)] ?? "");
