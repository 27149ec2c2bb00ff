// Pointers as WGSL references, and the reading and writing of them through their shapes.
import { Op } from "../grammar/enums.generated.js";
import { type IrType, partType } from "../ir/types.js";
import type { Body } from "./body.js";
import { reinterpret } from "./conversions.js";
import { atomicScalarOf, Form, plainShape, type Shape } from "./shapes.js";
import { call, callWith, type Expression, LANES, member, path, subscript, transpose, unary } from "./text.js";
import type { Unit } from "./unit.js";

export interface Place {
  /** For a Scattered vector, the struct around it. */
  readonly at: Expression;
  readonly shape: Shape;
  readonly writable: boolean;
  /** The place is this vector of a Transposed matrix: one lane of each vector that is stored. */
  readonly column?: Index;
}

export type Index = number | Expression;

export const typeAt = ({ shape, column }: Place): IrType => (column === undefined ? shape.type : shape.type.element);

/** A value that is read a part at a time. */
interface Gathered extends Expression {
  readonly parts: readonly Expression[];
}

/** A part of a value. */
export function partOf(unit: Unit, whole: Expression | Gathered, type: IrType, index: Index): Expression {
  if (typeof index !== "number") return subscript(whole, index);
  if ("parts" in whole) return whole.parts[index];
  if (type.op === Op.TypeStruct) return member(whole, unit.types.memberNames(type)[index]);
  return type.op === Op.TypeVector ? member(whole, LANES[index]) : subscript(whole, path(String(index)));
}

export function descend(unit: Unit, place: Place, index: Index): Place {
  const { at, shape, writable, column } = place;
  const fixed = typeof index === "number" ? index : 0;
  const inner = shape.parts[shape.form === Form.Struct ? fixed : 0] ?? plainShape(unit, partType(shape.type, fixed));
  switch (shape.form) {
    case Form.Struct:
      return { at: inner.form === Form.Scattered ? at : member(at, shape.names[fixed]), shape: inner, writable };
    case Form.Bare:
      return { at, shape: inner, writable };
    case Form.Array: {
      const element = subscript(at, typeof index === "number" ? path(String(index)) : index);
      return { at: shape.names.length > 0 ? member(element, shape.names[0]) : element, shape: inner, writable };
    }
    case Form.Scattered: {
      const lane = typeof index === "number" ? member(at, shape.names[index]) : subscript(load(unit, place), index);
      return { at: lane, shape: inner, writable };
    }
    case Form.Transposed:
      if (column === undefined) return { ...place, column: index };
      return descend(unit, descend(unit, { at, shape: inner, writable }, index), column);
    default:
      return { at: partOf(unit, at, shape.type, index), shape: inner, writable };
  }
}

/** The matrix as it is stored, if the place is all of a Transposed one. */
function storedMatrix({ at, shape, writable, column }: Place): Place | undefined {
  const stored = shape.form === Form.Transposed && column === undefined ? shape.parts[0] : undefined;
  return stored && { at, shape: stored, writable };
}

export function load(unit: Unit, place: Place): Expression {
  const type = typeAt(place);
  const stored = storedMatrix(place);
  if (stored !== undefined) return transpose(load(unit, stored));
  if (place.shape.form === Form.Plain) return place.at;
  if (place.shape.form === Form.Atomic) {
    return reinterpret(unit, call("atomicLoad", unary("&", place.at)), atomicScalarOf(type), type.scalar, 1);
  }
  const parts = Array.from({ length: type.count }, (_, i) => load(unit, descend(unit, place, i)));
  const gathered: Gathered = { ...callWith(unit.types.of(type), parts), parts };
  return gathered;
}

export function store(body: Body, place: Place, value: Expression): void {
  const { unit } = body;
  const type = typeAt(place);
  const stored = storedMatrix(place);
  if (stored !== undefined) store(body, stored, transpose(value));
  else if (place.shape.form === Form.Plain) body.statement(`${place.at.text} = ${value.text};`);
  else if (place.shape.form === Form.Atomic) {
    const bits = reinterpret(unit, body.named(value), type.scalar, atomicScalarOf(type), 1);
    body.statement(`${call("atomicStore", unary("&", place.at), bits).text};`);
  } else {
    const whole = body.named(value);
    for (let i = 0; i < type.count; i++) store(body, descend(unit, place, i), partOf(unit, whole, type, i));
  }
}
