// Short lists of tokens, such as the rest of a directive.
import type { NameTable } from "./names.js";
import { TokenBits } from "./token.js";

/** Each token is followed by its position, so that a run is one array of integers and needs no object for each. */
export type TokenRun = number[];

/** The text of some tokens, with one space wherever there was any. */
export function spellRun(names: NameTable, run: TokenRun): string {
  let text = "";
  for (let i = 0; i < run.length; i += 2)
    text += (i > 0 && run[i] & TokenBits.SpaceBefore ? " " : "") + names.textOf(run[i]);
  return text;
}
