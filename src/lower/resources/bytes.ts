// Loads and stores of any type in a byte-address buffer, as accesses to its 32-bit words.
import { roundUp } from "../../base/alignment.js";
import { Modifier } from "../../base/modifier.js";
import { Operator } from "../../base/operator.js";
import { NO_POSITION } from "../../base/position.js";
import { bitsOf, isFloat, Scalar } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import { convertScalar, index } from "../../tree/build.js";
import { buildHalfFromBits, buildHalfToBits } from "../../tree/intrinsics/bit-formulas.js";
import { FormulaBuilder } from "../../tree/intrinsics/builder.js";
import { naturalLayout } from "../../tree/measure.js";
import { addressOf, invoke, MethodOp, makeMethod, pointerAt } from "../../tree/methods.js";
import { assign, construct, Kind, makeNode, type Node, sequence } from "../../tree/nodes.js";
import { bufferData } from "../../tree/objects.js";
import { innermost, scalarType, type Type, TypeKind, UINT, VOID, vectorType } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { partOf } from "./flatten.js";

const BITCAST = makeMethod(MethodOp.Instruction, "bit cast", false, Op.Bitcast);

export function lowerByteLoad(lowering: Lowering, node: Node): Node {
  const [buffer, address] = node.operands;
  if (node.type === UINT) {
    lowering.resources.noteConsumed(buffer);
    return index(bufferData(buffer, node.pos), lowering.wordIndex(address, node.pos), node.pos);
  }
  const cursor = new ByteCursor(lowering, node, node.type);
  cursor.steps.push(cursor.load(node.type, false));
  return sequence(cursor.steps, NO_POSITION, node.type);
}

export function lowerByteStore(lowering: Lowering, node: Node): Node {
  const value = node.operands[2];
  const cursor = new ByteCursor(lowering, node, value.type);
  const isOneWord = value.type.kind === TypeKind.Scalar && bitsOf(value.type.scalar) === 32;
  cursor.store(isOneWord ? value : lowering.forComponents(value, cursor.steps), false);
  return sequence(cursor.steps, NO_POSITION);
}

function hasHalves(type: Type): boolean {
  const inner = innermost(type);
  return inner.kind === TypeKind.Struct
    ? inner.fields.some((field) => hasHalves(field.type))
    : bitsOf(inner.scalar) === 16;
}

/** Walks the scalars of one value in memory order. */
class ByteCursor extends FormulaBuilder {
  private readonly data: Node;
  /** The index of the word at `baseOffset`, from which the later words are counted. */
  private baseWord: Node;
  private baseOffset = 0;
  /** In bytes. It may be evaluated again only for a struct, or a value with 16-bit parts. */
  private readonly address: Node;
  private readonly size: number;
  private offset = 0;

  constructor(
    private readonly lowering: Lowering,
    access: Node,
    type: Type,
  ) {
    super(access.pos, lowering);
    const [buffer, address] = access.operands;
    lowering.resources.noteConsumed(buffer);
    this.data = bufferData(lowering.stablePlace(buffer, this.steps), this.pos);
    this.address =
      hasHalves(type) || type.kind === TypeKind.Struct ? this.hold(convertScalar(address, Scalar.Uint)) : address;
    this.baseWord = this.hold(lowering.wordIndex(this.address, this.pos), "byteAddrTemp");
    this.size = naturalLayout(type).size;
  }

  load(type: Type, rowMajor: boolean): Node {
    if (type.kind === TypeKind.Scalar) return this.loadScalar(type.scalar);
    if (type.object) return pointerAt(this.loadScalar(Scalar.Uint64), type, this.pos);
    const parts: Node[] = [];
    this.eachPart(type, rowMajor, (at, part, isRowMajor) => {
      parts[at] = this.load(part, isRowMajor);
    });
    return construct(type, parts, NO_POSITION);
  }

  store(value: Node, rowMajor: boolean): void {
    const { type } = value;
    const { pos } = this;
    if (type.kind === TypeKind.Scalar || type.object) {
      this.storeScalar(type.object ? addressOf(value) : value);
      return;
    }
    this.eachPart(type, rowMajor, (at, _, isRowMajor) => {
      const whole = type.kind === TypeKind.Matrix ? partOf(value, Math.floor(at / type.columns), pos) : value;
      this.store(partOf(whole, type.kind === TypeKind.Matrix ? at % type.columns : at, pos), isRowMajor);
    });
  }

  /** A matrix's parts are its cells, numbered row by row. */
  private eachPart(type: Type, rowMajor: boolean, visit: (at: number, part: Type, rowMajor: boolean) => void): void {
    if (type.kind === TypeKind.Array) {
      for (let i = 0; i < type.length; i++) visit(i, type.element, rowMajor);
    } else if (type.kind === TypeKind.Struct) {
      const { alignment } = naturalLayout(type);
      this.align(alignment);
      type.fields.forEach((field, i) => {
        this.startMember();
        visit(i, field.type, (field.traits.modifiers & Modifier.RowMajor) !== 0);
      });
      this.align(alignment);
    } else {
      const { rows, columns, scalar } = type;
      const byRow = rowMajor || this.lowering.session.settings.dialect.resources.legacyBufferMatrixOrder;
      for (let i = 0; i < rows * columns; i++) {
        visit(byRow ? i : (i % rows) * columns + Math.floor(i / rows), scalarType(scalar), false);
      }
    }
  }

