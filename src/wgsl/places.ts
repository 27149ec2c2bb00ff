// Pointers as WGSL references, and the reading and writing of them through their shapes.
import { Op } from "../grammar/enums.generated.js";
import { type IrType, partType } from "../ir/types.js";
import type { Body } from "./body.js";
import { reinterpret } from "./conversions.js";
import { atomicScalarOf, Form, plainShape, type Shape } from "./shapes.js";
import { call, callWith, type Expression, LANES, member, subscript, transpose, unary } from "./text.js";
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

/** A part of a value. */
export function partOf(unit: Unit, whole: Expression, type: IrType, index: Index): Expression {
  if (typeof index !== "number") return subscript(whole, index);
  if (whole.parts) return whole.parts[index];
  if (type.op === Op.TypeStruct) return member(whole, unit.types.memberNames(type)[index]);
  return type.op === Op.TypeVector ? member(whole, LANES[index]) : subscript(whole, index);
}

export function descend(unit: Unit, place: Place, index: Index): Place {
  const { at, shape, writable, column } = place;
  const fixed = typeof index === "number" ? index : 0;
  const inner = shape.parts[shape.form === Form.Struct ? fixed : 0] ?? plainShape(unit, partType(shape.type, fixed));
  if (shape.form === Form.Transposed) {
    if (column === undefined) return { ...place, column: index };
    return descend(unit, descend(unit, { at, shape: inner, writable }, index), column);
  }
  // A Scattered vector's lanes are members of the struct itself.
  const staysPut = shape.form === Form.Bare || (shape.form === Form.Struct && inner.form === Form.Scattered);
  return { at: staysPut ? at : partAt(unit, place, index), shape: inner, writable };
}

function partAt(unit: Unit, place: Place, index: Index): Expression {
  const { at, shape } = place;
  if (shape.form === Form.Plain) return partOf(unit, at, shape.type, index);
  if (shape.form !== Form.Array)
    return typeof index === "number" ? member(at, shape.names[index]) : subscript(load(unit, place), index);
  return shape.names.length > 0 ? member(subscript(at, index), shape.names[0]) : subscript(at, index);
}

/** The matrix as it is stored, if the place is all of a Transposed one. */
function storedMatrix(place: Place): Place | undefined {
  const stored = place.shape.form === Form.Transposed && place.column === undefined ? place.shape.parts[0] : undefined;
  return stored && { ...place, shape: stored };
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
  return { ...callWith(unit.types.of(type), parts), parts };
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
