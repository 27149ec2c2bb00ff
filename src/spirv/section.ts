// One section of a module: a growing run of words.
import type { Op } from "../grammar/enums.generated.js";

/** An instruction's length is held in 16 bits. */
export const MOST_WORDS = 0xffff;

export class Section {
  words: Uint32Array;
  length = 0;

  constructor(capacity: number) {
    this.words = new Uint32Array(capacity);
  }

  /** Starts an instruction. Exactly `operands` words must then be `put`. */
  begin(op: Op, operands: number): void {
    if (this.length + operands >= this.words.length) this.grow(operands + 1);
    this.words[this.length++] = ((operands + 1) << 16) | op;
  }

  put(word: number): void {
    this.words[this.length++] = word;
  }

  op1(op: Op, a: number): void {
    this.begin(op, 1);
    this.put(a);
  }

  op2(op: Op, a: number, b: number): void {
    this.begin(op, 2);
    this.put(a);
    this.put(b);
  }

  op3(op: Op, a: number, b: number, c: number): void {
    this.begin(op, 3);
    this.put(a);
    this.put(b);
    this.put(c);
  }

  op(op: Op, operands: readonly number[]): void {
    this.begin(op, operands.length);
    for (let i = 0; i < operands.length; i++) this.put(operands[i]);
  }

  /** An instruction with the first `count` of `a` and `b`, then a string. */
  named(op: Op, count: number, a: number, b: number, text: string): void {
    const bytes = utf8(text);
    this.begin(op, count + stringWords(bytes));
    if (count > 0) this.put(a);
    if (count > 1) this.put(b);
    this.putString(bytes);
  }

  /** `bytes` comes from `utf8`. */
  putString(bytes: string): void {
    let word = 0;
    for (let i = 0; i < bytes.length; i++) {
      word |= bytes.charCodeAt(i) << ((i & 3) << 3);
      if ((i & 3) !== 3) continue;
      this.put(word);
      word = 0;
    }
    this.put(word);
  }

  private grow(by: number): void {
    const words = new Uint32Array(Math.max(this.words.length * 4, this.length + by));
    words.set(this.words);
    this.words = words;
  }
}

/** The text in UTF-8, one byte a character, without the NULs that would end it early. */
export function utf8(text: string): string {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 0 && code < 0x80) continue;
    return Array.from(new TextEncoder().encode(text), (byte) => (byte ? String.fromCharCode(byte) : " ")).join("");
  }
  return text;
}

export const stringWords = (bytes: string): number => (bytes.length >> 2) + 1;

/** The words of a string operand. */
export function stringOperand(text: string): number[] {
  const bytes = utf8(text);
  const section = new Section(stringWords(bytes));
  section.putString(bytes);
  return Array.from(section.words);
}
