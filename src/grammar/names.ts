// The names of SPIR-V's instructions and enumerants. Each table is parsed when it is first used.
import { NAME_TABLES } from "./names.generated.js";

export type EnumerantKind = keyof typeof NAME_TABLES;

export interface InstructionShape {
  /** Without `Op`. */
  readonly name: string;
  /**
   * A letter for each operand: `t` result type, `r` result, `i` id, `n` number, `s` string, `c` constant of the result
   * type, `p` pairs of a constant and an id, or a capital for an enumerant. `*` repeats the last.
   */
  readonly operands: string;
}

const parsed = new Map<EnumerantKind, Map<number, string>>();

/** Each name has the next number. A number in the text skips that many, and so does each extra space skip one. */
function parse(text: string): Map<number, string> {
  const names = new Map<number, string>();
  let number = 0;
  for (const word of text.split(" ")) {
    if (/\D/.test(word)) names.set(number++, word);
    else number += Number(word) || 1;
  }
  return names;
}

/** The number itself, if the table lacks it. */
export function enumerantName(table: EnumerantKind, value: number): string {
  const names = parsed.get(table) ?? parse(NAME_TABLES[table]);
  parsed.set(table, names);
  return names.get(value) ?? String(value);
}

export function isNameTable(name: string): name is EnumerantKind {
  return Object.hasOwn(NAME_TABLES, name);
}

export function instructionShape(opcode: number): InstructionShape {
  // The table leaves out operands that are all ids, and its colon too if they follow a result.
  const [name, operands = /\D/.test(name) ? "tri*" : "n*"] = enumerantName("Op", opcode).split(":");
  return { name, operands: operands || "i*" };
}

/** The table for a capital in an instruction's operands. */
export function tableOf(letter: string): EnumerantKind {
  return Object.keys(NAME_TABLES)[letter.charCodeAt(0) - "A".charCodeAt(0)] as EnumerantKind;
}
