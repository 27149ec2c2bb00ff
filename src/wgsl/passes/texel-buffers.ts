// WebGPU has no typed buffers, and no atomics on textures. Each typed buffer becomes a storage buffer with the same
// bytes. So does each texture that atomics change, with its size in the first 16 bytes and then its rows.
// Needs: no arrays of resources.
// Guarantees: no instruction uses an image of the dimension Buffer, and none is an ImageTexelPointer.

import { bitsOf, Scalar } from "../../base/scalar.js";
import { Decoration, Dim, MemorySemantics, Op, Scope, StorageClass } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import type { Inst } from "../../ir/instruction.js";
import type { Module } from "../../ir/module.js";
import type { IrType, Member } from "../../ir/types.js";
import { forEachInst, rewrite } from "../../ir/visit.js";
import { IRREGULAR, type TexelFormat } from "../formats.js";
import type { Origins } from "../origins.js";
import { viewDimensionOf } from "../texture-types.js";
import type { TranslationUnit } from "../unit.js";
import { baseOf } from "./queries.js";
import { packWord, resize, unpackWord, WORD_BITS } from "./texel-packing.js";

const HEADER_BYTES = 16;
/** An index that the bounds check of any buffer rejects. */
const NO_TEXEL = 0xffffffff;

interface TexelBuffer {
  readonly variable: Inst;
  readonly format: TexelFormat;
  /** Whether it stands for a texture, and so starts with its size. */
  readonly isTexture: boolean;
}

export function replaceTexelBuffers(unit: TranslationUnit, origins: Origins): void {
  const { module } = unit;
  const buffers = new Map<Inst, TexelBuffer>();
  for (const [variable, pos] of imagesToReplace(module)) {
    const image = variable.type.element;
    if (!image.image) continue;
    unit.moveTo(pos);
    unit.types.lanes(image.element.scalar, 1);
    const format = origins.formatOf(variable, image);
    if (format.bits === IRREGULAR) unit.refuse(`buffers of the format '${format.name}'`);
    const buffer = { variable, format, isTexture: image.image.dim !== Dim.Buffer };
    origins.note(variable, { texelFormat: format.name });
    if (buffer.isTexture) origins.note(variable, { textureDimension: viewDimensionOf(image.image, false) });
    variable.type = module.types.pointer(blockType(module, image, buffer), StorageClass.StorageBuffer);
    buffers.set(variable, buffer);
  }
  if (buffers.size === 0) return;
  rewrite(module, (inst, builder) => {
    const buffer = buffers.get(baseOf(inst.args[0] ?? inst));
    return buffer ? new TexelAccess(unit, builder, buffer).replace(inst) : inst;
  });
}

/** Each variable, with the position of a use. */
function imagesToReplace(module: Module): Map<Inst, number> {
  const images = new Map<Inst, number>();
  if (!module.globals.some(({ type }) => type.element.image)) return images;
  for (const { body } of module.functions) {
    forEachInst(body, ({ op, args, pos }) => {
      if (op === Op.ImageTexelPointer || args[0]?.type.image?.dim === Dim.Buffer) images.set(baseOf(args[0]), pos);
    });
  }
  return images;
}

function blockType({ types }: Module, image: IrType, { format, isTexture }: TexelBuffer): IrType {
  const uint = types.scalar(Scalar.Uint);
  const words = Math.ceil((format.channels * format.bits) / WORD_BITS);
  const element = types.vector(format.bits === WORD_BITS ? image.element : uint, words);
  const decorations = image.image?.sampled === 2 ? [] : [{ decoration: Decoration.NonWritable, operands: [] }];
  const member = (name: string, type: IrType, offset: number): Member => {
    return { name, type, offset, matrixStride: 0, rowMajor: false, decorations };
  };
  const texels = types.runtimeArray(element, (words * bitsOf(element.scalar)) / 8);
  if (!isTexture) return types.struct("", [member("", texels, 0)]);
  return types.struct("Texture", [member("size", types.vector(uint, 3), 0), member("texels", texels, HEADER_BYTES)]);
}

class TexelAccess {
  private readonly uint: IrType;
  /** More than 1 if a texel is smaller than a word. */
  private readonly texelsPerWord: number;

  constructor(
    private readonly unit: TranslationUnit,
    private readonly builder: Builder,
    private readonly buffer: TexelBuffer,
  ) {
    this.uint = builder.types.scalar(Scalar.Uint);
    this.texelsPerWord = Math.max(WORD_BITS / (buffer.format.channels * buffer.format.bits), 1);
  }

