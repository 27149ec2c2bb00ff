// Gives a location to each stage variable that is no built-in and has none of its own.

import type { Diagnostics } from "../../base/diagnostics.js";
import { bitsOf } from "../../base/scalar.js";
import { Storage, type Variable } from "../../tree/declarations.js";
import type { StageSlot } from "../../tree/shader.js";
import { innermost, type Type, TypeKind } from "../../tree/types.js";
import * as messages from "./messages.js";
import { fieldsOf } from "./port.js";

export const COMPONENTS_IN_A_LOCATION = 4;
const ALL_COMPONENTS = 0b1111;

export function slotOf(variable: Variable): StageSlot {
  if (!variable.slot) throw new Error(`${variable.name} is not a stage variable`);
  return variable.slot;
}

/** The type of one vertex's value. */
export const valueType = (variable: Variable): Type =>
  slotOf(variable).arrayed ? variable.type.element : variable.type;

export function locationCount(type: Type): number {
  if (type.kind === TypeKind.Array) return type.length * locationCount(type.element);
  if (type.kind === TypeKind.Struct) return fieldsOf(type).reduce((sum, field) => sum + locationCount(field.type), 0);
  // A matrix of one column is a vector.
  const rows = type.columns === 1 ? 1 : type.rows;
  return bitsOf(type.scalar) === 64 && type.components / rows > 2 ? 2 * rows : rows;
}

/** The components that the variable takes of each of its locations. */
function componentMask(variable: Variable, diagnostics: Diagnostics): number {
  const first = slotOf(variable).component;
  const type = innermost(variable.type);
  const width = bitsOf(type.scalar) === 64 ? 2 : 1;
  const isVector = type.kind === TypeKind.Scalar || type.kind === TypeKind.Vector;
  const mask = isVector ? ((1 << (type.columns * width)) - 1) << (first ?? 0) : ALL_COMPONENTS;
  if (first !== undefined && (!isVector || mask > ALL_COMPONENTS || first % width !== 0)) {
    diagnostics.report(messages.misplacedComponent, variable.pos, type.name, first);
  }
  return mask & ALL_COMPONENTS;
}

/** Gives the first location where a component of `mask` is already taken, if there is one. */
function reserve(taken: (number | undefined)[], first: number, type: Type, mask: number): number | undefined {
  for (let location = first, end = first + locationCount(type); location < end; location++) {
    const used = taken[location] ?? 0;
    if (used & mask) return location;
    taken[location] = used | mask;
  }
  return undefined;
}

function bySemantic(a: Variable, b: Variable): number {
  const first = a.traits.semantic?.text ?? "";
  const second = b.traits.semantic?.text ?? "";
  return first === second ? 0 : first < second ? -1 : 1;
}

/** The variables of one side that have no location of their own, and the components that the others take. */
export interface Unplaced {
  readonly automatic: readonly Variable[];
  readonly taken: readonly (number | undefined)[];
}

/** `variables` are those of one side, in declaration order. */
export function reserveLocations(
  variables: readonly Variable[],
  alphabetical: boolean,
  diagnostics: Diagnostics,
): Unplaced {
  /** The components of each location. The second source of dual blending has its own four bits. */
  const taken: (number | undefined)[] = [];
  const automatic: Variable[] = [];
  for (const variable of variables) {
    const { location, index } = slotOf(variable);
    const mask = componentMask(variable, diagnostics) << (index ? COMPONENTS_IN_A_LOCATION : 0);
    const clash = location === undefined ? undefined : reserve(taken, location, valueType(variable), mask);
    if (location === undefined) automatic.push(variable);
    else slotOf(variable).isExplicit = true;
    if (clash !== undefined) {
      diagnostics.report(messages.overlappingLocation, variable.pos, clash, variable.storage === Storage.Output);
    }
  }
  if (alphabetical) automatic.sort(bySemantic);
  return { automatic, taken };
}

/** With `afterOwn`, numbering starts past the explicit locations. */
export function assignLocations({ automatic, taken }: Unplaced, afterOwn: boolean): void {
  let next = afterOwn ? taken.length : 0;
  for (const variable of automatic) {
    const count = locationCount(valueType(variable));
    for (let at = next; at < next + count; at++) if (taken[at]) next = at + 1;
    slotOf(variable).location = next;
    next += count;
  }
}
