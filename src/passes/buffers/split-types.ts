// Finds a type that Vulkan accepts for a block whose own offsets it does not, with every byte where it was. A vector or
// matrix that is aligned too loosely becomes an array. What shares its last row with the next member is spread over
// several members:
//
//     float3 normal;               float normal[3];
//     float w[4]; float bias;      float w[3]; float w_3; float bias;
import { Op } from "../../grammar/enums.generated.js";
import type { Decorated } from "../../ir/instruction.js";
import type { IrType, Member, Types } from "../../ir/types.js";
import {
  alignmentOf,
  componentSize,
  fitsBetween,
  inOrder,
  isArray,
  isLegalInside,
  type MatrixOrder,
  type OffsetRules,
  ROW_START,
  type Starts,
  startsAfter,
  startsOfElements,
} from "./offset-rules.js";

/** How a value is stored. */
export type Split =
  /** In its own type. */
  | { readonly kind: "whole" }
  /** In an array, with an element for each of its elements, columns or lanes. */
  | { readonly kind: "array"; readonly element: Split }
  /** As the transposed matrix. */
  | { readonly kind: "transposed"; readonly matrix: Split }
  /** In a member of the struct that has been reached so far. */
  | { readonly kind: "member"; readonly index: number; readonly value: Split }
  /** Each of its members, columns or lanes in its own way. */
  | { readonly kind: "parts"; readonly parts: readonly Split[] }
  /** The last element apart from the others, which are an array. */
  | { readonly kind: "peeled"; readonly others: Split; readonly last: Split; readonly lastIndex: number };

/** A value that is stored as one value of another type. */
export interface Stored {
  readonly type: IrType;
  readonly split: Split;
}

/** What is known of where a value starts. */
interface Site {
  /** The most alignment that its type may ask for. */
  readonly alignment: number;
  readonly starts: Starts;
}

/** A struct that is being put together. */
interface Holder extends Site {
  readonly members: Member[];
}

const WHOLE: Split = { kind: "whole" };
const NO_MATRIX: MatrixOrder = { matrixStride: 0, rowMajor: false };
/** That of a vector of four doubles. */
const MAX_ALIGNMENT = 32;
const LANES = "xyzw";

const lowestBit = (value: number): number => value & -value;

export class TypeSplitter {
  /** A struct that is used many times is split once for each kind of site. */
  private readonly structs = new Map<string, Stored | undefined>();

  constructor(
    private readonly types: Types,
    private readonly rules: OffsetRules,
  ) {}

  /** Undefined if no splitting can express the offsets. */
  block(block: IrType): Stored | undefined {
    return this.struct(block, { alignment: MAX_ALIGNMENT, starts: ROW_START });
  }

  private value(type: IrType, order: MatrixOrder, site: Site): Stored | undefined {
    const suits = (each: IrType): boolean =>
      alignmentOf(each, order, this.rules) <= site.alignment && isLegalInside(each, order, site.starts, this.rules);
    if (suits(type)) return { type, split: WHOLE };
    const stored = this.changed(type, order, site);
    return stored && suits(stored.type) ? stored : undefined;
  }

  private changed(type: IrType, order: MatrixOrder, site: Site): Stored | undefined {
    if (type.op === Op.TypeStruct) return this.struct(type, site);
    if (isArray(type)) return this.array(type, type.stride, order, site);
    if (type.op === Op.TypeVector) return this.array(type, componentSize(type), order, site);
    if (type.op !== Op.TypeMatrix) return undefined;
    const stored = this.array(this.inMemoryOrder(type, order), order.matrixStride, order, site);
    return stored && { type: stored.type, split: transposedIf(order.rowMajor, stored.split) };
  }

  private inMemoryOrder(matrix: IrType, { rowMajor }: MatrixOrder): IrType {
    const { types } = this;
    return rowMajor ? types.matrix(types.vector(matrix.element.element, matrix.count), matrix.element.count) : matrix;
  }

  private array(type: IrType, stride: number, order: MatrixOrder, site: Site): Stored | undefined {
    const { types } = this;
    const element = this.value(type.element, order, {
      alignment: lowestBit(site.alignment | stride),
      starts: startsOfElements(site.starts, stride, type.count),
    });
    if (!element) return undefined;
    return {
      type: types.arrayLike(type, element.type, stride),
      split: { kind: "array", element: element.split },
    };
  }

