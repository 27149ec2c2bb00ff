// The formats of storage textures and typed buffers, and what a device needs for each kind of access to them.

import { Scalar } from "../base/scalar.js";
import type { TexelFormatName } from "../base/webgpu.js";
import { ImageFormat } from "../grammar/enums.generated.js";

export type Encoding = "unorm" | "snorm" | "uint" | "sint" | "float";

/** The device features that an access needs, or undefined if no device allows it. */
type Support = readonly string[] | undefined;

export interface TexelFormat {
  readonly name: TexelFormatName;
  readonly spirv: ImageFormat | undefined;
  readonly channels: number;
  /** Of each channel, or IRREGULAR. */
  readonly bits: number;
  readonly encoding: Encoding;
  readonly writeOnly: Support;
  readonly readOnly: Support;
  readonly readWrite: Support;
}

/** The channels differ in width, or are out of order. */
export const IRREGULAR = 0;

const CORE: Support = [];
const TIER_1: Support = ["texture-formats-tier1"];
const TIER_2: Support = ["texture-formats-tier2"];
const BGRA: Support = ["bgra8unorm-storage"];
const NEVER: Support = undefined;

function row(
  name: TexelFormatName,
  spirv: ImageFormat | undefined,
  channels: number,
  bits: number,
  encoding: Encoding,
  readOrWrite: Support,
  readWrite: Support,
): TexelFormat {
  return { name, spirv, channels, bits, encoding, writeOnly: readOrWrite, readOnly: readOrWrite, readWrite };
}

export const TEXEL_FORMATS: readonly TexelFormat[] = [
  row("r8unorm", ImageFormat.R8, 1, 8, "unorm", TIER_1, TIER_2),
  row("r8snorm", ImageFormat.R8Snorm, 1, 8, "snorm", TIER_1, NEVER),
  row("r8uint", ImageFormat.R8ui, 1, 8, "uint", TIER_1, TIER_2),
  row("r8sint", ImageFormat.R8i, 1, 8, "sint", TIER_1, TIER_2),
  row("rg8unorm", ImageFormat.Rg8, 2, 8, "unorm", TIER_1, NEVER),
  row("rg8snorm", ImageFormat.Rg8Snorm, 2, 8, "snorm", TIER_1, NEVER),
  row("rg8uint", ImageFormat.Rg8ui, 2, 8, "uint", TIER_1, NEVER),
  row("rg8sint", ImageFormat.Rg8i, 2, 8, "sint", TIER_1, NEVER),
  row("rgba8unorm", ImageFormat.Rgba8, 4, 8, "unorm", CORE, TIER_2),
  row("rgba8snorm", ImageFormat.Rgba8Snorm, 4, 8, "snorm", CORE, NEVER),
  row("rgba8uint", ImageFormat.Rgba8ui, 4, 8, "uint", CORE, TIER_2),
  row("rgba8sint", ImageFormat.Rgba8i, 4, 8, "sint", CORE, TIER_2),
  row("r16unorm", ImageFormat.R16, 1, 16, "unorm", TIER_1, NEVER),
  row("r16snorm", ImageFormat.R16Snorm, 1, 16, "snorm", TIER_1, NEVER),
  row("r16uint", ImageFormat.R16ui, 1, 16, "uint", TIER_1, TIER_2),
  row("r16sint", ImageFormat.R16i, 1, 16, "sint", TIER_1, TIER_2),
  row("r16float", ImageFormat.R16f, 1, 16, "float", TIER_1, TIER_2),
  row("rg16unorm", ImageFormat.Rg16, 2, 16, "unorm", TIER_1, NEVER),
  row("rg16snorm", ImageFormat.Rg16Snorm, 2, 16, "snorm", TIER_1, NEVER),
  row("rg16uint", ImageFormat.Rg16ui, 2, 16, "uint", TIER_1, NEVER),
  row("rg16sint", ImageFormat.Rg16i, 2, 16, "sint", TIER_1, NEVER),
  row("rg16float", ImageFormat.Rg16f, 2, 16, "float", TIER_1, NEVER),
  row("rgba16unorm", ImageFormat.Rgba16, 4, 16, "unorm", TIER_1, NEVER),
  row("rgba16snorm", ImageFormat.Rgba16Snorm, 4, 16, "snorm", TIER_1, NEVER),
  row("rgba16uint", ImageFormat.Rgba16ui, 4, 16, "uint", CORE, TIER_2),
  row("rgba16sint", ImageFormat.Rgba16i, 4, 16, "sint", CORE, TIER_2),
  row("rgba16float", ImageFormat.Rgba16f, 4, 16, "float", CORE, TIER_2),
  row("r32uint", ImageFormat.R32ui, 1, 32, "uint", CORE, CORE),
  row("r32sint", ImageFormat.R32i, 1, 32, "sint", CORE, CORE),
  row("r32float", ImageFormat.R32f, 1, 32, "float", CORE, CORE),
  row("rg32uint", ImageFormat.Rg32ui, 2, 32, "uint", CORE, NEVER),
  row("rg32sint", ImageFormat.Rg32i, 2, 32, "sint", CORE, NEVER),
  row("rg32float", ImageFormat.Rg32f, 2, 32, "float", CORE, NEVER),
  row("rgba32uint", ImageFormat.Rgba32ui, 4, 32, "uint", CORE, TIER_2),
  row("rgba32sint", ImageFormat.Rgba32i, 4, 32, "sint", CORE, TIER_2),
  row("rgba32float", ImageFormat.Rgba32f, 4, 32, "float", CORE, TIER_2),
  row("rgb10a2unorm", ImageFormat.Rgb10A2, 4, IRREGULAR, "unorm", TIER_1, NEVER),
  row("rgb10a2uint", ImageFormat.Rgb10a2ui, 4, IRREGULAR, "uint", TIER_1, NEVER),
  row("rg11b10ufloat", ImageFormat.R11fG11fB10f, 3, IRREGULAR, "float", TIER_1, NEVER),
  { ...row("bgra8unorm", undefined, 4, IRREGULAR, "unorm", BGRA, NEVER), readOnly: NEVER },
];

/** What a shader reads from a channel. */
export const CHANNEL_SCALARS: Readonly<Record<Encoding, Scalar>> = {
  unorm: Scalar.Float,
  snorm: Scalar.Float,
  float: Scalar.Float,
  uint: Scalar.Uint,
  sint: Scalar.Int,
};

export const sampleTypeOf = (scalar: Scalar): "float" | "sint" | "uint" =>
  scalar === Scalar.Int ? "sint" : scalar === Scalar.Uint ? "uint" : "float";

/** Four 32-bit channels, which hold any texel of the scalar exactly. */
export function widestFormat(scalar: Scalar): TexelFormat {
  const encoding = sampleTypeOf(scalar);
  const [format] = TEXEL_FORMATS.filter(
    (each) => each.channels === 4 && each.bits === 32 && each.encoding === encoding,
  );
  return format;
}

export function formatFor(spirv: ImageFormat, scalar: Scalar): TexelFormat {
  return TEXEL_FORMATS.find((format) => format.spirv === spirv) ?? widestFormat(scalar);
}
