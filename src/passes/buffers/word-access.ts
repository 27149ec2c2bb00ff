// Reads and writes values of any type at byte offsets in a block that is one array of 32-bit words.
import { Scalar } from "../../base/scalar.js";
import { Glsl, MemorySemantics, Op, Scope } from "../../grammar/enums.generated.js";
import type { Builder } from "../../ir/builder.js";
import { LONGEST_EXPANDED_ARRAY } from "../../ir/copy.js";
import type { Inst } from "../../ir/instruction.js";
import { type IrType, partType } from "../../ir/types.js";
import { componentSize, ROW } from "./offset-rules.js";

/** What a pointer into a buffer points to. */
export interface WordPlace {
  /** The pointer to the block of words. */
  readonly block: Inst;
  readonly type: IrType;
  /** In bytes, the sum of a constant and, if there is one, a uint that is a multiple of `alignment`. */
  readonly offset: number;
  readonly dynamic: Inst | null;
  readonly alignment: number;
  /** The distances between a matrix's columns and between their components; 0 outside a matrix. */
  readonly columnStride: number;
  readonly laneStride: number;
}

export const WORD = 4;
const HALF_MASK = 0xffff;

export function wholeBlock(block: Inst, type: IrType): WordPlace {
  return { block, type, offset: 0, dynamic: null, alignment: ROW, columnStride: 0, laneStride: 0 };
}

function strideOf({ type, columnStride, laneStride }: WordPlace): number {
  if (type.op === Op.TypeMatrix) return columnStride;
  return type.op === Op.TypeVector ? laneStride || componentSize(type) : type.stride;
}

export function partAt(place: WordPlace, index: number): WordPlace {
  const type = partType(place.type, index);
  if (place.type.op !== Op.TypeStruct) return { ...place, type, offset: place.offset + index * strideOf(place) };
  const { offset = 0, matrixStride, rowMajor } = place.type.members[index];
  const component = matrixStride === 0 ? 0 : componentSize(type);
  const [columnStride, laneStride] = rowMajor ? [component, matrixStride] : [matrixStride, component];
  return { ...place, type, offset: place.offset + offset, columnStride, laneStride };
}

const isComposite = ({ op }: IrType): boolean => op !== Op.TypeInt && op !== Op.TypeFloat && op !== Op.TypePointer;
const isLong = (type: IrType): boolean => type.op === Op.TypeArray && type.count > LONGEST_EXPANDED_ARRAY;

export class WordAccess {
  readonly uint: IrType;

  constructor(readonly builder: Builder) {
    this.uint = builder.types.scalar(Scalar.Uint);
  }

  step(place: WordPlace, index: Inst): WordPlace {
    if (index.op === Op.Constant) return partAt(place, Number(index.value));
    const stride = strideOf(place);
    const bytes = this.with(Op.IMul, this.asUint(index), stride);
    const dynamic = place.dynamic ? this.builder.emit(Op.IAdd, this.uint, [place.dynamic, bytes]) : bytes;
    return { ...place, type: place.type.element, dynamic, alignment: Math.min(place.alignment, stride & -stride) };
  }

  load(place: WordPlace): Inst {
    const { builder } = this;
    const { type } = place;
    if (!isComposite(type)) return this.loadScalar(place);
    if (!isLong(type)) {
      return builder.construct(
        type,
        Array.from({ length: type.count }, (_, i) => this.load(partAt(place, i))),
      );
    }
    const copy = builder.variable(type);
    builder.repeat(type.count, (i) => builder.write(builder.accessChain([copy, i]), this.load(this.step(place, i))));
    return builder.load(copy);
  }

  store(place: WordPlace, value: Inst): void {
    const { builder } = this;
    const { type } = place;
    if (!isComposite(type)) this.storeScalar(place, value);
    else if (!isLong(type))
      for (let i = 0; i < type.count; i++) this.store(partAt(place, i), builder.extract(value, i));
    else {
      const copy = builder.variable(type);
      builder.write(copy, value);
      builder.repeat(type.count, (i) => this.store(this.step(place, i), builder.load(builder.accessChain([copy, i]))));
    }
  }

