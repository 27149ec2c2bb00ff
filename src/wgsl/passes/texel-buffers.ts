// WebGPU has no typed buffers. Each becomes a storage buffer: an array of scalars or vectors with 32-bit channels, or
// of words that pack narrower ones. Needs arrays of resources to have been split.

import { bitsOf, Scalar } from "../../base/scalar.js";
import { Decoration, Dim, Glsl, Op, StorageClass } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import type { Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";
import { rewrite } from "../../ir/visit.js";
import { channelsOf, formatName, wideFormat } from "../formats.js";
import { rootOf } from "./queries.js";
import type { Origin } from "./resource-arrays.js";

interface Packing {
  readonly pack: Glsl;
  readonly unpack: Glsl;
  /** Channels in a word. */
  readonly lanes: number;
}

/** By the format's name without its channels. */
const PACKINGS: Readonly<Record<string, Packing>> = {
  "8unorm": { pack: Glsl.PackUnorm4x8, unpack: Glsl.UnpackUnorm4x8, lanes: 4 },
  "8snorm": { pack: Glsl.PackSnorm4x8, unpack: Glsl.UnpackSnorm4x8, lanes: 4 },
  "16unorm": { pack: Glsl.PackUnorm2x16, unpack: Glsl.UnpackUnorm2x16, lanes: 2 },
  "16snorm": { pack: Glsl.PackSnorm2x16, unpack: Glsl.UnpackSnorm2x16, lanes: 2 },
  "16float": { pack: Glsl.PackHalf2x16, unpack: Glsl.UnpackHalf2x16, lanes: 2 },
};

/** Only whole words are packed. */
const packingOf = (format: string): Packing | undefined => PACKINGS[format.replace(/^rgba|^rg(?=16)/, "")];

export function replaceTexelBuffers(module: Module, origins: Map<Inst, Origin>): void {
  for (const variable of module.globals) {
    const image = variable.type.element;
    if (image.image?.dim !== Dim.Buffer) continue;
    const declared = formatName(image.image.format, image.element.scalar);
    const texelFormat = packingOf(declared) ? declared : wideFormat(image.element.scalar, channelsOf(declared));
    origins.set(variable, { ...origins.get(variable), texelFormat });
    variable.type = module.types.pointer(blockType(module, image, texelFormat), StorageClass.StorageBuffer);
  }
  if (origins.size === 0) return;
  rewrite(module, (inst, builder) => {
    const buffer = rootOf(inst.args[0] ?? inst);
    const format = origins.get(buffer)?.texelFormat;
    return format ? replaceAccess(builder, inst, buffer, packingOf(format)) : inst;
  });
}

function blockType({ types }: Module, image: IrType, format: string): IrType {
  const packing = packingOf(format);
  const count = channelsOf(format) / (packing?.lanes ?? 1);
  const channel = packing ? types.scalar(Scalar.Uint) : image.element;
  const type = types.runtimeArray(types.vector(channel, count), (count * bitsOf(channel.scalar)) / 8);
  const decorations = image.image?.sampled === 2 ? [] : [{ decoration: Decoration.NonWritable, operands: [] }];
  return types.struct("", [{ name: "", type, offset: 0, matrixStride: 0, rowMajor: false, decorations }]);
}

function replaceAccess(builder: Builder, inst: Inst, buffer: Inst, packing: Packing | undefined): Inst | null {
  const element = (): Inst => builder.accessChain([buffer, builder.constants.uint(0), inst.args[1]]);
  switch (inst.op) {
    case Op.ImageFetch:
    case Op.ImageRead: {
      const stored = builder.load(element());
      return resize(builder, packing ? unpack(builder, stored, packing) : stored, inst.type.count);
    }
    case Op.ImageWrite: {
      const pointer = element();
      const { type } = pointer;
      const texel = resize(builder, inst.args[2], type.element.count * (packing?.lanes ?? 1));
      builder.write(pointer, packing ? pack(builder, texel, type.element, packing) : texel);
      return null;
    }
    case Op.ImageTexelPointer: {
      const pointer = element();
      return pointer.type.element.count > 1 ? builder.accessChain([pointer, builder.constants.uint(0)]) : pointer;
    }
    case Op.ImageQuerySize:
      return builder.emit(Op.ArrayLength, inst.type, [buffer], [0]);
    default:
      return inst;
  }
}

/** Channels that a format lacks read as 0, but alpha as 1. */
function resize(builder: Builder, texel: Inst, count: number): Inst {
  const { type } = texel;
  if (type.count === count) return texel;
  const lanes = Array.from({ length: count }, (_, i) =>
    i < type.count ? builder.extract(texel, i) : builder.constants.scalar(type.element, i === 3 ? 1 : 0),
  );
  return builder.construct(builder.types.vector(type.element, count), lanes);
}

function unpack(builder: Builder, words: Inst, packing: Packing): Inst {
  const { types } = builder;
  const float = types.scalar(Scalar.Float);
  const parts = Array.from({ length: words.type.count }, (_, i) =>
    builder.emit(packing.unpack, types.vector(float, packing.lanes), [builder.extract(words, i)]),
  );
  return parts.length === 1 ? parts[0] : builder.construct(types.vector(float, 4), parts);
}

function pack(builder: Builder, texel: Inst, type: IrType, packing: Packing): Inst {
  const words = Array.from({ length: type.count }, (_, i) =>
    builder.emit(packing.pack, type.element, [type.count === 1 ? texel : builder.shuffle(texel, [2 * i, 2 * i + 1])]),
  );
  return builder.construct(type, words);
}
