// Copies structs and arrays part by part between memory with different layouts. A local may not have a layout, so a
// long array is copied by a loop straight from one place to the other.
import { LIMITS, limitExceeded, uncountableLength } from "../base/limits.js";
import { LONGEST_EXPANDED_ARRAY } from "../ir/copy.js";
import type { Inst } from "../ir/instruction.js";
import { type Type, TypeKind } from "../tree/types.js";
import type { Generator } from "./generator.js";
import { Place } from "./places.js";

export function hasLongArray(type: Type): boolean {
  if (type.components <= LONGEST_EXPANDED_ARRAY) return false;
  return type.kind === TypeKind.Array || type.fields.some((field) => hasLongArray(field.type));
}

export function checkCopySize({ session, pos }: Generator, type: Type): void {
  const limit = LIMITS.expandedComponents;
  if (type.hasSpecializedLength) session.diagnostics.abort(uncountableLength, pos, type.name);
  if (type.components > limit.max) session.diagnostics.abort(limitExceeded, pos, limit);
}

export function localPlace(generator: Generator, type: Type): Place {
  return new Place([generator.variable(generator.type(type))], true, type);
}

export function copyByParts(generator: Generator, target: Place, source: Place): void {
  const { type } = target;
  const copy = (index: Inst, partType: Type): void =>
    generator.memory.copy(target.part(index, partType), source.part(index, partType));
  if (type.kind === TypeKind.Array) generator.repeat(type.length, (index) => copy(index, type.element));
  else for (let i = 0; i < type.fields.length; i++) copy(generator.constants.int(i), type.fields[i].type);
}
