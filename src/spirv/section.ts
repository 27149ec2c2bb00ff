// One section of a module: a growing run of words.
import type { Op } from "../grammar/enums.generated.js";

/** An instruction's length is held in 16 bits. */
export const MAX_WORDS = 0xffff;

export class Section {
  /** As signed integers. A typed array takes longer to allocate than a small section does to write. */
  readonly words: number[] = [];

  /** Starts an instruction. Exactly `operands` words must then be `put`. */
  begin(op: Op, operands: number): void {
    this.words.push(((operands + 1) << 16) | op);
  }

  put(word: number): void {
    this.words.push(word | 0);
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
    const { words } = this;
    const start = words.push(op) - 1;
    if (count > 0) this.put(a);
    if (count > 1) this.put(b);
    pushText(words, text);
    words[start] |= (words.length - start) << 16;
  }
}

/** The text in UTF-8, one byte a character, without the NULs that would end it early. */
function utf8(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => (byte ? String.fromCharCode(byte) : " ")).join("");
}

/** Four bytes to a word, and at least one zero after them. */
function pushText(words: number[], text: string, isEncoded = false): number[] {
  const start = words.length;
  let word = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if ((code === 0 || code >= 0x80) && !isEncoded) {
      words.length = start;
      return pushText(words, utf8(text), true);
    }
    word |= code << ((i & 3) * 8);
    if ((i & 3) < 3) continue;
    words.push(word);
    word = 0;
  }
  words.push(word);
  return words;
}

/** The words of a string operand. */
export const stringOperand = (text: string): number[] => pushText([], text);
