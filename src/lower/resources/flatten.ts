// Splits a global struct or array that holds resources into one variable for each, since a descriptor is a variable.

import { LIMITS, limitExceeded } from "../../base/limits.js";
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { closestWord } from "../../base/suggest.js";
import { index } from "../../tree/build.js";
import { type Attribute, Storage, type Traits, traitsWith, Variable } from "../../tree/declarations.js";
import { formatNamed, formatNames } from "../../tree/image-formats.js";
import { intConstant, member, type Node } from "../../tree/nodes.js";
import { builtinField, changeObject, Family, isBuffer, objectOf } from "../../tree/objects.js";
import { type Field, innermost, setFields, structType, type Type, TypeKind, UNSIZED } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";
import * as messages from "./messages.js";

/** A global resource, or a member or element of one. */
export interface GlobalPart {
  readonly type: Type;
  /** Null if it is split into `parts`. */
  readonly variable: Variable | null;
  /** For plain data, its member of the block `variable`; else -1. */
  readonly field: number;
  readonly parts: readonly GlobalPart[];
}

const NO_PARTS: readonly GlobalPart[] = [];

export function splitGlobal(lowering: Lowering, whole: Variable): GlobalPart {
  return mustSplit(lowering, whole.type, true) ? splitParts(lowering, whole) : resourcePart(lowering, whole);
}

function resourcePart(lowering: Lowering, declared: Variable): GlobalPart {
  const type = withDeclaredFormat(lowering, declared.type, declared.traits.attributes);
  const stored = lowering.descriptorType(type);
  return {
    type,
    variable: stored === declared.type ? declared : retyped(declared, stored),
    field: -1,
    parts: NO_PARTS,
  };
}

/** A variable of another type, on the same binding. */
export function retyped({ name, storage, pos, traits, partOf, heap }: Variable, type: Type): Variable {
  const variable = new Variable(name, type, storage, pos, traits);
  variable.partOf = partOf;
  variable.heap = heap;
  return variable;
}

/** Whether it is an array of arrays, which its variable holds in one dimension. */
export const isLinear = (part: GlobalPart): boolean =>
  part.field < 0 && (part.variable?.type ?? part.type) !== part.type;

function mustSplit(lowering: Lowering, type: Type, isWhole: boolean): boolean {
  if (innermost(type).kind === TypeKind.Struct) return true;
  if (type.kind !== TypeKind.Array || type.length === UNSIZED) return false;
  const { flattenArrays, flattenBufferArrays } = lowering.session.settings.dialect.resources;
  return isWhole && flattenArrays && (flattenBufferArrays || !isBuffer(objectOf(type)));
}

function splitParts(lowering: Lowering, whole: Variable): GlobalPart {
  const { diagnostics } = lowering.session;
  const { pos } = whole;
  if (whole.type.components > LIMITS.expandedComponents.max)
    diagnostics.abort(limitExceeded, pos, LIMITS.expandedComponents);
  // The members that are not resources share a constant buffer.
  const data: Field[] = [];
  const block = new Variable("", structType(whole.name, []), Storage.ConstantBlock, pos);
  let bindings = 0;

  const visit = (name: string, type: Type, traits: Traits, isWhole: boolean): GlobalPart => {
    if (!type.hasObjects) {
      data.push({ ...builtinField(name, type), pos });
      return { type, variable: block, field: data.length - 1, parts: NO_PARTS };
    }
    if (!mustSplit(lowering, type, isWhole)) {
      const variable = new Variable(name, type, Storage.Resource, pos, traits);
      variable.partOf = { whole, index: bindings };
      bindings += Math.max(type.components, 1);
      return resourcePart(lowering, variable);
    }
    if (type.length === UNSIZED) diagnostics.abort(messages.unsizedStructArray, pos, name);
    const parts =
      type.kind === TypeKind.Array
        ? Array.from({ length: type.length }, (_, i) => visit(`${name}[${i}]`, type.element, traits, isWhole))
        : type.fields.map((field) => visit(`${name}.${field.name}`, field.type, memberTraits(traits, field), false));
    return { type, variable: null, field: -1, parts };
  };
  const part = visit(whole.name, whole.type, traitsWith(whole.traits, { register: null }), true);
  setFields(block.type, data);
  return part;
}

/** A member has the traits of its struct, but its own attributes, and may be coherent by itself. */
function memberTraits(outer: Traits, { traits: { attributes, modifiers } }: Field): Traits {
  return traitsWith(outer, { attributes, modifiers: outer.modifiers | (modifiers & Modifier.GloballyCoherent) });
}

function withDeclaredFormat(lowering: Lowering, type: Type, attributes: readonly Attribute[]): Type {
  if (innermost(type).object?.family !== Family.Image) return type;
  for (const { name, args, pos } of attributes) {
    if (name !== "vk::image_format") continue;
    const text = String(args[0]);
    const format = formatNamed(text);
    if (format !== undefined) return changeObject(lowering.types, type, { format });
    lowering.session.diagnostics.report(messages.unknownFormat, pos, text).suggest(closestWord(text, formatNames()));
  }
  return type;
}

/** A member, element, row or lane. */
export function partOf(whole: Node, at: number, pos: Position = NO_POSITION): Node {
  return whole.type.kind === TypeKind.Struct ? member(whole, at, pos) : index(whole, intConstant(at, pos), pos);
}
