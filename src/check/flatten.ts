// HLSL's view of any value as a flat run of scalars, which casts and initialiser lists pour from one type into another.

import { fit } from "../base/arithmetic.js";
import { blankList } from "../base/lists.js";
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { isLiteral } from "../base/scalar.js";
import { after, convertEach, hasEffects, index, indexedType } from "../tree/build.js";
import { fold } from "../tree/evaluate.js";
import {
  binary,
  construct,
  intConstant,
  Kind,
  makeNode,
  member,
  type Node,
  reference,
  scalarConstant,
} from "../tree/nodes.js";
import { BOOL, isNumeric, scalarType, type Type, TypeKind, withScalar } from "../tree/types.js";
import { type Checker, INVALID, isInvalid } from "./checker.js";
import { convert, convertNumeric } from "./conversions.js";
import { concrete } from "./promotions.js";
import type { BitField } from "./symbols.js";
import { evaluateOnce, hold } from "./temporaries.js";

export const isAggregate = (type: Type): boolean => type.kind === TypeKind.Struct || type.kind === TypeKind.Array;

/** The types of a struct's members, an array's elements, a matrix's rows or a vector's components. */
export function partTypes(checker: Checker, type: Type): Type[] {
  if (type.kind !== TypeKind.Struct) return blankList<Type>(partCount(type)).fill(indexedType(type));
  const bitFields = checker.typeInfos.get(type)?.bitFields;
  return type.fields.flatMap((field, i) => bitFields?.[i]?.map((bits) => bits.type) ?? field.type);
}

export function partCount(type: Type): number {
  if (type.kind === TypeKind.Array) return Math.max(type.length, 0);
  return type.kind === TypeKind.Matrix ? type.rows : type.columns;
}

export const elementAt = (whole: Node, i: number, pos: Position): Node => fold(index(whole, intConstant(i, pos), pos));

export function readBits(storage: Node, bits: BitField, pos: Position): Node {
  return fold(makeNode(Kind.BitField, bits.type, pos, [storage], bits));
}

/** The parts of a value that may be evaluated many times. */
export function partsOf(checker: Checker, whole: Node): Node[] {
  const { type, pos } = whole;
  checker.expand(type, pos);
  if (type.kind !== TypeKind.Struct) {
    return Array.from({ length: partCount(type) }, (_, i) => elementAt(whole, i, pos));
  }
  const bitFields = checker.typeInfos.get(type)?.bitFields;
  return type.fields.flatMap((_, i) => {
    const field = fold(member(whole, i, pos));
    return bitFields?.[i]?.map((bits) => readBits(field, bits, pos)) ?? field;
  });
}

/** A value from one node for each of its `partTypes`. */
export function assemble(checker: Checker, type: Type, parts: readonly Node[], pos: Position): Node {
  if (parts.some(isInvalid)) return INVALID;
  const bitFields = checker.typeInfos.get(type)?.bitFields;
  if (!bitFields?.length) return fold(construct(type, parts, pos));
  let next = 0;
  const fields = type.fields.map((field, i) => {
    const packed = bitFields[i]?.map((bits) => placeBits(parts[next++], bits, field.type, pos));
    if (packed === undefined) return parts[next++];
    const combine = (all: Node, one: Node): Node => fold(binary(Operator.BitOr, field.type, all, one, pos));
    return packed.length === 0 ? zero(checker, field.type, pos) : packed.reduce(combine);
  });
  return fold(construct(type, fields, pos));
}

function placeBits(value: Node, { offset, width }: BitField, storage: Type, pos: Position): Node {
  const number = (n: bigint): Node => scalarConstant(storage, fit(n, storage.scalar), pos);
  const mask = number((1n << BigInt(width)) - 1n);
  const masked = fold(binary(Operator.BitAnd, storage, convertNumeric(value, storage), mask, pos));
  return offset === 0 ? masked : fold(binary(Operator.ShiftLeft, storage, masked, number(BigInt(offset)), pos));
}

export function zero(checker: Checker, type: Type, pos: Position): Node {
  return splat(checker, scalarConstant(BOOL, 0, pos), type, pos);
}

/** Gives every component of `type` the value of a scalar. An object among them is left unset. */
export function splat(checker: Checker, scalar: Node, type: Type, pos: Position): Node {
  if (type.isDamaged) return INVALID;
  checker.expand(type, pos);
  const setup: Node[] = [];
  const value = scalar.kind === Kind.Constant ? scalar : evaluateOnce(checker, concrete(scalar), setup, "scalarCopy");
  const fill = (part: Type): Node => {
    if (part.kind === TypeKind.Object) return reference(checker.temporary("unset", part, pos), pos);
    if (part.kind === TypeKind.Struct) return assemble(checker, part, partTypes(checker, part).map(fill), pos);
    if (part.kind === TypeKind.Scalar) return convertNumeric(value, part);
    const isArray = part.kind === TypeKind.Array;
    const each = fill(isArray ? part.element : scalarType(part.scalar));
    return fold(construct(part, blankList<Node>(isArray ? partCount(part) : part.components).fill(each), pos));
  };
  return after(setup, fill(type));
}

