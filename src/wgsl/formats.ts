// WebGPU's names for image formats.

import { isFloat, isSigned, type Scalar } from "../base/scalar.js";
import { ImageFormat } from "../grammar/enums.generated.js";
import { enumerantName } from "../grammar/names.js";

export const sampleTypeOf = (scalar: Scalar): "float" | "sint" | "uint" =>
  isFloat(scalar) ? "float" : isSigned(scalar) ? "sint" : "uint";

/** The format with 32-bit channels that holds `count` of them. There is none with three. */
export const wideFormat = (scalar: Scalar, count: number): string =>
  `${count === 1 ? "r" : count === 2 ? "rg" : "rgba"}32${sampleTypeOf(scalar)}`;

/** Four 32-bit channels where the source does not tell. */
export function formatName(format: ImageFormat, scalar: Scalar): string {
  if (format === ImageFormat.Unknown) return wideFormat(scalar, 4);
  if (format === ImageFormat.R11fG11fB10f) return "rg11b10ufloat";
  // SPIR-V ends a name in `f`, `i`, `ui`, `Snorm`, or nothing for `unorm`.
  const name = enumerantName("ImageFormat", format).toLowerCase();
  return name
    .replace(/\d$/, "$&unorm")
    .replace(/f$/, "float")
    .replace(/(\d)i$/, "$1si")
    .replace(/i$/, "int");
}

export const channelsOf = (format: string): number => format.replace(/[a-z]+$|\d/g, "").length;

/** The device feature that a storage texture of this format needs, if any. */
export function storageFeature(format: string, readWrite: boolean): string | undefined {
  if (readWrite && !format.startsWith("r32")) return "texture-formats-tier2";
  return /^(?:(?:r|rg|rgba)32|rgba8|rgba16(?:float|.int))/.test(format) ? undefined : "texture-formats-tier1";
}
