// The components and formats of an image's texels.
import type { ResourceRules } from "../base/dialect/resources.js";
import { bitsOf, isFloat, isSigned, SCALARS, Scalar } from "../base/scalar.js";
import { ImageFormat } from "../grammar/enums.generated.js";
import { type Type, TypeKind, vectorType } from "./types.js";

/** Indexed by `ImageFormat`, and spelt as in attributes. */
const FORMAT_NAMES: readonly string[] = (
  "unknown rgba32f rgba16f r32f rgba8 rgba8snorm rg32f rg16f r11g11b10f r16f rgba16 rgb10a2 rg16 rg8 r16 r8 " +
  "rgba16snorm rg16snorm rg8snorm r16snorm r8snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i " +
  "rgba32ui rgba16ui rgba8ui r32ui rgb10a2ui rg32ui rg16ui rg8ui r16ui r8ui r64ui r64i"
).split(" ");

export const formatNames = (): readonly string[] => FORMAT_NAMES;

/** GLSL's spellings, such as `r11f_g11f_b10f`, are known too. */
export function formatNamed(name: string): ImageFormat | undefined {
  const format = FORMAT_NAMES.indexOf(name.toLowerCase().replaceAll("f_", "").replaceAll("_", ""));
  return format < 0 ? undefined : format;
}

/** 0 for Unknown. */
export function formatComponents(format: ImageFormat): number {
  const name = FORMAT_NAMES[format];
  return name.includes("a") ? 4 : name.includes("b") ? 3 : name.includes("g") ? 2 : name.includes("r") ? 1 : 0;
}

/** Whether an image of `element` can have the format: both hold floats, or integers of 32 bits, or of 64. */
export function suitsFormat(element: Type, format: ImageFormat): boolean {
  if (format === ImageFormat.Unknown) return true;
  const scalar = texelScalar(element);
  return isFloat(scalar) === format < ImageFormat.Rgba32i && (bitsOf(scalar) === 64) === format >= ImageFormat.R64ui;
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
  return Math.max(FORMAT_NAMES.indexOf(`${channels}${isNarrow ? 16 : bitsOf(scalar)}${suffix}`), ImageFormat.Unknown);
}
