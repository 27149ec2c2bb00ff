// Puts the names and decorations of a raw module in the order that glslang's listing has.
import type { Op } from "../grammar/enums.generated.js";
import type { IrFunction } from "../ir/module.js";
import type { Section } from "../spirv/section.js";

type Words = readonly number[];

/** Names are in order of creation. That is the order of ids, but a function is named before its parameters. */
export function sortNames(names: Section, functions: readonly IrFunction[]): void {
  const ranks = new Map(functions.map(({ id, params }) => [id, params.length > 0 ? params[0].id - 0.5 : id]));
  const rank = (name: Words): number => ranks.get(name[1]) ?? name[1];
  sortInstructions(names, (a, b) => rank(a) - rank(b));
}

/** By target, then opcode, then operands. */
export function sortDecorations(decorations: Section): void {
  const opcode = (instruction: Words): Op => instruction[0] & 0xffff;
  sortInstructions(decorations, (a, b) => {
    const differs = a.findIndex((word, i) => i > 1 && word !== b[i]);
    return a[1] - b[1] || opcode(a) - opcode(b) || (differs < 0 ? 0 : (a[differs] >>> 0) - (b[differs] >>> 0));
  });
}

function sortInstructions({ words }: Section, compare: (a: Words, b: Words) => number): void {
  const instructions: Words[] = [];
  for (let at = 0; at < words.length; at += words[at] >>> 16)
    instructions.push(words.slice(at, at + (words[at] >>> 16)));
  let at = 0;
  for (const instruction of instructions.sort(compare)) for (const word of instruction) words[at++] = word;
}
