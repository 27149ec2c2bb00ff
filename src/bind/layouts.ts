// Lays out the types of one compile, each once, and reports what is wrong with their offsets and qualifiers.

import { REGISTER_BYTES, roundUp } from "../base/alignment.js";
import type { Diagnostics } from "../base/diagnostics.js";
import { uncountableLength } from "../base/limits.js";
import { mapList } from "../base/lists.js";
import { remember } from "../base/maps.js";
import { Modifier } from "../base/modifier.js";
import type { Session } from "../base/session.js";
import { type Attribute, findAttribute, Storage, type Variable } from "../tree/declarations.js";
import { Family } from "../tree/objects.js";
import { type Field, innermost, type Type, TypeKind } from "../tree/types.js";
import {
  arrayLayout,
  Layout,
  LayoutForm,
  matrixLayout,
  objectLayout,
  placeMembers,
  scalarAlignment,
  vectorLayout,
} from "./layout.js";
import * as messages from "./messages.js";
import { BLOCK_RULES, BufferKind, PackingRule, rulesFor, TIGHT } from "./packing.js";
import { givenAlignment, packingQualifier, rulesOfQualifier, spellQualifier } from "./qualifiers.js";

const MAX_BYTES = 2 ** 32 - 1;

const BLOCK_KINDS: Partial<Record<Storage, BufferKind>> = {
  [Storage.ConstantBlock]: BufferKind.Uniform,
  [Storage.GlobalBlock]: BufferKind.Globals,
  [Storage.TextureBlock]: BufferKind.Texture,
  [Storage.PushConstant]: BufferKind.PushConstant,
  [Storage.ShaderRecord]: BufferKind.Storage,
};

const BUFFER_KINDS: Partial<Record<Family, BufferKind>> = {
  [Family.ConstantBuffer]: BufferKind.Uniform,
  [Family.TextureBuffer]: BufferKind.Texture,
};

export class Layouts {
  private readonly columnMajor = new Map<PackingRule, Map<Type, Layout>>();
  private readonly rowMajor = new Map<PackingRule, Map<Type, Layout>>();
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
    const alignRules = kind === BufferKind.PushConstant ? PackingRule.None : rules;
    return this.struct(block, rules, givenAlignment(attributes, alignRules, this.diagnostics));
  }

  /** The struct that an object refers to. Undefined if it is not a buffer. */
  ofBuffer(type: Type): Layout | undefined {
    const info = type.object;
    if (!info?.block) return undefined;
    const rules = rulesFor(
      this.session.settings.dialect.layout.packing,
      BUFFER_KINDS[info.family] ?? BufferKind.Storage,
    );
    return this.under(info.block, rules & ~BLOCK_RULES, false);
  }

  private under(type: Type, rules: PackingRule, rowMajor: boolean): Layout {
    const byRows = rowMajor && innermost(type).kind === TypeKind.Matrix;
    const byRules = byRows ? this.rowMajor : this.columnMajor;
    const byType = byRules.get(rules) ?? remember(byRules, rules, new Map());
    return byType.get(type) ?? remember(byType, type, this.create(type, rules, byRows));
  }

  private create(type: Type, rules: PackingRule, rowMajor: boolean): Layout {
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

  /** `leastAlignment` holds for the members that give none of their own. */
  private struct(type: Type, rules: PackingRule, leastAlignment = 1): Layout {
    const fields = type.fields;
    const layout = new Layout(LayoutForm.Struct, type);
    const members: Layout[] = [];
    const alignments: number[] = [];
    let hasOffsets = false;
    let strictEnd = 0;
    layout.alignment = rules & PackingRule.Rows ? REGISTER_BYTES : 1;
    for (const field of fields) {
      const member = this.under(field.type, rules & ~BLOCK_RULES, (field.traits.modifiers & Modifier.RowMajor) !== 0);
      members.push(member);
      const { attributes } = field.traits;
      const qualifier = packingQualifier(attributes);
      if (qualifier) this.refuse(qualifier);
      const given = givenAlignment(attributes, rules, this.diagnostics);
      alignments.push(given > 1 ? given : leastAlignment);
      layout.alignment = Math.max(layout.alignment, member.alignment, given);
      strictEnd = roundUp(strictEnd, member.alignment) + member.size;
      hasOffsets ||= field.traits.offset !== undefined;
    }
    layout.members = members;
    const size = placeMembers(layout, rules, alignments);
    layout.size = roundUp(rules & PackingRule.StrictSizes ? Math.max(size, strictEnd) : size, layout.alignment);
    if (hasOffsets) this.checkOffsets(layout, rules);
    if (layout.size > MAX_BYTES) this.diagnostics.abort(messages.bufferTooLarge, fields[0].pos, type.name);
    return layout;
  }

  private checkOffsets({ type, members, offsets }: Layout, rules: PackingRule): void {
    const order = mapList(members, (_, i) => i).filter((i) => members[i].end > 0);
    order.sort((a, b) => offsets[a] - offsets[b]);
    let previous = -1;
    for (const i of order) {
      const field = type.fields[i];
      const alignment = scalarAlignment(members[i]);
      if (offsets[i] % alignment !== 0) {
        this.diagnostics.report(messages.misalignedOffset, field.pos, field.name, offsets[i], alignment);
      } else if (!(rules & PackingRule.FreeOffsets) && breaksRegisters(field, members[i], offsets[i])) {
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
  if (traits.offset !== offset || offset % REGISTER_BYTES === 0 || findAttribute(traits.attributes, "vk::offset"))
    return false;
  return form !== LayoutForm.Plain || (offset % REGISTER_BYTES) + size > REGISTER_BYTES;
}
