// Pointers as WGSL references, and the reading and writing of them through their shapes.
import { Op } from "../grammar/enums.generated.js";
import { type IrType, partType } from "../ir/types.js";
import type { FunctionBody } from "./body.js";
import { bitcastText } from "./conversions.js";
import { atomicScalarOf, type MemoryShape, plainShape, Representation } from "./shapes.js";
import {
  call,
  callWith,
  type ExpressionText,
  isPath,
  LANES,
  memberText,
  subscript,
  transposeText,
  unary,
} from "./text.js";
import type { TranslationUnit } from "./unit.js";

export interface Reference {
  /** For a Scattered vector, the struct around it. */
  readonly at: ExpressionText;
  readonly shape: MemoryShape;
  readonly writable: boolean;
  /** The reference is this vector of a Transposed matrix: one lane of each vector that is stored. */
  readonly column?: Subscript;
}

export type Subscript = number | ExpressionText;

export const typeAt = ({ shape, column }: Reference): IrType =>
  column === undefined ? shape.type : shape.type.element;

/** A part of a value. */
export function partText(unit: TranslationUnit, whole: ExpressionText, type: IrType, index: Subscript): ExpressionText {
  if (typeof index !== "number") return subscript(whole, index);
  if (whole.parts) return whole.parts[index];
  if (whole.column) return memberText(subscript(whole.column.of, index), LANES[whole.column.index]);
  if (whole.transposed && isPath(whole)) return { ...subscript(whole, index), column: { of: whole.transposed, index } };
  if (type.op === Op.TypeStruct) return memberText(whole, unit.types.memberNames(type)[index]);
  return type.op === Op.TypeVector ? memberText(whole, LANES[index]) : subscript(whole, index);
}

export function descend(unit: TranslationUnit, reference: Reference, index: Subscript): Reference {
  const { at, shape, writable, column } = reference;
  const fixed = typeof index === "number" ? index : 0;
  const inner =
    shape.parts[shape.representation === Representation.Struct ? fixed : 0] ??
    plainShape(unit, partType(shape.type, fixed));
  if (shape.representation === Representation.Transposed) {
    if (column === undefined) return { ...reference, column: index };
    return descend(unit, descend(unit, { at, shape: inner, writable }, index), column);
  }
  // A Scattered vector's lanes are members of the struct itself.
  const staysPut =
    shape.representation === Representation.Bare ||
    (shape.representation === Representation.Struct && inner.representation === Representation.Scattered);
  return { at: staysPut ? at : partAt(unit, reference, index), shape: inner, writable };
}

function partAt(unit: TranslationUnit, reference: Reference, index: Subscript): ExpressionText {
  const { at, shape } = reference;
  if (shape.representation === Representation.Plain) return partText(unit, at, shape.type, index);
  if (shape.representation !== Representation.Array)
    return typeof index === "number"
      ? memberText(at, shape.names[index])
      : subscript(loadReference(unit, reference), index);
  return shape.names.length > 0 ? memberText(subscript(at, index), shape.names[0]) : subscript(at, index);
}

/** The matrix as it is stored, if the reference is all of a Transposed one. */
function storedMatrix(reference: Reference): Reference | undefined {
  const stored =
    reference.shape.representation === Representation.Transposed && reference.column === undefined
      ? reference.shape.parts[0]
      : undefined;
  return stored && { ...reference, shape: stored };
}

export function loadReference(unit: TranslationUnit, reference: Reference): ExpressionText {
  const type = typeAt(reference);
  const stored = storedMatrix(reference);
  if (stored !== undefined) return transposeText(loadReference(unit, stored));
  if (reference.shape.representation === Representation.Plain) return reference.at;
  if (reference.shape.representation === Representation.Atomic) {
    return bitcastText(unit, call("atomicLoad", unary("&", reference.at)), atomicScalarOf(type), type.scalar, 1);
  }
  const parts = Array.from({ length: type.count }, (_, i) => loadReference(unit, descend(unit, reference, i)));
  return { ...callWith(unit.types.of(type), parts), parts };
}

export function storeReference(body: FunctionBody, reference: Reference, value: ExpressionText): void {
  const { unit } = body;
  const type = typeAt(reference);
  const stored = storedMatrix(reference);
  if (stored !== undefined) storeReference(body, stored, transposeText(value));
  else if (reference.shape.representation === Representation.Plain)
    body.statement(`${reference.at.text} = ${value.text};`);
  else if (reference.shape.representation === Representation.Atomic) {
    const bits = bitcastText(unit, body.named(value), type.scalar, atomicScalarOf(type), 1);
    body.statement(`${call("atomicStore", unary("&", reference.at), bits).text};`);
  } else {
    const whole = body.named(value);
    for (let i = 0; i < type.count; i++)
      storeReference(body, descend(unit, reference, i), partText(unit, whole, type, i));
  }
}