  /** As in DXC, each member of a struct has a 32-bit byte address of its own, which wraps. */
  private startMember(): void {
    const offset = roundUp(this.offset, 4);
    if (offset === this.baseOffset) return;
    this.baseOffset = offset;
    this.baseWord = this.lowering.wordIndex(this.operate(this.address, Operator.Add, offset), this.pos);
  }

  private loadScalar(scalar: Scalar): Node {
    const offset = this.advance(scalar);
    if (bitsOf(scalar) === 16) {
      const [word, shift] = this.half(offset);
      const bits = this.operate(word, Operator.ShiftRight, shift);
      if (!this.unpacks(scalar)) return this.recast(convertScalar(bits, Scalar.Uint16), scalar);
      return convertScalar(buildHalfFromBits(this, bits), scalar);
    }
    if (bitsOf(scalar) === 32) return this.recast(this.word(offset), scalar);
    // Casting a pair of words costs nothing, unlike a 64-bit shift, and for a double it needs no 64-bit integers.
    const words = construct(vectorType(Scalar.Uint, 2), [this.word(offset), this.word(offset + 4)], this.pos);
    return invoke(BITCAST, scalarType(scalar), [words], this.pos);
  }

  private storeScalar(value: Node): void {
    const { scalar } = value.type;
    const offset = this.advance(scalar);
    if (bitsOf(scalar) === 16) {
      const bits = this.unpacks(scalar) ? buildHalfToBits(this, value) : this.recast(value, Scalar.Uint16);
      this.storeHalf(offset, convertScalar(bits, Scalar.Uint));
    } else if (bitsOf(scalar) === 64) {
      const words = this.hold(invoke(BITCAST, vectorType(Scalar.Uint, 2), [value], this.pos));
      for (let i = 0; i < 2; i++) this.write(this.word(offset + 4 * i), partOf(words, i, this.pos));
    } else this.write(this.word(offset), this.recast(value, Scalar.Uint));
  }

  /** The first and last half of a value may share a word with what another thread is writing. */
  private storeHalf(offset: number, bits: Node): void {
    const [word, shift] = this.half(offset);
    const placed = this.operate(bits, Operator.ShiftLeft, shift);
    const otherHalf = this.operate(this.constant(Scalar.Uint, 0xffff0000), Operator.ShiftRight, shift);
    const { pos, size } = this;
    const shared = sequence([this.apply("@AtomicAnd", word, otherHalf), this.apply("@AtomicOr", word, placed)], pos);
    const own = assign(word, this.operate(this.operate(word, Operator.BitAnd, otherHalf), Operator.BitOr, placed), pos);
    if (offset > 0 && offset < size - 2) this.steps.push(own);
    else if (size % 4 !== 0) this.steps.push(shared);
    else {
      const straddles = convertScalar(this.operate(this.address, Operator.BitAnd, 2), Scalar.Bool);
      this.steps.push(makeNode(Kind.If, VOID, pos, [straddles, shared, own], []));
    }
  }

  private write(word: Node, bits: Node): void {
    this.steps.push(assign(word, convertScalar(bits, Scalar.Uint), this.pos));
  }

  /** The same bits, to or from an unsigned integer. */
  private recast(value: Node, scalar: Scalar): Node {
    if (!isFloat(scalar) && !isFloat(value.type.scalar)) return convertScalar(value, scalar);
    return invoke(BITCAST, scalarType(scalar), [value], this.pos);
  }

  /** WGSL has 16-bit floats, but no 16-bit integers to hold their bits. */
  private unpacks(scalar: Scalar): boolean {
    return isFloat(scalar) && this.lowering.session.settings.emit === "wgsl";
  }

  private word(offset: number): Node {
    const words = (offset - this.baseOffset) / 4;
    const at = words === 0 ? this.baseWord : this.operate(this.baseWord, Operator.Add, words);
    return index(this.data, at, this.pos);
  }

  /** The word that holds a 16-bit value, and its place there. Only at run time is it known which half that is. */
  private half(offset: number): [word: Node, shift: Node] {
    const address = this.operate(this.address, Operator.Add, offset);
    const word = index(this.data, this.operate(address, Operator.ShiftRight, 2), this.pos);
    return [word, this.operate(this.operate(address, Operator.BitAnd, 3), Operator.ShiftLeft, 3)];
  }

  /** Steps over one scalar, and gives its offset. */
  private advance(scalar: Scalar): number {
    const size = bitsOf(scalar) / 8;
    this.align(size);
    this.offset += size;
    return this.offset - size;
  }

  private align(alignment: number): void {
    this.offset = roundUp(this.offset, alignment);
  }
}
