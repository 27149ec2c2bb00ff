// The components and formats of an image's texels.

import type { ResourceRules } from "../base/dialect/resources.js";
import { Modifier } from "../base/modifier.js";
import { bitsOf, isFloat, isSigned, SCALARS, Scalar } from "../base/scalar.js";
import { ImageFormat } from "../grammar/enums.generated.js";
import { formatNamed, IMAGE_FORMATS } from "./image-formats.js";
import { type Type, TypeKind, vectorType } from "./types.js";

/** Whether an image of `element` can have the format: both hold floats, or integers of 32 bits, or of 64. */
export function suitsFormat(element: Type, format: ImageFormat): boolean {
  if (format === ImageFormat.Unknown) return true;
  const scalar = texelScalar(element);
  const { readAs } = IMAGE_FORMATS[format];
  if (isFloat(scalar)) return readAs === "float";
  return readAs === (bitsOf(scalar) === 64 ? "int64" : "int");
}

/** The first scalar of an element, which may be a struct. */
function firstScalar(element: Type): Scalar {
  if (element.kind === TypeKind.Array) return firstScalar(element.element);
  return element.fields.length > 0 ? firstScalar(element.fields[0].type) : element.scalar;
}

/** What an image of `element` holds: Vulkan has only 32-bit components and 64-bit integers. */
export function texelScalar(element: Type): Scalar {
  const scalar = firstScalar(element);
  if (isFloat(scalar)) return Scalar.Float;
  if (bitsOf(scalar) === 64) return scalar;
  return isSigned(scalar) ? Scalar.Int : Scalar.Uint;
}

/** What an instruction reads from an image of `element`. */
export const texelType = (element: Type): Type => vectorType(texelScalar(element), 4);

/** The format of a storage image or typed buffer whose declaration names none. */
export function impliedFormat(element: Type, rules: ResourceRules): ImageFormat {
  const count = element.components;
  if (rules.unknownImageFormats || (count === 3 && !rules.paddedImageFormats)) return ImageFormat.Unknown;
  const scalar = firstScalar(element);
  const isNarrow = rules.narrowImageFormats && (SCALARS[scalar].relaxed || scalar === Scalar.Half);
  const channels = count === 1 ? "r" : count === 2 ? "rg" : "rgba";
  const suffix = isFloat(scalar) ? "f" : isSigned(scalar) ? "i" : "ui";
  return formatNamed(channels + (isNarrow ? 16 : bitsOf(scalar)) + suffix) ?? ImageFormat.Unknown;
}

/** By the number of components. There is no format with three. */
const UNORM_FORMATS = [ImageFormat.R8, ImageFormat.Rg8, ImageFormat.Rgba8, ImageFormat.Rgba8];
const SNORM_FORMATS = [ImageFormat.R8Snorm, ImageFormat.Rg8Snorm, ImageFormat.Rgba8Snorm, ImageFormat.Rgba8Snorm];

/** As `impliedFormat` for WGSL, which cannot leave a format unknown. `modifiers` are those of the element's type. */
export function webGpuFormat(element: Type, modifiers: Modifier, rules: ResourceRules): ImageFormat {
  const normalized = modifiers & Modifier.Unorm ? UNORM_FORMATS : modifiers & Modifier.Snorm ? SNORM_FORMATS : [];
  const format = isFloat(firstScalar(element)) ? normalized.at(element.components - 1) : undefined;
  return format ?? impliedFormat(element, { ...rules, unknownImageFormats: false });
}