/** The first components of `node`, as a value of `type`. */
export function flatCast(checker: Checker, node: Node, type: Type, pos: Position): Node {
  const value = pour(checker, [node], type, pos);
  const isBuilt = value.kind === Kind.Construct && type.kind === TypeKind.Array;
  return isBuilt ? makeNode(Kind.Construct, type, pos, value.operands, "cast") : value;
}

/** Fills `type` with the components of `sources` in order, and with zeros if they run out. */
export function pour(checker: Checker, sources: readonly Node[], type: Type, pos: Position): Node {
  if (type.isDamaged || sources.some((source) => source.type.isDamaged)) return INVALID;
  checker.expand(type, pos);
  const stream = new ComponentStream(checker, sources, pos);
  const value = stream.take(type);
  if (isInvalid(value)) return value;
  // A source that is stored first, or dropped, must not change what the others do or when they do it.
  const upsetsOrder = sources.length > 1 && stream.setup.length > 0;
  if (!(upsetsOrder || !stream.isEmpty()) || !sources.some(hasEffects)) return after(stream.setup, value);
  const setup: Node[] = [];
  const stored = sources.map((each) => hold(checker, each, setup));
  return after(setup, pour(checker, stored, type, pos));
}

/** Hands out the components of some values, keeping as much of each whole as it can. */
class ComponentStream {
  readonly setup: Node[] = [];
  /** The next value is the last. */
  private readonly pending: Node[];

  constructor(
    private readonly checker: Checker,
    sources: readonly Node[],
    private readonly pos: Position,
  ) {
    this.pending = sources.toReversed();
  }

  isEmpty(): boolean {
    return this.pending.length === 0;
  }

  take(type: Type): Node {
    const { checker, pos } = this;
    const leaves = type.leaves;
    let head = this.pending.at(-1);
    while (head !== undefined && isAggregate(head.type) && head.type !== type) {
      if (isAggregate(type) && head.type.leaves <= leaves) break;
      head = this.split(head);
    }
    if (head === undefined) return zero(checker, type, pos);
    if (head.type === type || type.kind === TypeKind.Object) return convert(checker, this.pop(head), type);
    if (isNumeric(type)) return this.takeNumeric(type);
    const parts = partTypes(checker, type).map((part) => this.take(part));
    return assemble(checker, type, parts, pos);
  }

  private pop(head: Node): Node {
    this.pending.pop();
    return head;
  }

  /** Replaces the next value by its parts, and gives what is next then. */
  private split(head: Node): Node | undefined {
    const parts = partsOf(this.checker, evaluateOnce(this.checker, this.pop(head), this.setup));
    for (let i = parts.length - 1; i >= 0; i--) this.pending.push(parts[i]);
    return this.pending.at(-1);
  }

  private takeNumeric(type: Type): Node {
    const pieces: Node[] = [];
    const element = scalarType(type.scalar);
    for (let wanted = type.components; wanted > 0; ) {
      const head = this.pending.at(-1);
      // A lone matrix would give a matrix of another shape its corner, not its components in order.
      const isOtherMatrix = head?.type.kind === TypeKind.Matrix && head.type.rows !== type.rows;
      if (head !== undefined && (isAggregate(head.type) || head.type.components > wanted || isOtherMatrix)) {
        this.split(head);
        continue;
      }
      const piece = head === undefined ? zero(this.checker, element, this.pos) : this.pop(head);
      pieces.push(isNumeric(piece.type) ? piece : convert(this.checker, piece, element));
      wanted -= piece.type.components;
    }
    return pieces.some(isInvalid) ? INVALID : this.join(pieces, type);
  }

  private join(pieces: readonly Node[], type: Type): Node {
    if (pieces.length === 1) return convertNumeric(pieces[0], type);
    const first = pieces[0].type.scalar;
    const convertsAtOnce = !isLiteral(first) && pieces.every((piece) => piece.type.scalar === first);
    const scalar = convertsAtOnce ? first : type.scalar;
    const operands = convertEach(pieces, scalar);
    return convertNumeric(fold(construct(withScalar(type, scalar), operands, this.pos)), type);
  }
}
