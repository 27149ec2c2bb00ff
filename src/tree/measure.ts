// The size of a type as `sizeof` and `Load<T>` see it: each scalar aligned to its own size, a struct to its widest.
import { roundUp } from "../base/alignment.js";
import { bitsOf, isLiteral } from "../base/scalar.js";
import { type Type, TypeKind } from "./types.js";

/** The size of a buffer pointer. */
export const ADDRESS_BYTES = 8;

/** The only objects in `type` are buffer pointers and `vk::SpirvType`s. */
export function naturalLayout(type: Type): { size: number; alignment: number } {
  if (type.kind === TypeKind.Array) {
    const { size, alignment } = naturalLayout(type.element);
    return { size: size * Math.max(type.length, 0), alignment };
  }
  if (type.object?.spirv) return type.object.spirv;
  if (type.kind !== TypeKind.Struct) {
    // An unsuffixed literal counts as the 32-bit type that it would become.
    const scalarBytes = isLiteral(type.scalar) ? 4 : bitsOf(type.scalar) / 8;
    const bytes = type.object ? ADDRESS_BYTES : scalarBytes;
    return { size: bytes * type.components, alignment: bytes };
  }
  let size = 0;
  let alignment = 1;
  for (const field of type.fields) {
    const inner = naturalLayout(field.type);
    size = roundUp(size, inner.alignment) + inner.size;
    alignment = Math.max(alignment, inner.alignment);
  }
  return { size: roundUp(size, alignment), alignment };
}
