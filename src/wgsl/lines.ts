// Statements as a tree of text, and their printing.

import type { Position } from "../base/position.js";
import type { TranslationUnit } from "./unit.js";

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
/** Each arm of an `else if` chain counts as a level too. */
const LONGEST_CHAIN = 24;

const isIf = (line: Line | undefined): line is Compound => typeof line === "object" && line.head.startsWith("if ");

function breaksOut(line: Line): boolean {
  if (typeof line === "string") return line === "break;";
  return isIf(line) && (line.body.some(breaksOut) || line.otherwise.some(breaksOut));
}

/** The lines, with `before` ahead of each `break` that leaves them. */
function beforeEachBreak(lines: readonly Line[], before: string): Line[] {
  return lines.flatMap((line): Line | Line[] => {
    if (!isIf(line)) return line === "break;" ? [before, line] : line;
    return { ...line, body: beforeEachBreak(line.body, before), otherwise: beforeEachBreak(line.otherwise, before) };
  });
}

function armsOf(first: Line): Compound[] {
  const arms: Compound[] = [];
  for (let arm: Line | undefined = first; isIf(arm); arm = arm.otherwise.at(-1)) arms.push(arm);
  return arms;
}

/** A chain as a run of `if` statements, each of which leaves a `switch` that has only a default. */
function flattenChain(unit: TranslationUnit, first: Compound): Line[] {
  const compound = (head: string, body: readonly Line[]): Compound => ({ head, body, otherwise: [], pos: first.pos });
  // The new `switch` catches the arms' own `break` statements, so a flag passes them on.
  const flag = breaksOut(first) ? unit.names.local("leaving") : undefined;
  const flagged = (lines: readonly Line[]): readonly Line[] =>
    flag ? beforeEachBreak(lines, `${flag} = true;`) : lines;
  const arms = armsOf(first);
  const body = arms.flatMap((arm, i) => [
    compound(arm.head, [...flagged(arm.body), "break;"]),
    ...flagged(i + 1 < arms.length ? arm.otherwise.slice(0, -1) : arm.otherwise),
  ]);
  const run = compound("switch 0", [compound("default", body)]);
  return flag ? [`var ${flag} = false;`, run, compound(`if ${flag}`, ["break;"])] : [run];
}

export function printLines(unit: TranslationUnit, lines: readonly Line[]): string {
  let text = "";
  const printAll = (block: readonly Line[], indent: string, depth: number): void => {
    for (const line of block) {
      if (typeof line === "string") text += `${indent}${line}\n`;
      else if (armsOf(line).length > LONGEST_CHAIN) printAll(flattenChain(unit, line), indent, depth);
      else printCompound(line, indent, indent, depth);
    }
  };
  const printCompound = (compound: Compound, lead: string, indent: string, depth: number): void => {
    unit.moveTo(compound.pos);
    if (depth + 2 > DEEPEST) unit.refuse("nesting or 'else if' chain this deep");
    text += `${lead}${compound.head} {\n`;
    printAll(compound.body, `${indent}  `, depth + 2);
    const [first] = compound.otherwise;
    if (first === undefined) text += `${indent}}\n`;
    else if (compound.otherwise.length === 1 && isIf(first))
      printCompound(first, `${indent}} else `, indent, depth + 1);
    else
      printCompound(
        { ...compound, head: "else", body: compound.otherwise, otherwise: [] },
        `${indent}} `,
        indent,
        depth,
      );
  };
  printAll(lines, "  ", 1);
  return text;
}
