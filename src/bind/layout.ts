// Where each part of a value lies in a buffer.
import type { Diagnostics } from "../base/diagnostics.js";
import { uncountableLength } from "../base/limits.js";
import { NONE } from "../base/lists.js";
import { remember } from "../base/maps.js";
import { Modifier } from "../base/modifier.js";
import { bitsOf, isFloat } from "../base/scalar.js";
import type { Session } from "../base/session.js";
import { type Attribute, findAttribute, Storage, type Variable } from "../tree/declarations.js";
import { Family } from "../tree/objects.js";
import { type Field, innermost, type Type, TypeKind } from "../tree/types.js";
import * as messages from "./messages.js";
import { BLOCK_RULES, BufferKind, Rule, rulesFor, TIGHT } from "./packing.js";
import { givenAlignment, packingQualifier, rulesOfQualifier, spellQualifier } from "./qualifiers.js";

/** The kind of type that a target needs to hold a value at its offsets. */
export const enum LayoutForm {
  /** A scalar, vector or buffer pointer, or a 1xN or Nx1 matrix whose `lanes` components are side by side. */
  Plain,
  /** A float matrix of at least 2x2, with `matrixStride` and `rowMajor`. */
  Matrix,
  /**
   * Any other matrix: an array of `count` vectors (or scalars) of `lanes` components, `stride` apart. They are its
   * rows if `rowMajor`, else its columns.
   */
  Vectors,
  /** `count` times `element`, `stride` apart. */
  Array,
  Struct,
}

const ROW = 16;
const ADDRESS_SIZE = 8;
const MOST_BYTES = 2 ** 32 - 1;

const BLOCK_KINDS: Partial<Record<Storage, BufferKind>> = {
  [Storage.ConstantBlock]: BufferKind.Uniform,
  [Storage.GlobalBlock]: BufferKind.Globals,
  [Storage.TextureBlock]: BufferKind.Texture,
  [Storage.PushConstant]: BufferKind.PushConstant,
  [Storage.ShaderRecord]: BufferKind.Storage,
};

/** Layouts are interned: one type under one set of rules has one. */
export class Layout {
  alignment = 1;
  /** With the padding at its end. An unsized array counts as empty. */
  size = 0;
  /** Without that padding. */
  end = 0;
  lanes = 1;
  count = 1;
  stride = 0;
  /** Of a Matrix, or an array of them; else 0. */
  matrixStride = 0;
  /** HLSL's `row_major`, which is SPIR-V's ColMajor. Of a matrix, or an array of them. */
  rowMajor = false;
  /** An array's element; else the layout itself. */
  element: Layout = this;
  /** One for each of a struct's fields. */
  members: readonly Layout[] = NONE;
  offsets: readonly number[] = NONE;

  constructor(
    readonly form: LayoutForm,
    readonly type: Type,
  ) {}
}

export class Layouts {
  private readonly known = new Map<number, Map<Type, Layout>>();
  /** Of the blocks that have layout qualifiers. */
  private readonly qualified = new Map<Variable, Layout>();
  private readonly diagnostics: Diagnostics;

  constructor(private readonly session: Session) {
    this.diagnostics = session.diagnostics;
  }

  /** `rowMajor` concerns a matrix or an array of them. A struct's fields have their own order. */
  of(type: Type, kind: BufferKind, rowMajor = false): Layout {
    return this.under(type, rulesFor(this.session.settings.dialect.layout.packing, kind), rowMajor);
  }

  /** With no gaps, and matrices row by row. */
  tight(type: Type): Layout {
    return this.under(type, TIGHT, true);
  }

  /** The struct in a block, push constant, shader record, buffer or array of buffers. Undefined for other variables. */
  ofBlock(variable: Variable): Layout | undefined {
    const type = innermost(variable.type);
    const { attributes } = variable.traits;
    const kind = BLOCK_KINDS[variable.storage];
    if (variable.storage === Storage.Resource) return this.ofBuffer(type);
    if (kind === undefined) return undefined;
    const block = type.object?.block ?? type;
    if (!packingQualifier(attributes) && !findAttribute(attributes, "vk::align")) return this.of(block, kind);
    return this.qualified.get(variable) ?? remember(this.qualified, variable, this.qualify(block, kind, attributes));
  }

