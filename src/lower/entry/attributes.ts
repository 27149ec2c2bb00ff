// Reads the arguments of the attributes on entry points and stage variables.
import type { Diagnostics } from "../../base/diagnostics.js";
import { closestWord } from "../../base/suggest.js";
import type { Attribute } from "../../tree/declarations.js";
import * as messages from "./messages.js";

export const LARGEST_ARGUMENT = 0xffff;

/** The argument at `at`, or `least` after reporting that it is not in range. */
export function numberArgument(
  diagnostics: Diagnostics,
  attribute: Attribute,
  least: number,
  most: number = LARGEST_ARGUMENT,
  at = 0,
): number {
  const value = attribute.args[at];
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value | 0;
  diagnostics.report(messages.attributeNumber, attribute.pos, attribute.name, least, most);
  return least;
}

/** The first argument, in lower case, if it is one of `words`. */
export function wordArgument<Word extends string>(
  diagnostics: Diagnostics,
  attribute: Attribute,
  words: readonly Word[],
): Word | undefined {
  const given = String(attribute.args[0]).toLowerCase();
  const word = words.find((each) => each === given);
  if (word) return word;
  const report = diagnostics.report(messages.attributeWord, attribute.pos, attribute.name, words);
  const closest = closestWord(given, words);
  if (closest) report.note(attribute.pos, `did you mean "${closest}"?`);
  return undefined;
}
