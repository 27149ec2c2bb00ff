// HLSL's view of any value as a flat run of scalars, through which casts and initialiser lists convert it to another type.

import { fit } from "../base/arithmetic.js";
import { mapList, mapWith, repeated } from "../base/lists.js";
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { isLiteral } from "../base/scalar.js";
import { convertEach, hasEffects, index, indexedType, withSetup } from "../tree/build.js";
import { isAggregate } from "../tree/categories.js";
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
import { Family } from "../tree/objects.js";
import { BOOL, isNumeric, scalarType, type Type, TypeKind, withScalar } from "../tree/types.js";
import { type Checker, INVALID, isInvalid } from "./checker.js";
import { convert, convertNumeric } from "./conversions.js";
import { concrete } from "./promotions.js";
import type { BitField, TypeInfo } from "./symbols.js";
import { evaluateOnce, hold } from "./temporaries.js";

/** What the scalars of a struct with bit-fields are. */
const enum FlatView {
  /** Each named bit-field, as an initialiser list sees it. */
  Members,
  /** Each integer that stores bit-fields, as a cast sees it. */
  Storage,
}

const bitFieldsOf = (checker: Checker, type: Type, view: FlatView): TypeInfo["bitFields"] | undefined =>
  view === FlatView.Members ? checker.typeInfos.get(type)?.bitFields : undefined;

