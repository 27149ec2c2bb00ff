// Converts between texels and the words of a storage buffer, for formats with channels of 8 or 16 bits.

import { Scalar } from "../../base/scalar.js";
import { Glsl, Op } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import type { Inst } from "../../ir/instruction.js";
import { CHANNEL_SCALARS, type Encoding, type TexelFormat } from "../formats.js";

export const WORD_BITS = 32;

interface Packing {
  readonly encoding: Encoding;
  readonly bits: number;
  readonly pack: Glsl;
  readonly unpack: Glsl;
}

/** Integers have no such instructions. */
const PACKINGS: readonly Packing[] = [
  { encoding: "unorm", bits: 8, pack: Glsl.PackUnorm4x8, unpack: Glsl.UnpackUnorm4x8 },
  { encoding: "snorm", bits: 8, pack: Glsl.PackSnorm4x8, unpack: Glsl.UnpackSnorm4x8 },
  { encoding: "unorm", bits: 16, pack: Glsl.PackUnorm2x16, unpack: Glsl.UnpackUnorm2x16 },
  { encoding: "snorm", bits: 16, pack: Glsl.PackSnorm2x16, unpack: Glsl.UnpackSnorm2x16 },
  { encoding: "float", bits: 16, pack: Glsl.PackHalf2x16, unpack: Glsl.UnpackHalf2x16 },
];

const packingOf = (format: TexelFormat): Packing | undefined =>
  PACKINGS.find(({ encoding, bits }) => encoding === format.encoding && bits === format.bits);

/** A vector of all the channels in a word. */
export function unpackWord(builder: Builder, word: Inst, format: TexelFormat): Inst {
  const { types, constants } = builder;
  const channel = types.scalar(CHANNEL_SCALARS[format.encoding]);
  const type = types.vector(channel, WORD_BITS / format.bits);
  const packing = packingOf(format);
  if (packing) return builder.emit(packing.unpack, type, [word]);
  const op = format.encoding === "sint" ? Op.BitFieldSExtract : Op.BitFieldUExtract;
  const lanes = Array.from({ length: type.count }, (_, i) =>
    builder.emit(op, channel, [word, constants.uint(i * format.bits), constants.uint(format.bits)]),
  );
  return builder.construct(type, lanes);
}

/** The reverse. An integer that does not fit is clamped, as in Direct3D. */
export function packWord(builder: Builder, channels: Inst, format: TexelFormat): Inst {
  const { constants } = builder;
  const { bits } = format;
  const { type } = channels;
  const uint = builder.types.scalar(Scalar.Uint);
  const packing = packingOf(format);
  if (packing) return builder.emit(packing.pack, uint, [channels]);
  const half = 2 ** (bits - 1);
  const clamped =
    format.encoding === "sint"
      ? builder.emit(Glsl.SClamp, type, [channels, constants.splat(type, -half), constants.splat(type, half - 1)])
      : builder.emit(Glsl.UMin, type, [channels, constants.splat(type, 2 * half - 1)]);
  let word = builder.extract(clamped, 0);
  for (let i = 1; i < type.count; i++) {
    const field = [builder.extract(clamped, i), constants.uint(i * bits), constants.uint(bits)];
    word = builder.emit(Op.BitFieldInsert, uint, [word, ...field]);
  }
  return word;
}

/** Channels that a format lacks read as 0, but alpha as 1. */
export function resize(builder: Builder, texel: Inst, count: number): Inst {
  const { type } = texel;
  if (type.count === count) return texel;
  const kept = Math.min(type.count, count);
  const first = kept === type.count ? texel : builder.shuffle(texel, [0, 1, 2].slice(0, kept));
  const rest = [0, 0, 0, 1].slice(kept, count).map((value) => builder.constants.scalar(type.element, value));
  return rest.length === 0 ? first : builder.construct(builder.types.vector(type.element, count), [first, ...rest]);
}