  replace(inst: Inst): Inst | null {
    const { builder } = this;
    const [, coordinate, texel] = inst.args;
    switch (inst.op) {
      case Op.ImageFetch:
      case Op.ImageRead:
        return resize(builder, this.read(this.indexOf(coordinate)), inst.type.count);
      case Op.ImageWrite:
        this.write(this.indexOf(coordinate), texel);
        return null;
      case Op.ImageTexelPointer: {
        this.unit.moveTo(inst.pos);
        if (this.buffer.format.bits !== WORD_BITS) this.unit.refuse("atomics on channels of fewer than 32 bits");
        const pointer = this.pointerTo(this.indexOf(coordinate));
        return pointer.type.element.count > 1 ? builder.accessChain([pointer, builder.constants.uint(0)]) : pointer;
      }
      case Op.ImageQuerySize: {
        const size = this.size(inst.type.count);
        return size.type === inst.type ? size : builder.emit(Op.Bitcast, inst.type, [size]);
      }
      default:
        return inst;
    }
  }

  private size(axes: number): Inst {
    const { builder, texelsPerWord } = this;
    const { variable, isTexture } = this.buffer;
    if (isTexture)
      return resize(builder, builder.load(builder.accessChain([variable, builder.constants.uint(0)])), axes);
    const length = builder.emit(Op.ArrayLength, this.uint, [variable], [0]);
    return texelsPerWord === 1 ? length : this.withConstant(Op.IMul, length, texelsPerWord);
  }

  /** The number of the texel at a coordinate. */
  private indexOf(coordinate: Inst): Inst {
    if (!this.buffer.isTexture) return coordinate;
    const { builder, uint } = this;
    const axes = coordinate.type.count;
    const size = this.size(axes);
    const at = coordinate.type === size.type ? coordinate : builder.emit(Op.Bitcast, size.type, [coordinate]);
    let index = builder.extract(at, axes - 1);
    for (let axis = axes - 2; axis >= 0; axis--) {
      const scaled = builder.emit(Op.IMul, uint, [index, builder.extract(size, axis)]);
      index = builder.emit(Op.IAdd, uint, [scaled, builder.extract(at, axis)]);
    }
    if (!this.unit.checksBounds) return index;
    const below = builder.emit(Op.ULessThan, builder.shaped(Scalar.Bool, size.type), [at, size]);
    const inRange = axes === 1 ? below : builder.emit(Op.All, below.type.element, [below]);
    return builder.select(inRange, index, builder.constants.uint(NO_TEXEL));
  }

  /** To the texel, or to the word that holds it. */
  private pointerTo(index: Inst): Inst {
    const { builder, texelsPerWord } = this;
    const { variable, isTexture } = this.buffer;
    const element = texelsPerWord === 1 ? index : this.withConstant(Op.UDiv, index, texelsPerWord);
    return builder.accessChain([variable, builder.constants.uint(isTexture ? 1 : 0), element]);
  }

  private read(index: Inst): Inst {
    const { builder } = this;
    const { format } = this.buffer;
    let stored = builder.load(this.pointerTo(index));
    if (format.bits === WORD_BITS) return stored;
    if (this.texelsPerWord > 1) stored = builder.emit(Op.ShiftRightLogical, this.uint, [stored, this.firstBit(index)]);
    const first = unpackWord(builder, builder.extract(stored, 0), format);
    if (stored.type.count === 1) return resize(builder, first, format.channels);
    const second = unpackWord(builder, builder.extract(stored, 1), format);
    return builder.construct(builder.types.vector(first.type.element, 4), [first, second]);
  }

  private write(index: Inst, texel: Inst): void {
    const { builder } = this;
    const { format } = this.buffer;
    const pointer = this.pointerTo(index);
    const { element } = pointer.type;
    const channels = resize(builder, texel, (element.count * WORD_BITS) / format.bits);
    if (format.bits === WORD_BITS) {
      builder.write(pointer, channels);
      return;
    }
    const words = Array.from({ length: element.count }, (_, i) =>
      packWord(builder, element.count === 1 ? channels : builder.shuffle(channels, [2 * i, 2 * i + 1]), format),
    );
    if (this.texelsPerWord === 1) builder.write(pointer, builder.construct(element, words));
    else this.writePartOfWord(pointer, words[0], this.firstBit(index));
  }

  /** Other threads may be writing the rest of the word, so this part is changed atomically. */
  private writePartOfWord(pointer: Inst, bits: Inst, firstBit: Inst): void {
    const { builder, uint } = this;
    const { constants } = builder;
    const width = constants.uint(WORD_BITS / this.texelsPerWord);
    const insert = (word: number, part: Inst): Inst =>
      builder.emit(Op.BitFieldInsert, uint, [constants.uint(word), part, firstBit, width]);
    const atomic = [pointer, constants.uint(Scope.Device), constants.uint(MemorySemantics.Relaxed)];
    builder.emit(Op.AtomicAnd, uint, [...atomic, insert(0xffffffff, constants.uint(0))]);
    builder.emit(Op.AtomicOr, uint, [...atomic, insert(0, bits)]);
  }

  private firstBit(index: Inst): Inst {
    const { texelsPerWord } = this;
    return this.withConstant(Op.IMul, this.withConstant(Op.UMod, index, texelsPerWord), WORD_BITS / texelsPerWord);
  }

  private withConstant(op: Op, value: Inst, constant: number): Inst {
    return this.builder.emit(op, this.uint, [value, this.builder.constants.uint(constant)]);
  }
}
