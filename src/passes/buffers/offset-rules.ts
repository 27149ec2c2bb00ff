// Vulkan's rules for the offsets and strides in a buffer.
import { bitsOf } from "../../base/scalar.js";
import { Op } from "../../grammar/enums.generated.js";
import type { IrType, Member } from "../../ir/types.js";

export const ROW = 16;
const ADDRESS_SIZE = 8;

/** What the device allows in one buffer. */
export interface OffsetRules {
  /**
   * - `strict`: plain Vulkan 1.0, where a vector is aligned to its size.
   * - `relaxed`: a vector need only stay inside 16 bytes.
   * - `scalar`: everything is aligned as its components are.
   */
  readonly layout: "strict" | "relaxed" | "scalar";
  /** In a uniform buffer, arrays, matrices and structs start on 16 bytes. */
  readonly isUniform: boolean;
  /** The specification keeps members out of the padding that ends a matrix. Its validator and the peers do not. */
  readonly padsMatrices: boolean;
}

/** How the matrices in a member are stored. */
export type MatrixOrder = Pick<Member, "matrixStride" | "rowMajor">;

/** The places within a row at which a value may start, as a bit for each of the 16 bytes. */
export type Starts = number;
export const ROW_START: Starts = 1;

export function startsAfter(starts: Starts, offset: number): Starts {
  const shift = offset % ROW;
  return ((starts << shift) | (starts >>> (ROW - shift))) & 0xffff;
}

/** A `count` of 0 is an unsized array's. */
export function startsOfElements(starts: Starts, stride: number, count: number): Starts {
  let all = starts;
  for (let i = 1; i < Math.min(count || ROW, ROW); i++) all |= startsAfter(starts, i * stride);
  return all;
}

/** A type of inline SPIR-V is where its declaration puts it, so it counts as a byte, which fits anywhere. */
export const componentSize = (type: IrType): number =>
  type.op === Op.TypePointer ? ADDRESS_SIZE : type.template ? 1 : bitsOf(type.scalar) >> 3;

export const isArray = ({ op }: IrType): boolean => op === Op.TypeArray || op === Op.TypeRuntimeArray;

export function hasLegalOffsets(block: IrType, rules: OffsetRules): boolean {
  return isLegalStruct(block, ROW_START, rules);
}

function isLegalStruct(struct: IrType, starts: Starts, rules: OffsetRules): boolean {
  const members = inOrder(struct.members);
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const { type, offset = 0 } = member;
    const next = i + 1 < members.length ? (members[i + 1].offset ?? 0) : Number.POSITIVE_INFINITY;
    if (!fitsBetween(type, member, offset, next, rules)) return false;
    if (!isLegalInside(type, member, startsAfter(starts, offset), rules)) return false;
  }
  return true;
}

/** Whether a member may start at `offset` when the one after it starts at `next`. */
export function fitsBetween(
  type: IrType,
  order: MatrixOrder,
  offset: number,
  next: number,
  rules: OffsetRules,
): boolean {
  const end = offset + sizeOf(type, order);
  if (type.op === Op.TypeVector && rules.layout !== "strict") return end <= next;
  const alignment = alignmentOf(type, order, rules);
  const isPadded = type.op === Op.TypeMatrix ? rules.padsMatrices : type.op === Op.TypeStruct || isArray(type);
  const free = isPadded && rules.layout !== "scalar" ? Math.ceil(end / alignment) * alignment : end;
  return offset % alignment === 0 && free <= next;
}

export function isLegalInside(type: IrType, order: MatrixOrder, starts: Starts, rules: OffsetRules): boolean {
  if (type.op === Op.TypeStruct) return isLegalStruct(type, starts, rules);
  if (type.op === Op.TypeVector) return rules.layout !== "relaxed" || !straddles(sizeOf(type, order), starts);
  if (type.op === Op.TypeMatrix) return order.matrixStride % alignmentOf(type, order, rules) === 0;
  if (!isArray(type)) return true;
  const { element, stride, count } = type;
  if (stride % alignmentOf(type, order, rules) !== 0 || sizeOf(element, order) > stride) return false;
  return isLegalInside(element, order, startsOfElements(starts, stride, count), rules);
}

/** Whether a vector of `size` bytes can cross into another row without starting one. */
const straddles = (size: number, starts: Starts): boolean => starts >>> Math.max(ROW - size + 1, 1) !== 0;

const byOffset = (a: Member, b: Member): number => (a.offset ?? 0) - (b.offset ?? 0);

export function inOrder(members: readonly Member[]): readonly Member[] {
  for (let i = 1; i < members.length; i++)
    if (byOffset(members[i - 1], members[i]) > 0) return members.toSorted(byOffset);
  return members;
}

function sizeOf(type: IrType, order: MatrixOrder): number {
  switch (type.op) {
    case Op.TypeStruct:
      return structSize(type);
    case Op.TypeArray:
      return (type.count - 1) * type.stride + sizeOf(type.element, order);
    case Op.TypeRuntimeArray:
      return 0;
    case Op.TypeMatrix:
      if (!order.rowMajor) return type.count * order.matrixStride;
      return (type.element.count - 1) * order.matrixStride + type.count * componentSize(type);
    default:
      return type.count * componentSize(type);
  }
}

export function structSize({ members }: IrType): number {
  const last = inOrder(members).at(-1);
  return last ? (last.offset ?? 0) + sizeOf(last.type, last) : 0;
}

export function alignmentOf(type: IrType, order: MatrixOrder, rules: OffsetRules): number {
  const least = rules.isUniform && rules.layout !== "scalar" ? ROW : 1;
  switch (type.op) {
    case Op.TypeStruct:
      return type.members.reduce((most, each) => Math.max(most, alignmentOf(each.type, each, rules)), least);
    case Op.TypeArray:
    case Op.TypeRuntimeArray:
      return Math.max(alignmentOf(type.element, order, rules), least);
    case Op.TypeMatrix:
      return Math.max(vectorAlignment(type, order.rowMajor ? type.count : type.element.count, rules), least);
    default:
      return vectorAlignment(type, type.count, rules);
  }
}

function vectorAlignment(type: IrType, lanes: number, { layout }: OffsetRules): number {
  return componentSize(type) * (layout === "scalar" ? 1 : lanes === 3 ? 4 : lanes);
}
