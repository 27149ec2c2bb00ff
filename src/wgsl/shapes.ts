// WGSL types for memory that must keep the offsets and strides of the SPIR-V, or that holds atomics. Padding is given
// with `@size`. A vector or matrix that WGSL would align further is taken apart, and a matrix stored by its other
// dimension is declared as its transpose.

import { roundUp } from "../base/alignment.js";
import { bitsOf, isSigned, Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { isScalar } from "../ir/builder.js";
import type { IrType, Member } from "../ir/types.js";
import { hasRuntimeArray, isAggregateIrType } from "../passes/draft/values.js";
import { isShort } from "./passes/short-integers.js";
import type { AccessTree } from "./passes/usage.js";
import { LANES } from "./text.js";
import { structName } from "./types.js";
import type { TranslationUnit } from "./unit.js";

export const enum Representation {
  /** Of the same type as its value. */
  Plain,
  Atomic,
  /** An array; or a vector or matrix held as one. `names` has the member that holds a padded element, if any. */
  Array,
  /** A vector whose lanes are members of the struct around it, called `names`. */
  Scattered,
  /** Its one part is the transposed matrix. */
  Transposed,
  /** A member that is left out has no shape. */
  Struct,
  /** A block that is declared as its one member. */
  Bare,
}

export interface MemoryShape {
  readonly representation: Representation;
  readonly type: IrType;
  readonly parts: readonly (MemoryShape | undefined)[];
  readonly names: readonly string[];
  readonly size: number;
  readonly align: number;
  /** Declares whatever its WGSL type needs, and gives that. A struct may be given another name than its own. */
  readonly spell: (name?: string) => string;
}

/** Where a part of a buffer lies. */
interface Site {
  readonly reach: AccessTree | undefined;
  /** What its address is a multiple of. */
  readonly align: number;
  /** The member that it is, or is an element of. */
  readonly member: Member | undefined;
  /** The size that it should be padded to, or 0. */
  readonly stride: number;
}

interface Field {
  readonly name: string;
  readonly shape: MemoryShape;
  readonly offset: number;
}

const ROW = 16;
const NOTHING: readonly never[] = [];

/** The largest power of two that divides the value. Of `a | b`, it is the largest that divides both. */
const lowestBit = (value: number): number => value & -value;

export function plainShape(unit: TranslationUnit, type: IrType, size = 0, align = 1): MemoryShape {
  return {
    representation: Representation.Plain,
    type,
    parts: NOTHING,
    names: NOTHING,
    size,
    align,
    spell: () => unit.types.of(type),
  };
}

/** Undefined if WGSL cannot express the layout. Members that are not used give way before that is said. */
export function bufferShape(
  unit: TranslationUnit,
  block: IrType,
  reach: AccessTree,
  isUniform: boolean,
): MemoryShape | undefined {
  const site = { reach, align: ROW, member: undefined, stride: 0 };
  return new Shaper(unit, isUniform, false).shape(block, site) ?? new Shaper(unit, isUniform, true).shape(block, site);
}

/** For group-shared memory, which has no layout to keep. */
export function atomicShape(unit: TranslationUnit, type: IrType, reach: AccessTree | undefined): MemoryShape {
  const plain = plainShape(unit, type);
  if (reach === undefined || !holdsAtomic(reach)) return plain;
  if (isScalar(type)) return atomicScalar(unit, type);
  if (type.op !== Op.TypeStruct) {
    const element = atomicShape(unit, type.element, reach.parts.get(0));
    return {
      ...plain,
      representation: Representation.Array,
      parts: [element],
      spell: () => unit.types.array(element.spell(), type.count),
    };
  }
  const names = unit.types.memberNames(type);
  const parts = type.members.map((member, i) => atomicShape(unit, member.type, reach.parts.get(i)));
  const spell = (): string =>
    unit.types.struct(
      structName(type),
      parts.map((part, i) => `${names[i]}: ${part.spell()}`),
    );
  return { ...plain, representation: Representation.Struct, parts, names, spell };
}

function holdsAtomic(reach: AccessTree): boolean {
  return reach.atomic || [...reach.parts.values()].some(holdsAtomic);
}

/** WGSL's atomics are integers, so a float is held as its bits. */
export const atomicScalarOf = (type: IrType): Scalar => (isSigned(type.scalar) ? Scalar.Int : Scalar.Uint);

function atomicScalar(unit: TranslationUnit, type: IrType): MemoryShape {
  const spell = (): string => `atomic<${unit.types.lanes(atomicScalarOf(type), 1)}>`;
  return { ...plainShape(unit, type, 4, 4), representation: Representation.Atomic, spell };
}

/** Whether every WebGPU device has the type, so that declaring it costs nothing. */
function isBaseline(type: IrType): boolean {
  if (type.op === Op.TypeStruct) return true;
  return isAggregateIrType(type) ? isBaseline(type.element) : type.op !== Op.TypePointer && bitsOf(type.scalar) === 32;
}

class Shaper {
  constructor(
    private readonly unit: TranslationUnit,
    private readonly isUniform: boolean,
    private readonly usedOnly: boolean,
  ) {}

  shape(type: IrType, site: Site): MemoryShape | undefined {
    if (isAggregateIrType(type) && this.isUniform && site.align < ROW) return undefined;
    if (type.op === Op.TypeStruct) return this.struct(type, site);
    if (isAggregateIrType(type)) return this.array(type, type.stride, site);
    if (type.op === Op.TypeMatrix) return this.matrix(type, site);
    if (isShort(type)) return undefined;
    if (site.reach?.atomic) return atomicScalar(this.unit, type);
    const lane = bitsOf(type.scalar) / 8;
    const plain = plainShape(this.unit, type, lane * type.count, lane * (type.count === 3 ? 4 : type.count));
    if (plain.align <= site.align && !site.reach?.parts.get(0)?.atomic) return plain;
    if (isScalar(type)) return undefined;
    return this.isUniform
      ? { ...plain, representation: Representation.Scattered, align: lane }
      : this.array(type, lane, site);
  }

  private matrix(type: IrType, site: Site): MemoryShape | undefined {
    const { types } = this.unit.module;
    const stride = site.member?.matrixStride ?? 0;
    const transposed = site.member?.rowMajor ?? false;
    const stored = transposed ? types.matrix(types.vector(type.element.element, type.count), type.element.count) : type;
    const bare = { ...site, reach: undefined };
    const vector = this.shape(stored.element, bare);
    const isNatural = vector?.representation === Representation.Plain && vector.align === stride;
    const shape = isNatural
      ? plainShape(this.unit, stored, stored.count * stride, stride)
      : this.array(stored, stride, bare);
    return shape && transposed ? { ...shape, representation: Representation.Transposed, type, parts: [shape] } : shape;
  }

  private array(type: IrType, stride: number, site: Site): MemoryShape | undefined {
    const { types } = this.unit;
    const align = lowestBit(site.align | stride);
    if (stride === 0 || (this.isUniform && (align < ROW || type.count === 0))) return undefined;
    const element = this.shape(type.element, { ...site, reach: site.reach?.parts.get(0), align, stride });
    if (element === undefined || element.size > stride || hasRuntimeArray(type.element)) return undefined;
    const isPadded = roundUp(element.size, element.align) !== stride;
    const spell = (): string => {
      const inner = element.spell();
      const padded = isPadded ? types.struct(`Padded_${inner}`, [`@size(${stride}) value: ${inner}`]) : inner;
      if (type.count === 0) return `array<${padded}>`;
      return this.isUniform ? types.array(padded, type.count) : `array<${padded}, ${type.count}>`;
    };
    const names = isPadded ? ["value"] : NOTHING;
    const size = Math.max(type.count, 1) * stride;
    return { representation: Representation.Array, type, parts: [element], names, size, align: element.align, spell };
  }

  private struct(type: IrType, site: Site): MemoryShape | undefined {
    const names = this.unit.types.memberNames(type);
    const unused = (name: string): string => (names.includes(name) ? unused(`${name}_`) : name);
    const parts: (MemoryShape | undefined)[] = [];
    const fields: Field[] = [];
    for (let i = 0; i < type.count; i++) {
      const member = type.members[i];
      const reach = site.reach?.parts.get(i);
      const offset = member.offset ?? 0;
      if (reach === undefined && (this.usedOnly || !isBaseline(member.type))) continue;
      if (member.type.op === Op.TypeStruct && member.type.count === 0) continue;
      const shape = this.shape(member.type, { reach, align: lowestBit(site.align | offset), member, stride: 0 });
      if (shape === undefined) return undefined;
      parts[i] = shape;
      if (shape.representation === Representation.Scattered) {
        const lanes = Array.from(LANES.slice(0, member.type.count), (lane) => unused(`${names[i]}_${lane}`));
        const lane = plainShape(this.unit, member.type.element, shape.align, shape.align);
        fields.push(...lanes.map((name, at) => ({ name, shape: lane, offset: offset + at * lane.size })));
        parts[i] = { ...shape, names: lanes };
      } else fields.push({ name: names[i], shape, offset });
    }
    fields.sort((a, b) => a.offset - b.offset);
    const gap = Math.min(fields[0]?.offset ?? 4, 4);
    if (gap > 0) {
      const filler = this.unit.module.types.scalar(gap < 4 ? Scalar.Float16 : Scalar.Uint);
      fields.unshift({ name: unused("padding"), shape: plainShape(this.unit, filler, gap, gap), offset: 0 });
    }
    return this.join(type, fields, parts, names, site.stride);
  }

  /** Pads each field up to the next, and the last up to `stride`. */
  private join(
    type: IrType,
    fields: Field[],
    parts: MemoryShape["parts"],
    names: readonly string[],
    stride: number,
  ): MemoryShape | undefined {
    const align = fields.reduce((most, field) => Math.max(most, field.shape.align), 1);
    const sizes: string[] = [];
    let end = 0;
    for (let i = 0; i < fields.length; i++) {
      const { shape, offset } = fields[i];
      const next = fields.at(i + 1);
      const natural = roundUp(offset + shape.size, next?.shape.align ?? align);
      end = next?.offset ?? (stride || natural);
      const needed =
        this.isUniform && shape.representation === Representation.Struct && next
          ? roundUp(shape.size, ROW)
          : shape.size;
      if (offset + needed > end) return undefined;
      sizes.push(natural === end ? "" : `@size(${end - offset}) `);
    }
    const spell = (name = structName(type)): string =>
      this.unit.types.struct(
        name,
        fields.map((field, i) => `${sizes[i]}${field.name}: ${field.shape.spell()}`),
      );
    return { representation: Representation.Struct, type, parts, names, size: end, align, spell };
  }
}
