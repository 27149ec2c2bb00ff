// Interns the spelling of every token, straight from the source text, so that no later phase hashes a string.

import { type Name, NameMap } from "../base/name.js";
import { type NumberValue, parseNumber } from "./literals.js";
import { FIXED_SPELLINGS } from "./spellings.js";
import { fixedToken, idOf, makeToken, Token } from "./token.js";

export const EMPTY_NAME: Name = { id: 0, text: "" };

export const mixHash = (hash: number, code: number): number => (Math.imul(hash, 31) + code) | 0;

// A mask of `slots.length - 2` wraps an index and keeps it even, so that it is that of a pair.
export class NameTable {
  /** For the parser, whether each name that it has met is a built-in type's. That depends on the spelling alone. */
  readonly builtinTypes = new NameMap<boolean>();
  private readonly numbers = new NameMap<NumberValue>();

  /** `slots` is an open-addressed table of pairs: a token (0 where there is none) and its spelling's hash. */
  private constructor(
    readonly list: Name[],
    private slots: Int32Array,
  ) {}

  /** A table that holds only punctuation and keywords. */
  static ofKeywords(): NameTable {
    const table = new NameTable(new Array<Name>(Token.FirstPunctuation).fill(EMPTY_NAME), new Int32Array(2048));
    for (const spelling of FIXED_SPELLINGS) table.tokenFor(spelling, table.list.length);
    return table;
  }

  copy(): NameTable {
    return new NameTable(this.list.slice(), this.slots.slice());
  }

  /** The token spelt by an ASCII part of `text`, which `bytes` also holds. A new spelling gets the given kind. */
  intern(text: string, bytes: Uint8Array, start: number, end: number, hash: number, kind: Token): number {
    const slots = this.slots;
    const mask = slots.length - 2;
    let slot = firstSlot(hash, mask);
    for (let token = slots[slot]; token !== 0; token = slots[slot]) {
      if (slots[slot + 1] === hash && spells(this.textOf(token), bytes, start, end)) return token;
      slot = (slot + 2) & mask;
    }
    return this.add(slot, text.slice(start, end), hash, kind);
  }

  tokenFor(spelling: string, kind: Token): number {
    const slots = this.slots;
    const mask = slots.length - 2;
    let hash = 0;
    for (let i = 0; i < spelling.length; i++) hash = mixHash(hash, spelling.charCodeAt(i));
    let slot = firstSlot(hash, mask);
    while (slots[slot] !== 0 && this.textOf(slots[slot]) !== spelling) slot = (slot + 2) & mask;
    return slots[slot] || this.add(slot, spelling, hash, kind);
  }

  nameFor(spelling: string): Name {
    return spelling === "" ? EMPTY_NAME : this.nameOf(this.tokenFor(spelling, Token.Identifier));
  }

  nameOf(token: number): Name {
    return this.list[idOf(token)];
  }

  textOf(token: number): string {
    return this.list[idOf(token)].text;
  }

  spellingOf(kind: Token): string {
    return this.textOf(fixedToken(kind));
  }

  /** The value of a Number token, worked out once for each spelling. */
  numberOf(token: number): NumberValue {
    let number = this.numbers.at(idOf(token));
    if (number === undefined) {
      number = parseNumber(this.textOf(token));
      this.numbers.set(this.nameOf(token), number);
    }
    return number;
  }

  private add(slot: number, text: string, hash: number, kind: Token): number {
    const id = this.list.length;
    this.list.push({ id, text });
    this.slots[slot] = makeToken(kind, id);
    this.slots[slot + 1] = hash;
    // The table is kept at most half full, and each pair takes two slots.
    if (id * 4 > this.slots.length) this.grow();
    return makeToken(kind, id);
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 4);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = firstSlot(old[from + 1], mask);
      while (slots[slot] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

/** Names such as `v1`, `v2`... have neighbouring hashes, which would form long runs unless they were scattered. */
function firstSlot(hash: number, mask: number): number {
  const scattered = Math.imul(hash, 0x9e3779b1);
  return (scattered ^ (scattered >>> 15)) & mask;
}

function spells(spelling: string, bytes: Uint8Array, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let i = 0; i < spelling.length; i++) if (spelling.charCodeAt(i) !== bytes[start + i]) return false;
  return true;
}