  private struct(type: IrType, { alignment, starts }: Site): Stored | undefined {
    const key = `${type.id} ${alignment} ${starts}`;
    if (!this.structs.has(key)) {
      const members: Member[] = [];
      const split = this.addMembers({ alignment, starts, members }, type.members, Number.POSITIVE_INFINITY);
      this.structs.set(key, split && { type: this.types.struct(type.name, members, type.decorations), split });
    }
    return this.structs.get(key);
  }

  /** `end` is the offset of whatever follows them all. */
  private addMembers(holder: Holder, members: readonly Member[], end: number): Split | undefined {
    const sorted = inOrder(members);
    const nextOffsets = new Map(sorted.map((member, i) => [member, sorted.at(i + 1)?.offset ?? end]));
    const parts = members.map((member) => this.addMember(holder, member, nextOffsets.get(member) ?? end));
    return parts.every((part) => part !== undefined) ? { kind: "parts", parts } : undefined;
  }

  private addMember(holder: Holder, member: Member, next: number): Split | undefined {
    const { offset = 0 } = member;
    const starts = startsAfter(holder.starts, offset);
    // The less alignment a type has, the less padding it claims after itself.
    for (let alignment = holder.alignment; alignment > 1; alignment /= 2) {
      const stored = this.value(member.type, member, { alignment, starts });
      if (!stored || !fitsBetween(stored.type, member, offset, next, this.rules)) continue;
      holder.members.push({ ...member, type: stored.type, ...(holdsMatrix(stored.type) ? undefined : NO_MATRIX) });
      return { kind: "member", index: holder.members.length - 1, value: stored.split };
    }
    return this.spread(holder, member, next);
  }

  private spread(holder: Holder, member: Member, next: number): Split | undefined {
    const { type } = member;
    const addParts = (whole: IrType, suffix: (i: number) => string | number, stride: number): Split | undefined => {
      const parts = Array.from({ length: whole.count }, (_, i) => partOf(member, suffix(i), whole.element, i * stride));
      return this.addMembers(holder, parts, next);
    };
    switch (type.op) {
      case Op.TypeVector:
        return addParts(type, (i) => LANES[i], componentSize(type));
      case Op.TypeMatrix: {
        const split = addParts(this.inMemoryOrder(type, member), (i) => i, member.matrixStride);
        return split && transposedIf(member.rowMajor, split);
      }
      case Op.TypeArray:
        return type.count === 1 ? addParts(type, (i) => i, type.stride) : this.peel(holder, member, next);
      case Op.TypeStruct: {
        const inner = type.members.map((each) => ({
          ...partOf(
            { ...member, matrixStride: each.matrixStride, rowMajor: each.rowMajor },
            each.name,
            each.type,
            each.offset ?? 0,
          ),
          decorations: merged(each.decorations, member.decorations),
        }));
        return this.addMembers(holder, inner, next);
      }
      default:
        return undefined;
    }
  }

  /** Peeling helps only an array whose fault is at its end. */
  private peel(holder: Holder, member: Member, next: number): Split | undefined {
    const { type, offset = 0 } = member;
    const starts = startsAfter(holder.starts, offset);
    const stored = this.value(type, member, { alignment: lowestBit(holder.alignment | offset), starts });
    if (!stored) return undefined;
    const lastIndex = type.count - 1;
    const shorter = { ...member, type: this.types.array(type.element, lastIndex, type.stride) };
    const others = this.addMember(holder, shorter, offset + lastIndex * type.stride);
    const last = this.addMember(holder, partOf(member, lastIndex, type.element, lastIndex * type.stride), next);
    return others && last && { kind: "peeled", others, last, lastIndex };
  }
}

function partOf(whole: Member, suffix: string | number, type: IrType, distance: number): Member {
  return { ...whole, name: `${whole.name}_${suffix}`, type, offset: (whole.offset ?? 0) + distance };
}

const transposedIf = (isTransposed: boolean, matrix: Split): Split =>
  isTransposed ? { kind: "transposed", matrix } : matrix;

const holdsMatrix = (type: IrType): boolean => (isArray(type) ? holdsMatrix(type.element) : type.op === Op.TypeMatrix);

function merged(own: readonly Decorated[], inherited: readonly Decorated[]): Decorated[] {
  return [...own, ...inherited.filter(({ decoration }) => !own.some((each) => each.decoration === decoration))];
}
