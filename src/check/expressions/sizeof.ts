// `sizeof`, which measures a type as `Load<T>` reads it: each scalar aligned to its own size.
import type { Position } from "../../base/position.js";
import { bitsOf, isLiteral } from "../../base/scalar.js";
import { constant, type Node } from "../../tree/nodes.js";
import { Family } from "../../tree/objects.js";
import { type Type, TypeKind, UINT, UNSIZED } from "../../tree/types.js";
import { type Checker, INVALID } from "../checker.js";
import { messages } from "../messages.js";
import { requireComplete } from "../types.js";

export function checkSizeOf(checker: Checker, type: Type, pos: Position): Node {
  if (!requireComplete(checker, type, pos)) return INVALID;
  const hasSize = type.kind >= TypeKind.Scalar && !type.hasObjects && type.length !== UNSIZED;
  return hasSize ? constant(UINT, [measure(type).size], pos) : checker.fail(messages.noSize, pos, type.name);
}

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

function measure(type: Type): { size: number; alignment: number } {
  if (type.kind === TypeKind.Array) {
    const { size, alignment } = measure(type.element);
    return { size: size * Math.max(type.length, 0), alignment };
  }
  if (type.kind !== TypeKind.Struct) {
    const bytes =
      type.object?.family === Family.BufferPointer ? 8 : isLiteral(type.scalar) ? 4 : bitsOf(type.scalar) / 8;
    return { size: bytes * type.components, alignment: bytes };
  }
  let size = 0;
  let alignment = 1;
  for (const field of type.fields) {
    const inner = measure(field.type);
    size = roundUp(size, inner.alignment) + inner.size;
    alignment = Math.max(alignment, inner.alignment);
  }
  return { size: roundUp(size, alignment), alignment };
}
