// Packs stage variables into the free components of locations, as DXC's `-pack-optimized` does. Two stages arrive
// at the same places because they declare the same variables in the same order.

import { roundUp } from "../../base/alignment.js";
import { bitsOf } from "../../base/scalar.js";
import type { Variable } from "../../tree/declarations.js";
import { isNumeric } from "../../tree/types.js";
import { COMPONENTS_IN_A_LOCATION, locationCount, slotOf, valueType } from "./locations.js";

/**
 * `groupOf` gives all the rows of the array or matrix that a variable is a row of. They take the same components of
 * consecutive locations. Unless `shares` is set, each variable has its locations to itself.
 */
export function packLocations(
  variables: readonly Variable[],
  groupOf: (variable: Variable) => readonly Variable[] | undefined,
  isTaken: (location: number) => boolean,
  shares: boolean,
): void {
  /** The first free component of each location. */
  const free: number[] = [];
  const freeAt = (location: number): number => (isTaken(location) ? COMPONENTS_IN_A_LOCATION : (free[location] ?? 0));
  for (const variable of variables) {
    if (slotOf(variable).location !== undefined) continue;
    const group = groupOf(variable);
    const type = valueType(variable);
    const each = locationCount(type);
    const size = bitsOf(type.scalar) === 64 ? 2 : 1;
    const isPackable = each === 1 && isNumeric(type);
    const width = shares && isPackable ? type.components * size : COMPONENTS_IN_A_LOCATION;
    const count = each * (group?.length ?? 1);
    const startAt = (first: number): number => {
      let start = 0;
      for (let i = 0; i < count; i++) start = Math.max(start, freeAt(first + i));
      return roundUp(start, size);
    };
    // The rows go either all into locations that are in use, or all into new ones.
    const fitsAt = (first: number): boolean =>
      (first + count <= free.length || first >= free.length) && startAt(first) + width <= COMPONENTS_IN_A_LOCATION;
    let location = 0;
    while (!fitsAt(location)) location++;
    const component = startAt(location);
    for (let i = 0; i < count; i++) free[location + i] = component + width;
    for (const [i, row] of (group ?? [variable]).entries()) {
      slotOf(row).location = location + i * each;
      if (component > 0 || (group && isPackable)) slotOf(row).component = component;
    }
  }
}
