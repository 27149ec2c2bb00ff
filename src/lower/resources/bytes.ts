// Loads and stores of any type in a byte-address buffer, as accesses to its 32-bit words.
import { Modifier } from "../../base/modifier.js";
import { Operator } from "../../base/operator.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { bitsOf, isFloat, Scalar } from "../../base/scalar.js";
import { convertScalar, index } from "../../tree/build.js";
import { intrinsicCall } from "../../tree/intrinsics/table.js";
import { measure, roundUp } from "../../tree/measure.js";
import { addressOf, BITCAST, invoke, pointerAt } from "../../tree/methods.js";
import { assign, binary, construct, intConstant, type Node, sequence } from "../../tree/nodes.js";
import { bufferData } from "../../tree/objects.js";
import { INT, innermost, scalarType, type Type, TypeKind, UINT } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import { partOf } from "./flatten.js";

export function lowerByteLoad(lowering: Lowering, node: Node): Node {
  const [buffer, address] = node.operands;
  if (node.type === UINT) {
    lowering.resources.claim(buffer);
    return index(bufferData(buffer, node.pos), wordIndex(lowering, address, node.pos), node.pos);
  }
  const cursor = new Cursor(lowering, node, node.type);
  cursor.steps.push(cursor.load(node.type, false));
  return sequence(cursor.steps, NO_POSITION, node.type);
}

export function lowerByteStore(lowering: Lowering, node: Node): Node {
  const value = node.operands[2];
  const cursor = new Cursor(lowering, node, value.type);
  const isOneWord = value.type.kind === TypeKind.Scalar && bitsOf(value.type.scalar) === 32;
  cursor.store(isOneWord ? value : lowering.once(value, cursor.steps), false);
  return sequence(cursor.steps, NO_POSITION);
}

function wordIndex(lowering: Lowering, address: Node, pos: Position): Node {
  if (lowering.raw) return binary(Operator.ShiftRight, INT, address, intConstant(2, pos), pos);
  return binary(Operator.ShiftRight, UINT, convertScalar(address, Scalar.Uint), intConstant(2, pos), pos);
}

function hasHalves(type: Type): boolean {
  const inner = innermost(type);
  return inner.kind === TypeKind.Struct
    ? inner.fields.some((field) => hasHalves(field.type))
    : bitsOf(inner.scalar) === 16;
}

/** Walks the scalars of one value in memory order. */
class Cursor {
  readonly steps: Node[] = [];
  private readonly pos: Position;
  private readonly data: Node;
  /** The first word's index and, if the value has 16-bit parts, its byte address. */
  private readonly firstWord: Node;
  private readonly address: Node;
  /** Whether the value may end in half a word, whose other half another thread may be writing. */
  private readonly sharesWords: boolean;
  private offset = 0;

  constructor(
    private readonly lowering: Lowering,
    access: Node,
    type: Type,
  ) {
    const [buffer, address] = access.operands;
    this.pos = access.pos;
    lowering.resources.claim(buffer);
    this.data = bufferData(lowering.stablePlace(buffer, this.steps), this.pos);
    this.address = hasHalves(type) ? lowering.hold(convertScalar(address, Scalar.Uint), this.steps) : address;
    this.firstWord = lowering.hold(wordIndex(lowering, this.address, this.pos), this.steps, "byteAddrTemp");
    this.sharesWords = measure(type).size % 4 !== 0;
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
      const { alignment } = measure(type);
      this.align(alignment);
      type.fields.forEach((field, i) => void visit(i, field.type, (field.traits.modifiers & Modifier.RowMajor) !== 0));
      this.align(alignment);
    } else {
      const { rows, columns, scalar } = type;
      const byRow = rowMajor || this.lowering.session.settings.dialect.resources.legacyBufferMatrixOrder;
      for (let i = 0; i < rows * columns; i++) {
        visit(byRow ? i : (i % rows) * columns + Math.floor(i / rows), scalarType(scalar), false);
      }
    }
  }

  private loadScalar(scalar: Scalar): Node {
    const offset = this.advance(scalar);
    let bits = bitsOf(scalar) === 16 ? this.halfWord(offset) : this.word(offset);
    if (bitsOf(scalar) === 16) {
      bits = convertScalar(this.operate(Operator.ShiftRight, bits, this.halfShift(offset)), Scalar.Uint16);
    } else if (bitsOf(scalar) === 64) {
      const high = this.operate(Operator.ShiftLeft, convertScalar(this.word(offset + 4), Scalar.Uint64), 32);
      bits = this.operate(Operator.BitOr, convertScalar(bits, Scalar.Uint64), high);
    }
    return isFloat(scalar) ? invoke(BITCAST, scalarType(scalar), [bits], this.pos) : convertScalar(bits, scalar);
  }

  private storeScalar(value: Node): void {
    const { scalar } = value.type;
    const { pos, steps } = this;
    const offset = this.advance(scalar);
    const unsigned = bitsOf(scalar) === 16 ? Scalar.Uint16 : bitsOf(scalar) === 64 ? Scalar.Uint64 : Scalar.Uint;
    const bits = isFloat(scalar) ? invoke(BITCAST, scalarType(unsigned), [value], pos) : convertScalar(value, unsigned);
    if (unsigned === Scalar.Uint16) this.storeHalf(offset, convertScalar(bits, Scalar.Uint));
    else steps.push(assign(this.word(offset), convertScalar(bits, Scalar.Uint), pos));
    if (unsigned !== Scalar.Uint64) return;
    const high = convertScalar(this.operate(Operator.ShiftRight, bits, 32), Scalar.Uint);
    steps.push(assign(this.word(offset + 4), high, pos));
  }

  private storeHalf(offset: number, bits: Node): void {
    const { pos, steps } = this;
    const word = this.halfWord(offset);
    const shift = this.halfShift(offset);
    const placed = this.operate(Operator.ShiftLeft, bits, shift);
    const otherHalf = this.operate(Operator.ShiftRight, convertScalar(intConstant(-0x10000, pos), Scalar.Uint), shift);
    if (this.sharesWords) {
      steps.push(
        intrinsicCall("@AtomicAnd", UINT, [word, otherHalf], pos),
        intrinsicCall("@AtomicOr", UINT, [word, placed], pos),
      );
    } else {
      steps.push(
        assign(word, this.operate(Operator.BitOr, this.operate(Operator.BitAnd, word, otherHalf), placed), pos),
      );
    }
  }

  private word(offset: number): Node {
    const at = offset === 0 ? this.firstWord : this.operate(Operator.Add, this.firstWord, offset / 4);
    return index(this.data, at, this.pos);
  }

  /** The word that holds a 16-bit value. Only at run time is it known which half that is. */
  private halfWord(offset: number): Node {
    const address = this.operate(Operator.Add, this.address, offset);
    return index(this.data, this.operate(Operator.ShiftRight, address, 2), this.pos);
  }

  private halfShift(offset: number): Node {
    const address = this.operate(Operator.Add, this.address, offset);
    return this.operate(Operator.ShiftLeft, this.operate(Operator.BitAnd, address, 2), 3);
  }

  private operate(op: Operator, left: Node, right: Node | number): Node {
    const operand = typeof right === "number" ? convertScalar(intConstant(right, this.pos), left.type.scalar) : right;
    return binary(op, left.type, left, operand, this.pos);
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
