// Vulkan's rules for offsets and strides, with the relaxed or the scalar block layout, as its validator applies them.
import { bitsOf } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { blockOf, isUniformBuffer } from "../ir/buffers.js";
import type { IrType, Member } from "../ir/types.js";

const ROW = 16;
const ADDRESS_SIZE = 8;

const enum Alignment {
  Scalar,
  Base,
  /** Of a uniform buffer: arrays, matrices and structs start on 16 bytes. */
  Extended,
}

/** `pointer` is the type of a buffer or push constant variable. */
export function hasLegalOffsets(pointer: IrType, scalarBlocks: boolean): boolean {
  const rule = scalarBlocks ? Alignment.Scalar : isUniformBuffer(pointer) ? Alignment.Extended : Alignment.Base;
  return isLegalStruct(blockOf(pointer), rule);
}

export const componentSize = (type: IrType): number =>
  type.op === Op.TypePointer ? ADDRESS_SIZE : bitsOf(type.scalar) >> 3;

function isLegalStruct(struct: IrType, rule: Alignment): boolean {
  let free = 0;
  const members = inOrder(struct.members);
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const { type, offset = 0 } = member;
    const size = sizeOf(type, member);
    const alignment = type.op === Op.TypeVector ? 1 : alignmentOf(type, member, rule);
    if (offset < free) return false;
    if (type.op !== Op.TypeVector) {
      if (offset % alignment !== 0 || !isLegalInside(type, member, alignment, rule)) return false;
    } else if (rule !== Alignment.Scalar && offset % ROW !== 0 && (offset % ROW) + size > ROW) return false;
    free = offset + size;
    if (rule !== Alignment.Scalar && (type.op === Op.TypeArray || type.op === Op.TypeStruct)) {
      free = Math.ceil(free / alignment) * alignment;
    }
  }
  return true;
}

function isLegalInside(type: IrType, member: Member, alignment: number, rule: Alignment): boolean {
  if (type.op === Op.TypeStruct) return isLegalStruct(type, rule);
  if (type.op === Op.TypeMatrix) return member.matrixStride % alignment === 0;
  if (type.op !== Op.TypeArray && type.op !== Op.TypeRuntimeArray) return true;
  if (type.stride % alignment !== 0 || sizeOf(type.element, member) > type.stride) return false;
  return isLegalInside(type.element, member, alignmentOf(type.element, member, rule), rule);
}

const byOffset = (a: Member, b: Member): number => (a.offset ?? 0) - (b.offset ?? 0);

function inOrder(members: readonly Member[]): readonly Member[] {
  for (let i = 1; i < members.length; i++)
    if (byOffset(members[i - 1], members[i]) > 0) return members.toSorted(byOffset);
  return members;
}

/** `member` holds the type, and says how a matrix in it is laid out. */
function sizeOf(type: IrType, member: Member): number {
  switch (type.op) {
    case Op.TypeStruct:
      return structSize(type);
    case Op.TypeArray:
      return (type.count - 1) * type.stride + sizeOf(type.element, member);
    case Op.TypeRuntimeArray:
      return 0;
    case Op.TypeMatrix:
      if (!member.rowMajor) return type.count * member.matrixStride;
      return (type.element.count - 1) * member.matrixStride + type.count * componentSize(type);
    default:
      return type.count * componentSize(type);
  }
}

export function structSize({ members }: IrType): number {
  const last = inOrder(members).at(-1);
  return last ? (last.offset ?? 0) + sizeOf(last.type, last) : 0;
}

function alignmentOf(type: IrType, member: Member, rule: Alignment): number {
  const least = rule === Alignment.Extended ? ROW : 1;
  switch (type.op) {
    case Op.TypeStruct:
      return type.members.reduce((most, each) => Math.max(most, alignmentOf(each.type, each, rule)), least);
    case Op.TypeArray:
    case Op.TypeRuntimeArray:
      return Math.max(alignmentOf(type.element, member, rule), least);
    case Op.TypeMatrix:
      return Math.max(vectorAlignment(type, member.rowMajor ? type.count : type.element.count, rule), least);
    default:
      return vectorAlignment(type, type.count, rule);
  }
}

function vectorAlignment(type: IrType, lanes: number, rule: Alignment): number {
  return componentSize(type) * (rule === Alignment.Scalar ? 1 : lanes === 3 ? 4 : lanes);
}