  /** A buffer object may be passed around, so its type alone decides its layout. A qualifier can only agree with that. */
  checkQualifiers({ storage, type, traits: { attributes } }: Variable): void {
    const qualifier = packingQualifier(attributes) ?? findAttribute(attributes, "vk::align");
    const layout = qualifier && storage === Storage.Resource ? this.ofBuffer(innermost(type)) : undefined;
    if (!qualifier || !layout) return;
    const kind = innermost(type).object?.family === Family.ConstantBuffer ? BufferKind.Uniform : BufferKind.Storage;
    if (!haveSameOffsets(layout, this.qualify(layout.type, kind, attributes))) this.refuse(qualifier);
  }

  private refuse(qualifier: Attribute): void {
    this.diagnostics.report(messages.misplacedQualifier, qualifier.pos, spellQualifier(qualifier));
  }

  private qualify(block: Type, kind: BufferKind, attributes: readonly Attribute[]): Layout {
    const qualifier = packingQualifier(attributes);
    const rules = qualifier
      ? rulesOfQualifier(qualifier)
      : rulesFor(this.session.settings.dialect.layout.packing, kind);
    // The one place where glslang reads the alignment is a block of push constants.
    const alignRules = kind === BufferKind.PushConstant ? Rule.None : rules;
    return this.struct(block, rules, givenAlignment(attributes, alignRules, this.diagnostics));
  }

  /** The struct that an object refers to. Undefined if it is not a buffer. */
  ofBuffer(type: Type): Layout | undefined {
    const info = type.object;
    if (!info?.block) return undefined;
    if (info.family === Family.ConstantBuffer) return this.of(info.block, BufferKind.Uniform);
    return this.of(info.block, info.family === Family.TextureBuffer ? BufferKind.Texture : BufferKind.Storage);
  }

  private under(type: Type, rules: Rule, rowMajor: boolean): Layout {
    const byRows = rowMajor && innermost(type).kind === TypeKind.Matrix;
    const key = rules * 2 + (byRows ? 1 : 0);
    let layouts = this.known.get(key);
    if (!layouts) {
      layouts = new Map();
      this.known.set(key, layouts);
    }
    let layout = layouts.get(type);
    if (!layout) {
      layout = this.create(type, rules, byRows);
      layouts.set(type, layout);
    }
    return layout;
  }

  private create(type: Type, rules: Rule, rowMajor: boolean): Layout {
    if (type.hasSpecializedLength) this.checkSpecializedLength(type);
    switch (type.kind) {
      case TypeKind.Struct:
        return this.struct(type, rules);
      case TypeKind.Array:
        return arrayLayout(type, this.under(type.element, rules & ~BLOCK_RULES, rowMajor), rules);
      case TypeKind.Matrix:
        return matrixLayout(type, rules, rowMajor);
      case TypeKind.Scalar:
      case TypeKind.Vector:
        return vectorLayout(type, type.columns, rules);
      default:
        return objectLayout(type);
    }
  }

  /** `leastAlignment` holds for the members that give none of their own. */
  /** Offsets and strides are fixed, so nothing may follow an array whose length is not. */
  private checkSpecializedLength({ element, fields, kind }: Type): void {
    const early = fields.slice(0, -1).find((field) => field.type.hasSpecializedLength);
    if (early) this.diagnostics.report(uncountableLength, early.pos, early.type.name);
    else if (kind === TypeKind.Array && element.hasSpecializedLength) {
      this.diagnostics.report(
        uncountableLength,
        element.fields.at(-1)?.pos ?? element.specialized?.expression.pos ?? this.diagnostics.current,
        element.name,
      );
    }
  }

