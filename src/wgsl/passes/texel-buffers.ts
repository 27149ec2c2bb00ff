// WebGPU has no typed buffers. Each becomes a storage buffer: an array of scalars or vectors with 32-bit channels, or
// of words that pack narrower ones. Needs arrays of resources to have been split.
import { bitsOf, Scalar } from "../../base/scalar.js";
import { Decoration, Dim, Glsl, Op, StorageClass } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import { Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType } from "../../ir/types.js";
import { channelsOf, formatName, wideFormat } from "../formats.js";
import { rewrite, rootOf } from "./rewrite.js";

interface Packing {
  readonly pack: Glsl;
  readonly unpack: Glsl;
  /** Channels in a word. */
  readonly lanes: number;
}

const HALVES: Packing = { pack: Glsl.PackHalf2x16, unpack: Glsl.UnpackHalf2x16, lanes: 2 };
const UNORM16: Packing = { pack: Glsl.PackUnorm2x16, unpack: Glsl.UnpackUnorm2x16, lanes: 2 };
const SNORM16: Packing = { pack: Glsl.PackSnorm2x16, unpack: Glsl.UnpackSnorm2x16, lanes: 2 };

const PACKINGS: ReadonlyMap<string, Packing> = new Map([
  ["rgba8unorm", { pack: Glsl.PackUnorm4x8, unpack: Glsl.UnpackUnorm4x8, lanes: 4 }],
  ["rgba8snorm", { pack: Glsl.PackSnorm4x8, unpack: Glsl.UnpackSnorm4x8, lanes: 4 }],
  ["rg16float", HALVES],
  ["rgba16float", HALVES],
  ["rg16unorm", UNORM16],
  ["rgba16unorm", UNORM16],
  ["rg16snorm", SNORM16],
  ["rgba16snorm", SNORM16],
]);

/** Gives the format of each buffer's elements. */
export function replaceTexelBuffers(module: Module): Map<Inst, string> {
  const formats = new Map<Inst, string>();
  for (const variable of module.declarations.slice()) {
    if (!(variable instanceof Inst) || variable.op !== Op.Variable) continue;
    const image = variable.type.element;
    if (image.image?.dim !== Dim.Buffer) continue;
    const declared = formatName(image.image.format, image.element.scalar);
    const format = PACKINGS.has(declared) ? declared : wideFormat(image.element.scalar, channelsOf(declared));
    formats.set(variable, format);
    variable.type = module.types.pointer(blockType(module, image, format), StorageClass.StorageBuffer);
  }
  if (formats.size === 0) return formats;
  rewrite(module, (inst, builder) => {
    const buffer = inst.args.length > 0 ? rootOf(inst.args[0]) : inst;
    const format = formats.get(buffer);
    return format === undefined ? inst : replaceAccess(builder, inst, buffer, PACKINGS.get(format));
  });
  return formats;
}

function blockType({ types }: Module, image: IrType, format: string): IrType {
  const packing = PACKINGS.get(format);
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
      const isVector = pointer.type.element.op === Op.TypeVector;
      return isVector ? builder.accessChain([pointer, builder.constants.uint(0)]) : pointer;
    }
    case Op.ImageQuerySize: {
      const length = builder.emit(Op.ArrayLength, builder.types.scalar(Scalar.Uint), [buffer], [0]);
      return length.type === inst.type ? length : builder.emit(Op.Bitcast, inst.type, [length]);
    }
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