  /** The pointer to the word that holds the byte `past` bytes into the place. */
  word(place: WordPlace, past = 0): Inst {
    const path = [place.block, this.builder.constants.uint(0)];
    if (place.block.type.element.members[0].type.element === this.uint) path.push(this.quotient(place, past, WORD));
    else path.push(this.quotient(place, past, ROW), this.remainder(place, past, ROW, WORD));
    return this.builder.accessChain(path);
  }

  /** An operation on a uint and a constant. */
  with(op: Op, value: Inst, constant: number): Inst {
    return this.builder.emit(op, this.uint, [value, this.builder.constants.uint(constant)]);
  }

  cast(value: Inst, type: IrType): Inst {
    return value.type === type ? value : this.builder.emit(Op.Bitcast, type, [value]);
  }

  private asUint(value: Inst): Inst {
    return componentSize(value.type) === WORD
      ? this.cast(value, this.uint)
      : this.builder.emit(Op.UConvert, this.uint, [value]);
  }

  /** The byte offset over `unit`. */
  private quotient({ offset, dynamic }: WordPlace, past: number, unit: number): Inst {
    if (!dynamic) return this.builder.constants.uint(Math.floor((offset + past) / unit));
    return this.with(Op.ShiftRightLogical, this.with(Op.IAdd, dynamic, offset + past), Math.log2(unit));
  }

  /** What is left of the byte offset over `unit`, counted in `part`s. */
  private remainder(place: WordPlace, past: number, unit: number, part: number): Inst {
    if (place.alignment >= unit) return this.builder.constants.uint(Math.floor(((place.offset + past) % unit) / part));
    return this.with(Op.BitwiseAnd, this.quotient(place, past, part), unit / part - 1);
  }

  private loadScalar(place: WordPlace): Inst {
    const { builder } = this;
    const { type } = place;
    const size = componentSize(type);
    const word = builder.load(this.word(place));
    if (size === WORD) return this.cast(word, type);
    if (size > WORD)
      return this.cast(builder.construct(this.pair(Scalar.Uint), [word, builder.load(this.word(place, WORD))]), type);
    const low = builder.emit(Op.ShiftRightLogical, this.uint, [word, this.halfShift(place)]);
    if (type.op === Op.TypeInt) return builder.emit(Op.SConvert, type, [low]);
    const floats = builder.emit(Glsl.UnpackHalf2x16, this.pair(Scalar.Float), [low]);
    return builder.emit(Op.FConvert, type, [builder.extract(floats, 0)]);
  }

  private storeScalar(place: WordPlace, value: Inst): void {
    const { builder } = this;
    const size = componentSize(place.type);
    if (size === WORD) builder.write(this.word(place), this.cast(value, this.uint));
    else if (size < WORD) this.storeHalf(place, value);
    else {
      const words = this.cast(value, this.pair(Scalar.Uint));
      for (let i = 0; i < 2; i++) builder.write(this.word(place, i * WORD), builder.extract(words, i));
    }
  }

  /** Another invocation may be writing the other half of the word, so this half is changed atomically. */
  private storeHalf(place: WordPlace, value: Inst): void {
    const { builder, uint } = this;
    const { constants } = builder;
    const shift = this.halfShift(place);
    const shifted = (bits: Inst): Inst => builder.emit(Op.ShiftLeftLogical, uint, [bits, shift]);
    const atomic = [this.word(place), constants.uint(Scope.Device), constants.uint(MemorySemantics.Relaxed)];
    builder.emit(Op.AtomicAnd, uint, [...atomic, builder.emit(Op.Not, uint, [shifted(constants.uint(HALF_MASK))])]);
    builder.emit(Op.AtomicOr, uint, [...atomic, shifted(this.halfBits(value))]);
  }

  private halfBits(value: Inst): Inst {
    const { builder } = this;
    if (value.type.op === Op.TypeInt) return this.asUint(value);
    const wide = builder.emit(Op.FConvert, builder.types.scalar(Scalar.Float), [value]);
    const floats = builder.construct(this.pair(Scalar.Float), [wide, builder.constants.float(0)]);
    return builder.emit(Glsl.PackHalf2x16, this.uint, [floats]);
  }

  private halfShift(place: WordPlace): Inst {
    return this.with(Op.IMul, this.remainder(place, 0, WORD, 2), 16);
  }

  private pair(scalar: Scalar): IrType {
    return this.builder.types.vector(this.builder.types.scalar(scalar), 2);
  }
}