  private struct(type: Type, rules: Rule, leastAlignment = 1): Layout {
    const fields = type.fields;
    const layout = new Layout(LayoutForm.Struct, type);
    const members: Layout[] = [];
    const alignments: number[] = [];
    let hasOffsets = false;
    let strictEnd = 0;
    layout.alignment = rules & Rule.Rows ? ROW : 1;
    for (const field of fields) {
      const member = this.under(field.type, rules & ~BLOCK_RULES, (field.traits.modifiers & Modifier.RowMajor) !== 0);
      members.push(member);
      const { attributes } = field.traits;
      const qualifier = packingQualifier(attributes);
      if (qualifier) this.refuse(qualifier);
      const given = givenAlignment(attributes, rules, this.diagnostics);
      alignments.push(given > 1 ? given : leastAlignment);
      layout.alignment = Math.max(layout.alignment, member.alignment, given);
      strictEnd = alignUp(strictEnd, member.alignment) + member.size;
      hasOffsets ||= field.traits.offset !== undefined;
    }
    layout.members = members;
    const size = placeMembers(layout, rules, alignments);
    layout.size = alignUp(rules & Rule.StrictSizes ? Math.max(size, strictEnd) : size, layout.alignment);
    if (hasOffsets) this.checkOffsets(layout, rules);
    if (layout.size > MOST_BYTES) this.diagnostics.abort(messages.bufferTooLarge, fields[0].pos, type.name);
    return layout;
  }

  private checkOffsets({ type, members, offsets }: Layout, rules: Rule): void {
    const order = members.map((_, i) => i).filter((i) => members[i].end > 0);
    order.sort((a, b) => offsets[a] - offsets[b]);
    let previous = -1;
    for (const i of order) {
      const field = type.fields[i];
      const alignment = scalarAlignment(members[i]);
      if (offsets[i] % alignment !== 0) {
        this.diagnostics.report(messages.misalignedOffset, field.pos, field.name, offsets[i], alignment);
      } else if (!(rules & Rule.FreeOffsets) && breaksRegisters(field, members[i], offsets[i])) {
        this.diagnostics.report(messages.straddlingOffset, field.pos, field.name, field.type.name);
      } else if (previous >= 0 && offsets[i] < offsets[previous] + members[previous].end) {
        const earlier = type.fields[Math.min(i, previous)];
        const later = type.fields[Math.max(i, previous)];
        this.diagnostics
          .report(messages.overlappingMembers, later.pos, later.name, earlier.name, offsets[i])
          .note(earlier.pos, `'${earlier.name}' is declared here`);
      }
      previous = i;
    }
  }
}

function haveSameOffsets(a: Layout, b: Layout): boolean {
  if (a.form === LayoutForm.Array) return a.stride === b.stride && haveSameOffsets(a.element, b.element);
  if (a.form !== LayoutForm.Struct) return a.end === b.end;
  return a.members.every((member, i) => a.offsets[i] === b.offsets[i] && haveSameOffsets(member, b.members[i]));
}

/** `packoffset` is held to Direct3D's rules. `vk::offset` is not. */
function breaksRegisters({ traits }: Field, { form, size }: Layout, offset: number): boolean {
  if (traits.offset !== offset || offset % ROW === 0 || findAttribute(traits.attributes, "vk::offset")) return false;
  return form !== LayoutForm.Plain || (offset % ROW) + size > ROW;
}

const alignUp = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

const componentSize = (type: Type): number =>
  type.object ? (type.object.spirv?.alignment ?? ADDRESS_SIZE) : bitsOf(type.scalar) >> 3;

function scalarAlignment(layout: Layout): number {
  if (layout.form === LayoutForm.Array) return scalarAlignment(layout.element);
  if (layout.form !== LayoutForm.Struct) return componentSize(layout.type);
  return layout.members.reduce((most, member) => Math.max(most, scalarAlignment(member)), 1);
}

function vectorAlignment(component: number, lanes: number, rules: Rule): number {
  return rules & Rule.ScalarAligned ? component : component * (lanes === 3 ? 4 : lanes);
}

function vectorLayout(type: Type, lanes: number, rules: Rule): Layout {
  const layout = new Layout(LayoutForm.Plain, type);
  const component = componentSize(type);
  layout.lanes = lanes;
  layout.alignment = vectorAlignment(component, lanes, rules);
  layout.size = component * lanes;
  layout.end = layout.size;
  return layout;
}

/** Of the objects, only a buffer pointer and a `vk::SpirvType` take room. */
function objectLayout(type: Type): Layout {
  const isAddress = type.object?.family === Family.BufferPointer;
  if (isAddress) return vectorLayout(type, 1, Rule.None);
  const layout = new Layout(LayoutForm.Plain, type);
  layout.alignment = type.object?.spirv?.alignment ?? 1;
  layout.size = layout.end = type.object?.spirv?.size ?? 0;
  return layout;
}

