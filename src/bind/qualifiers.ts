// GLSL's `layout(std140)`, `layout(std430)`, `layout(scalar)` and `layout(align = N)`, which override a dialect's packing.

import { isPowerOfTwo } from "../base/alignment.js";
import type { Diagnostics } from "../base/diagnostics.js";
import { type Attribute, findAttribute } from "../tree/declarations.js";
import * as messages from "./messages.js";
import { PackingRule, STD140, STD430, TIGHT } from "./packing.js";

const QUALIFIER_RULES: ReadonlyMap<string, PackingRule> = new Map([
  ["vk::std140", STD140],
  ["vk::std430", STD430],
  ["vk::scalar", TIGHT],
]);

/** The last packing qualifier among the attributes. */
export function packingQualifier(attributes: readonly Attribute[]): Attribute | undefined {
  return attributes.length === 0 ? undefined : attributes.findLast(({ name }) => QUALIFIER_RULES.has(name));
}

export const rulesOfQualifier = ({ name }: Attribute): PackingRule => QUALIFIER_RULES.get(name) ?? PackingRule.None;

export const spellQualifier = ({ name }: Attribute): string => name.slice("vk::".length);

/** What `layout(align = N)` asks for, or 1. */
export function givenAlignment(attributes: readonly Attribute[], rules: PackingRule, diagnostics: Diagnostics): number {
  const attribute = findAttribute(attributes, "vk::align");
  if (!attribute) return 1;
  const alignment = Number(attribute.args[0]);
  if (!isPowerOfTwo(alignment)) diagnostics.report(messages.badAlignment, attribute.pos, alignment);
  else if (rules & PackingRule.IgnoresAlign) diagnostics.report(messages.ignoredAlignment, attribute.pos);
  else return alignment;
  return 1;
}
