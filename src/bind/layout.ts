// Where each part of a value lies in a buffer.

import { REGISTER_BYTES, roundUp } from "../base/alignment.js";
import { NONE } from "../base/lists.js";
import { bitsOf, isFloat } from "../base/scalar.js";
import { ADDRESS_BYTES } from "../tree/measure.js";
import { Family } from "../tree/objects.js";
import { innermost, type Type, TypeKind } from "../tree/types.js";
import { PackingRule } from "./packing.js";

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

const componentSize = (type: Type): number =>
  type.object ? (type.object.spirv?.alignment ?? ADDRESS_BYTES) : bitsOf(type.scalar) / 8;

export function scalarAlignment(layout: Layout): number {
  if (layout.form === LayoutForm.Array) return scalarAlignment(layout.element);
  if (layout.form !== LayoutForm.Struct) return componentSize(layout.type);
  return layout.members.reduce((most, member) => Math.max(most, scalarAlignment(member)), 1);
}

function vectorAlignment(component: number, lanes: number, rules: PackingRule): number {
  return rules & PackingRule.ScalarAligned ? component : component * (lanes === 3 ? 4 : lanes);
}

export function vectorLayout(type: Type, lanes: number, rules: PackingRule): Layout {
  const layout = new Layout(LayoutForm.Plain, type);
  const component = componentSize(type);
  layout.lanes = lanes;
  layout.alignment = vectorAlignment(component, lanes, rules);
  layout.size = component * lanes;
  layout.end = layout.size;
  return layout;
}

/** Of the objects, only a buffer pointer and a `vk::SpirvType` take room. */
export function objectLayout(type: Type): Layout {
  const isAddress = type.object?.family === Family.BufferPointer;
  if (isAddress) return vectorLayout(type, 1, PackingRule.None);
  const layout = new Layout(LayoutForm.Plain, type);
  layout.alignment = type.object?.spirv?.alignment ?? 1;
  layout.size = layout.end = type.object?.spirv?.size ?? 0;
  return layout;
}

export function matrixLayout(type: Type, rules: PackingRule, rowMajor: boolean): Layout {
  const layout = matrixOrVectorLayout(type, rules, rowMajor);
  if (rules & PackingRule.WideLastRows && componentSize(type) === 2) {
    layout.end += 2 * layout.lanes;
    layout.size = Math.max(layout.size, layout.end);
  }
  return layout;
}

function matrixOrVectorLayout(type: Type, rules: PackingRule, rowMajor: boolean): Layout {
  const count = rowMajor ? type.rows : type.columns;
  const lanes = rowMajor ? type.columns : type.rows;
  const thin = count === 1 || lanes === 1;
  if ((thin && rules & PackingRule.ThinMatricesAreVectors) || (count === 1 && rules & PackingRule.FillsPadding)) {
    return vectorLayout(type, type.components, rules);
  }
  const form = count === 1 ? LayoutForm.Plain : thin || !isFloat(type.scalar) ? LayoutForm.Vectors : LayoutForm.Matrix;
  const layout = new Layout(form, type);
  const component = componentSize(type);
  layout.count = count;
  layout.lanes = lanes;
  layout.rowMajor = rowMajor;
  layout.alignment = Math.max(vectorAlignment(component, lanes, rules), rules & PackingRule.Rows ? REGISTER_BYTES : 1);
  layout.stride = roundUp(component * lanes, layout.alignment);
  layout.matrixStride = form === LayoutForm.Matrix ? layout.stride : 0;
  layout.size = count * layout.stride;
  layout.end = (count - 1) * layout.stride + component * lanes;
  return layout;
}

export function arrayLayout(type: Type, element: Layout, rules: PackingRule): Layout {
  const layout = new Layout(LayoutForm.Array, type);
  layout.element = element;
  layout.count = Math.max(type.length, 0);
  layout.lanes = element.lanes;
  layout.matrixStride = element.matrixStride;
  layout.rowMajor = element.rowMajor;
  // No target allows a stride of zero.
  layout.alignment = Math.max(
    element.alignment,
    rules & PackingRule.Rows ? REGISTER_BYTES : element.size === 0 ? 4 : 1,
  );
  layout.stride = roundUp(Math.max(element.size, 1), layout.alignment);
  layout.size = layout.count * layout.stride;
  layout.end = layout.count === 0 ? 0 : layout.size - layout.stride + element.end;
  return layout;
}

/** Sets a struct's `offsets` and `end`, and returns the first offset that its members leave free. */
export function placeMembers(struct: Layout, rules: PackingRule, alignments: readonly number[]): number {
  const fields = struct.type.fields;
  const offsets: number[] = [];
  const ownRules = rules & PackingRule.StrictBlock ? rules & ~(PackingRule.Relaxed | PackingRule.FillsLastRow) : rules;
  let next = rules & PackingRule.OffsetsFirst ? endOfGivenOffsets(struct, ownRules) : 0;
  let size = 0;
  for (let i = 0; i < fields.length; i++) {
    const member = struct.members[i];
    const given = fields[i].traits.offset;
    if (given === undefined) offsets.push(firstFit(member, roundUp(next, alignments[i]), ownRules));
    else
      offsets.push(roundUp(rules & PackingRule.RoundsOffsets ? firstFit(member, given, rules) : given, alignments[i]));
    const after = offsets[i] + roomFor(member, ownRules);
    if (given === undefined || !(rules & PackingRule.OffsetsFirst)) next = after;
    size = Math.max(size, after);
    struct.end = Math.max(struct.end, offsets[i] + member.end);
  }
  struct.offsets = offsets;
  return size;
}

function endOfGivenOffsets(struct: Layout, rules: PackingRule): number {
  let end = 0;
  for (let i = 0; i < struct.members.length; i++) {
    const given = struct.type.fields[i].traits.offset;
    if (given !== undefined) end = Math.max(end, given + roomFor(struct.members[i], rules));
  }
  return end;
}

/** How far after a member's start the next one may be. */
function roomFor(member: Layout, rules: PackingRule): number {
  if (rules & PackingRule.FillsPadding) return member.end;
  const inner = innermost(member.type);
  if (!(rules & PackingRule.FillsLastRow) || inner.kind === TypeKind.Struct) return member.size;
  return Math.max(member.end, member.size - componentSize(inner) * (4 - member.lanes));
}

function firstFit(member: Layout, from: number, rules: PackingRule): number {
  const { type } = member;
  if (type.kind === TypeKind.Matrix && rules & PackingRule.StartsAsColumnMajor) {
    const startsRow = rules & PackingRule.OrderedBlock ? member.form !== LayoutForm.Plain : type.columns > 1;
    if (startsRow) return roundUp(from, REGISTER_BYTES);
    return firstFit(vectorLayout(type, type.components, rules), from, rules & ~PackingRule.StartsAsColumnMajor);
  }
  if (member.form !== LayoutForm.Plain || !(rules & PackingRule.Relaxed)) return roundUp(from, member.alignment);
  const component = componentSize(member.type);
  const offset = roundUp(from, component <= 4 ? component : member.alignment);
  return (offset % REGISTER_BYTES) + roomFor(member, rules) > REGISTER_BYTES ? roundUp(offset, REGISTER_BYTES) : offset;
}