function matrixLayout(type: Type, rules: Rule, rowMajor: boolean): Layout {
  const count = rowMajor ? type.rows : type.columns;
  const lanes = rowMajor ? type.columns : type.rows;
  const thin = count === 1 || lanes === 1;
  if ((thin && rules & Rule.ThinMatricesAreVectors) || (count === 1 && rules & Rule.FillsPadding)) {
    return vectorLayout(type, type.components, rules);
  }
  const form = count === 1 ? LayoutForm.Plain : thin || !isFloat(type.scalar) ? LayoutForm.Vectors : LayoutForm.Matrix;
  const layout = new Layout(form, type);
  const component = componentSize(type);
  layout.count = count;
  layout.lanes = lanes;
  layout.rowMajor = rowMajor;
  layout.alignment = Math.max(vectorAlignment(component, lanes, rules), rules & Rule.Rows ? ROW : 1);
  layout.stride = alignUp(component * lanes, layout.alignment);
  layout.matrixStride = form === LayoutForm.Matrix ? layout.stride : 0;
  layout.size = count * layout.stride;
  layout.end = (count - 1) * layout.stride + component * lanes;
  return layout;
}

function arrayLayout(type: Type, element: Layout, rules: Rule): Layout {
  const layout = new Layout(LayoutForm.Array, type);
  layout.element = element;
  layout.count = Math.max(type.length, 0);
  layout.lanes = element.lanes;
  layout.matrixStride = element.matrixStride;
  layout.rowMajor = element.rowMajor;
  // No target allows a stride of zero.
  layout.alignment = Math.max(element.alignment, rules & Rule.Rows ? ROW : element.size === 0 ? 4 : 1);
  layout.stride = alignUp(Math.max(element.size, 1), layout.alignment);
  layout.size = layout.count * layout.stride;
  layout.end = layout.count === 0 ? 0 : layout.size - layout.stride + element.end;
  return layout;
}

/** Sets a struct's `offsets` and `end`, and returns the first offset that its members leave free. */
function placeMembers(struct: Layout, rules: Rule, alignments: readonly number[]): number {
  const fields = struct.type.fields;
  const offsets: number[] = [];
  const ownRules = rules & Rule.StrictBlock ? rules & ~(Rule.Relaxed | Rule.FillsLastRow) : rules;
  let next = rules & Rule.OffsetsFirst ? endOfGivenOffsets(struct, ownRules) : 0;
  let size = 0;
  for (let i = 0; i < fields.length; i++) {
    const member = struct.members[i];
    const given = fields[i].traits.offset;
    if (given === undefined) offsets.push(firstFit(member, alignUp(next, alignments[i]), ownRules));
    else offsets.push(alignUp(rules & Rule.RoundsOffsets ? firstFit(member, given, rules) : given, alignments[i]));
    const after = offsets[i] + roomFor(member, ownRules);
    if (given === undefined || !(rules & Rule.OffsetsFirst)) next = after;
    size = Math.max(size, after);
    struct.end = Math.max(struct.end, offsets[i] + member.end);
  }
  struct.offsets = offsets;
  return size;
}

function endOfGivenOffsets(struct: Layout, rules: Rule): number {
  let end = 0;
  for (let i = 0; i < struct.members.length; i++) {
    const given = struct.type.fields[i].traits.offset;
    if (given !== undefined) end = Math.max(end, given + roomFor(struct.members[i], rules));
  }
  return end;
}

/** How far after a member's start the next one may be. */
function roomFor(member: Layout, rules: Rule): number {
  if (rules & Rule.FillsPadding) return member.end;
  const inner = innermost(member.type);
  if (!(rules & Rule.FillsLastRow) || inner.kind === TypeKind.Struct) return member.size;
  return Math.max(member.end, member.size - componentSize(inner) * (4 - member.lanes));
}

function firstFit(member: Layout, from: number, rules: Rule): number {
  if (member.form !== LayoutForm.Plain || !(rules & Rule.Relaxed)) return alignUp(from, member.alignment);
  const component = componentSize(member.type);
  const offset = alignUp(from, component <= 4 ? component : member.alignment);
  return (offset % ROW) + roomFor(member, rules) > ROW ? alignUp(offset, ROW) : offset;
}
