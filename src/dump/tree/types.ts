// Types as glslang spells them: `layout( location=0) in 4-component vector of float`.

import { SCALARS, type Scalar, storedAs } from "../../base/scalar.js";
import { Dim } from "../../grammar/enums.generated.js";
import { enumerantName } from "../../grammar/names.js";
import { Family, type ObjectInfo } from "../../tree/objects.js";
import { texelScalar } from "../../tree/texels.js";
import { type Type, TypeKind } from "../../tree/types.js";
import { scalarPrefix } from "./mangle.js";
import { Container, fieldQualifiers, type Qualifiers } from "./qualifiers.js";

export const scalarName = (scalar: Scalar): string => SCALARS[storedAs(scalar)].name;

export function typeText(type: Type, qualifiers: Qualifiers): string {
  const { layout, prefix, storage, builtIn } = qualifiers;
  const layoutText = layout.length > 0 ? `layout( ${layout.join(" ")})` : "";
  return `${layoutText}${prefix} ${storage} ${bareText(type, qualifiers)}${builtIn && ` ${builtIn}`}`;
}

function bareText(type: Type, outer: Qualifiers): string {
  if (type.object) return objectText(type.object, outer);
  switch (type.kind) {
    case TypeKind.Array:
      return `${type.length < 0 ? "unsized 1" : type.length}-element array of ${bareText(type.element, outer)}`;
    case TypeKind.Struct:
      return structText(type, outer);
    case TypeKind.Scalar:
    case TypeKind.Vector:
    case TypeKind.Matrix:
      return `${SCALARS[type.scalar].relaxed ? "mediump " : ""}${shapeText(type)}${scalarName(type.scalar)}`;
    default:
      return type.name;
  }
}

function shapeText({ kind, rows, columns }: Type): string {
  if (kind === TypeKind.Matrix) return `${rows}X${columns} matrix of `;
  return kind === TypeKind.Vector ? `${columns}-component vector of ` : "";
}

function structText(struct: Type, outer: Qualifiers): string {
  const fields = struct.fields.map((field) => `${typeText(field.type, fieldQualifiers(field, outer))} ${field.name}`);
  return `${isBlock(outer.container) ? "block" : "structure"}{${fields.join(", ")}}`;
}

function objectText(object: ObjectInfo, outer: Qualifiers): string {
  if (object.block && object.family !== Family.BufferPointer)
    return structText(object.block, isBlock(outer.container) ? outer : { ...outer, container: Container.StorageBlock });
  switch (object.family) {
    case Family.Sampler:
      return "sampler";
    case Family.Image:
    case Family.CombinedImage:
      return imageText(object);
    case Family.InputPatch:
    case Family.OutputPatch:
      return `${object.count}-element array of ${bareText(object.element, outer)}`;
    case Family.Stream:
      return bareText(object.element, outer);
    default:
      return object.name;
  }
}

function imageText(image: ObjectInfo): string {
  const prefix = scalarPrefix(texelScalar(image.element));
  const samples = image.multisampled ? "MS" : "";
  if (image.dim === Dim.SubpassData) return `${prefix}subpassInput${samples}`;
  const kind = image.family === Family.CombinedImage ? "sampler" : image.writable ? "image" : "texture";
  const variant = `${samples}${image.arrayed ? "Array" : ""}${image.comparison ? "Shadow" : ""}`;
  return `${prefix}${kind}${enumerantName("Dim", image.dim)}${variant}`;
}

const isBlock = (container: Container): boolean => container !== Container.None && container !== Container.Nested;
