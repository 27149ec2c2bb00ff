// WebGPU's names for image formats.
import { isFloat, isSigned, type Scalar } from "../base/scalar.js";
import { ImageFormat } from "../grammar/enums.generated.js";

/** Indexed by `ImageFormat`. */
const FORMATS: readonly string[] = (
  "unknown rgba32float rgba16float r32float rgba8unorm rgba8snorm rg32float rg16float rg11b10ufloat r16float " +
  "rgba16unorm rgb10a2unorm rg16unorm rg8unorm r16unorm r8unorm rgba16snorm rg16snorm rg8snorm r16snorm r8snorm " +
  "rgba32sint rgba16sint rgba8sint r32sint rg32sint rg16sint rg8sint r16sint r8sint " +
  "rgba32uint rgba16uint rgba8uint r32uint rgb10a2uint rg32uint rg16uint rg8uint r16uint r8uint"
).split(" ");

export const sampleTypeOf = (scalar: Scalar): "float" | "sint" | "uint" =>
  isFloat(scalar) ? "float" : isSigned(scalar) ? "sint" : "uint";

/** The format with 32-bit channels that holds `count` of them. There is none with three. */
export const wideFormat = (scalar: Scalar, count: number): string =>
  `${count === 1 ? "r" : count === 2 ? "rg" : "rgba"}32${sampleTypeOf(scalar)}`;

/** Four 32-bit channels where the source does not tell. */
export function formatName(format: ImageFormat, scalar: Scalar): string {
  return format === ImageFormat.Unknown || format >= FORMATS.length ? wideFormat(scalar, 4) : FORMATS[format];
}

export const channelsOf = (format: string): number => format.replace(/[a-z]+$|\d/g, "").length;

/** The device feature that a storage texture of this format needs, if any. */
export function storageFeature(format: string, readWrite: boolean): string | undefined {
  if (readWrite && !format.startsWith("r32")) return "texture-formats-tier2";
  return /^(?:(?:r|rg|rgba)32|rgba8|rgba16(?:float|.int))/.test(format) ? undefined : "texture-formats-tier1";
}
