// One section of a module: a growing run of words.
import type { Op } from "../grammar/enums.generated.js";

/** An instruction's length is held in 16 bits. */
export const MOST_WORDS = 0xffff;

export class Section {
  length = 0;

  /** `words` is its room until that is full. */
  constructor(public words: Uint32Array) {}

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
    this.begin(op, count + (bytes.length >> 2) + 1);
    if (count > 0) this.put(a);
    if (count > 1) this.put(b);
    for (let i = 0; i <= bytes.length; i += 4) this.put(wordAt(bytes, i));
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

/** Four bytes, with zeros past the end. */
function wordAt(bytes: string, start: number): number {
  let word = 0;
  for (let i = Math.min(start + 4, bytes.length) - 1; i >= start; i--) word = (word << 8) | bytes.charCodeAt(i);
  return word;
}

/** The words of a string operand. */
export function stringOperand(text: string): number[] {
  const bytes = utf8(text);
  const words: number[] = [];
  for (let i = 0; i <= bytes.length; i += 4) words.push(wordAt(bytes, i));
  return words;
}
