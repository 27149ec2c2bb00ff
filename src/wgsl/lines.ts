// Statements as a tree of text, and their printing.
import type { Position } from "../base/position.js";

export interface Compound {
  /** What stands before the `{`. */
  readonly head: string;
  readonly body: readonly Line[];
  /** The `else` of an `if`. */
  readonly otherwise: readonly Line[];
  readonly pos: Position;
}

export type Line = string | Compound;

/** WGSL promises 127 levels, and counts a statement and its braces as one each. */
const DEEPEST = 126;

/** `tooDeep` is called for a statement that WGSL would not take. */
export function printLines(lines: readonly Line[], tooDeep: (pos: Position) => never): string {
  let text = "";
  const printAll = (block: readonly Line[], indent: string, depth: number): void => {
    for (const line of block) {
      if (typeof line === "string") text += `${indent}${line}\n`;
      else printCompound(line, indent, indent, depth);
    }
  };
  const printCompound = (compound: Compound, lead: string, indent: string, depth: number): void => {
    if (depth + 2 > DEEPEST) tooDeep(compound.pos);
    text += `${lead}${compound.head} {\n`;
    printAll(compound.body, `${indent}  `, depth + 2);
    const [first] = compound.otherwise;
    if (compound.otherwise.length === 1 && typeof first !== "string" && first.head.startsWith("if ")) {
      printCompound(first, `${indent}} else `, indent, depth + 1);
      return;
    }
    if (first !== undefined) text += `${indent}} else {\n`;
    printAll(compound.otherwise, `${indent}  `, depth + 2);
    text += `${indent}}\n`;
  };
  printAll(lines, "  ", 1);
  return text;
}