/** The types of a struct's members, an array's elements, a matrix's rows or a vector's components. */
export function partTypes(checker: Checker, type: Type, view = FlatView.Members): Type[] {
  if (type.kind !== TypeKind.Struct) return repeated(indexedType(type), partCount(type));
  const bitFields = bitFieldsOf(checker, type, view);
  if (!bitFields) return mapList(type.fields, (field) => field.type);
  return type.fields.flatMap((field, i) => bitFields[i]?.map((bits) => bits.type) ?? field.type);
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
export function partNodes(checker: Checker, whole: Node, view = FlatView.Members): Node[] {
  const { type, pos } = whole;
  checker.checkExpandable(type, pos);
  if (type.kind !== TypeKind.Struct) {
    return Array.from({ length: partCount(type) }, (_, i) => elementAt(whole, i, pos));
  }
  const bitFields = bitFieldsOf(checker, type, view);
  return type.fields.flatMap((_, i) => {
    const field = fold(member(whole, i, pos));
    return bitFields?.[i]?.map((bits) => readBits(field, bits, pos)) ?? field;
  });
}

/** A value from one node for each of its `partTypes`. */
export function fromParts(
  checker: Checker,
  type: Type,
  parts: readonly Node[],
  pos: Position,
  view = FlatView.Members,
): Node {
  if (parts.some(isInvalid)) return INVALID;
  const bitFields = bitFieldsOf(checker, type, view);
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
  return fillWith(checker, scalarConstant(BOOL, 0, pos), type, pos);
}

/** Gives every component of `type` the value of a scalar. An object among them is left unset. */
export function fillWith(checker: Checker, scalar: Node, type: Type, pos: Position): Node {
  if (type.isDamaged) return INVALID;
  checker.checkExpandable(type, pos);
  const setup: Node[] = [];
  const value = scalar.kind === Kind.Constant ? scalar : evaluateOnce(checker, concrete(scalar), setup, "scalarCopy");
  const fill = (part: Type): Node => {
    if (part.object?.family === Family.RayQuery) return construct(part, [], pos);
    if (part.kind === TypeKind.Object) return reference(checker.temporary("unset", part, pos), pos);
    if (part.kind === TypeKind.Struct) {
      return fromParts(checker, part, partTypes(checker, part, FlatView.Storage).map(fill), pos, FlatView.Storage);
    }
    if (part.kind === TypeKind.Scalar) return convertNumeric(value, part);
    const isArray = part.kind === TypeKind.Array;
    const each = fill(isArray ? part.element : scalarType(part.scalar));
    return fold(construct(part, repeated(each, isArray ? partCount(part) : part.components), pos));
  };
  return withSetup(setup, fill(type));
}

/** The first components of `node`, as a value of `type`. Bit-fields count singly only if their storage is too little. */
export function flatCast(checker: Checker, node: Node, type: Type, pos: Position): Node {
  const view = node.type.components >= type.components ? FlatView.Storage : FlatView.Members;
  const value = flattenInto(checker, [node], type, pos, view);
  const isBuilt = value.kind === Kind.Construct && type.kind === TypeKind.Array;
  return isBuilt ? makeNode(Kind.Construct, type, pos, value.operands, "cast") : value;
}

/** Fills `type` with the components of `sources` in order, and with zeros if they run out. */
export function flattenInto(
  checker: Checker,
  sources: readonly Node[],
  type: Type,
  pos: Position,
  view = FlatView.Members,
): Node {
  if (type.isDamaged || sources.some((source) => source.type.isDamaged)) return INVALID;
  checker.checkExpandable(type, pos);
  const stream: Stream = { checker, pending: sources.toReversed(), setup: [], pos, view };
  const value = take(stream, type);
  if (isInvalid(value)) return value;
  // A source that is stored first, or dropped, must not change what the others do or when they do it.
  const upsetsOrder = (sources.length > 1 && stream.setup.length > 0) || stream.pending.length > 0;
  if (!upsetsOrder || !sources.some(hasEffects)) return withSetup(stream.setup, value);
  const setup: Node[] = [];
  const stored = sources.map((each) => hold(checker, each, setup));
  return withSetup(setup, flattenInto(checker, stored, type, pos, view));
}

/** Hands out the components of some values, keeping as much of each whole as it can. */
interface Stream {
  readonly checker: Checker;
  /** The next value is the last. */
  readonly pending: Node[];
  readonly setup: Node[];
  readonly pos: Position;
  readonly view: FlatView;
}

function take(stream: Stream, type: Type): Node {
  const { checker, pending, pos, view } = stream;
  let head = pending.pop();
  for (; head !== undefined && isAggregate(head.type) && head.type !== type; head = pending.pop()) {
    if (isAggregate(type) && head.type.leaves <= type.leaves) break;
    split(stream, head);
  }
  if (head === undefined) return zero(checker, type, pos);
  if (head.type === type || type.kind === TypeKind.Object) return convert(checker, head, type);
  pending.push(head);
  if (isNumeric(type)) return takeNumeric(stream, type);
  return fromParts(checker, type, mapWith(stream, partTypes(checker, type, view), take), pos, view);
}

/** Puts a value back as its parts. */
function split(stream: Stream, whole: Node): void {
  const parts = partNodes(stream.checker, evaluateOnce(stream.checker, whole, stream.setup), stream.view);
  for (const part of parts.reverse()) stream.pending.push(part);
}

function takeNumeric(stream: Stream, type: Type): Node {
  const { checker, pos } = stream;
  const pieces: Node[] = [];
  const element = scalarType(type.scalar);
  for (let wanted = type.components; wanted > 0; ) {
    const head = stream.pending.pop() ?? zero(checker, element, pos);
    // A lone matrix would give a matrix of another shape its corner, not its components in order.
    const isOtherMatrix = head.type.kind === TypeKind.Matrix && head.type.rows !== type.rows;
    if (isAggregate(head.type) || head.type.components > wanted || isOtherMatrix) {
      split(stream, head);
    } else {
      pieces.push(isNumeric(head.type) ? head : convert(checker, head, element));
      wanted -= head.type.components;
    }
  }
  if (pieces.some(isInvalid)) return INVALID;
  if (pieces.length === 1) return convertNumeric(pieces[0], type);
  const first = pieces[0].type.scalar;
  const convertsAtOnce = !isLiteral(first) && pieces.every((piece) => piece.type.scalar === first);
  const scalar = convertsAtOnce ? first : type.scalar;
  return convertNumeric(fold(construct(withScalar(type, scalar), convertEach(pieces, scalar), pos)), type);
}
