// Splits a whole file into tokens. It reports nothing, since a fault may lie in a group that `#if` skips, and its
// result depends on the text alone, so it can be kept between compiles.

import { LIMITS } from "../base/limits.js";
import { remember } from "../base/maps.js";
import { mixHash, type NameTable } from "./names.js";
import {
  fixedToken,
  idOf,
  isLonePunctuation,
  kindOf,
  makeToken,
  punctuationKinds,
  Token,
  TokenBits,
  TokenList,
} from "./token.js";

/** Positions are offsets in the text. The last token is End. */
export class LexedFile extends TokenList {
  /** The index of each Directive token. */
  readonly directives: number[] = [];
  /** The offset of a comment that runs off the end, or -1. */
  unclosedComment = -1;
}

const enum Char {
  Newline = 10,
  Return = 13,
  Quote = 34,
  Apostrophe = 39,
  Star = 42,
  Dot = 46,
  Slash = 47,
  Backslash = 92,
  LowerF = 102,
  /** Stands for every character that is not ASCII. */
  Wide = 127,
  Count = 128,
}

/** A character's class is one of these, or the kind of the punctuation that it is by itself. */
const enum CharacterClass {
  /** A quote, a backslash, a newline, or anything that is not ASCII. */
  Rare,
  Space,
  // These two are above every kind of punctuation, so that one comparison finds both.
  Digit = 254,
  Letter,
}

const continuesWord = (characterClass: number): boolean => characterClass >= CharacterClass.Digit;

/**
 * By `shorter * Char.Count + character`, the longer punctuation that a character makes of a shorter one. The first
 * row has the classes.
 */
let transitions: Uint8Array | undefined;

function makeTransitions(names: NameTable): Uint8Array {
  const table = new Uint8Array(Token.FirstWord * Char.Count);
  for (let code = 0; code < Char.Count; code++) {
    const character = String.fromCharCode(code);
    if (/\d/.test(character)) table[code] = CharacterClass.Digit;
    else if (/[\w$]/.test(character)) table[code] = CharacterClass.Letter;
    else if (" \t\r".includes(character)) table[code] = CharacterClass.Space;
  }
  for (const kind of punctuationKinds()) {
    const spelling = names.spellingOf(kind);
    const last = spelling.length - 1;
    // Two dots are no token, so no step leads to `...`.
    if (kind === Token.Ellipsis) continue;
    // The id of a fixed spelling is its kind, and that of the empty one is 0, which is the first row.
    table[names.nameFor(spelling.slice(0, last)).id * Char.Count + spelling.charCodeAt(last)] = kind;
  }
  return table;
}

/**
 * Keeps every line's offsets, but makes a lone CR a newline and moves a line splice from inside a word to its end.
 * The newline at the end spares the scanning loops a bounds check.
 */
function normalize(source: string): string {
  let text = source;
  if (text.includes("\r")) text = text.replace(/\r(?!\n)/g, "\n");
  if (text.includes("\\")) {
    // In Shift-JIS, the second byte of a character may be that of a backslash.
    text = text.replace(/\ufffd\\(?=\r?\n)/g, "\ufffd ");
    text = text.replace(
      /\\(?<=\w\\)\r?\n\w+(?:\\\r?\n\w+)*/g,
      (run) => run.replace(/\W/g, "") + run.replace(/\w/g, ""),
    );
  }
  return text.endsWith("\n") ? text : `${text}\n`;
}

// The dot of `1.xxx` is not part of the number.
const NUMBER = /0[xX][\da-fA-F.]*[pP][+-]?\d\w*|0[xX]\w*|1\.#INF\w*|\d*(?:\.(?![xyzwrgba])\d*)?(?:[eE][+-]\d)?\w*/y;
const STRING = /"(?:[^"\\\n]+|\\\r?\n|\\.)*/y;
const CHARACTER = /'(?:[^'\\\n]|\\[^\n]\w{0,4})'/y;
const SPLICE = /\\[ \t]*\r?\n/y;
// Old editors end a file with NULs or a Ctrl-Z.
const UNICODE_SPACE = /[\s\u200b\0\cZ]/y;

/** The end of what `pattern` matches at `start`, or `start`. */
function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

const ENCODER = new TextEncoder();
/** A guess, for the first size of a list. */
const CHARACTERS_PER_TOKEN = 4;

export class Lexer {
  private readonly transitions: Uint8Array;
  private text = "";
  /** A byte for each character of the text, since bytes are read much faster than a string. */
  private bytes = new Uint8Array(0);
  /** Where the token or space that a helper has just read ends. */
  private end = 0;
  /** The token that `##` makes, by the ids of its left and right sides. Macro libraries join the same few many times. */
  private readonly joined = new Map<number, Map<number, number>>();

  constructor(readonly names: NameTable) {
    transitions ??= makeTransitions(names);
    this.transitions = transitions;
  }

  /** `findsDirectives` is false for the text that `##` or `_Pragma` makes, where `#` is only punctuation. */
  lex(source: string, findsDirectives: boolean): LexedFile {
    const text = normalize(source);
    const { length } = text;
    this.text = text;
    if (length > this.bytes.length) this.bytes = new Uint8Array(length * 2);
    const { read, written } = ENCODER.encodeInto(text, this.bytes);
    // UTF-8 would move the offsets, so each wide character is replaced by one byte.
    if (read < length || written > length) ENCODER.encodeInto(text.replace(/[^\0-~]/g, "\x7f"), this.bytes);
    const file = new LexedFile(Math.min(Math.floor(length / CHARACTERS_PER_TOKEN), LIMITS.tokens.max) + 8);
    for (let i = 0; i < length && file.length <= LIMITS.tokens.max; i++) {
      const first = file.length;
      i = this.readLine(file, i);
      if (file.length > first && kindOf(file.tokens[first]) === Token.Hash && findsDirectives) {
        file.tokens[first] = makeToken(Token.Directive, file.directives.length);
        file.directives.push(first);
        file.push(Token.EndOfDirective, i);
      }
    }
    file.push(Token.End, length - 1);
    return file;
  }

  /** The one token that two spell together, or End if they do not make one. */
  join(left: number, right: number): number {
    const { names, joined } = this;
    const byRight = joined.get(idOf(left)) ?? remember(joined, idOf(left), new Map());
    const known = byRight.get(idOf(right));
    if (known !== undefined) return known;
    const text = names.textOf(left) + names.textOf(right);
    const token = /^[A-Za-z_]\w*$/.test(text)
      ? names.tokenFor(text, Token.Identifier)
      : this.lex(text, false).tokens[0];
    return names.textOf(token) === text ? remember(byRight, idOf(right), token) : Token.End;
  }

  /** Reads a line, with those that splices and comments join to it, and gives the offset of its newline. */
  private readLine(file: LexedFile, from: number): number {
    const { bytes, transitions } = this;
    let space: number = TokenBits.SpaceBefore;
    let i = from;
    for (let code = bytes[i]; code !== Char.Newline; code = bytes[i]) {
      const start = i++;
      const kind = transitions[code];
      let token: number = Token.End;
      if (kind === CharacterClass.Letter) {
        let hash = code;
        for (code = bytes[i]; continuesWord(transitions[code]); code = bytes[++i]) hash = mixHash(hash, code);
        if (code !== Char.Wide) token = this.names.intern(this.text, bytes, start, i, hash, Token.Identifier);
      } else if (isLonePunctuation(kind)) token = fixedToken(kind);
      else if (kind === CharacterClass.Space) while (bytes[i] === code) i++;
      if (token === Token.End && kind !== CharacterClass.Space) {
        token = this.readOtherToken(file, start, kind);
        i = this.end;
      }
      if (token === Token.End) space = TokenBits.SpaceBefore;
      else {
        file.push(token | space, start);
        space = 0;
      }
    }
    return i;
  }

  /** Anything but a plain word, a plain space or a bracket. Gives End for what counts as a space. */
  private readOtherToken(file: LexedFile, start: number, first: number): number {
    const { bytes, transitions } = this;
    let i = start + 1;
    const next = bytes[i];
    if (first === CharacterClass.Digit || (first === Token.Dot && transitions[next] === CharacterClass.Digit))
      return this.readNumber(start);
    if (first === CharacterClass.Rare || first === CharacterClass.Letter) return this.readRareToken(start);
    if (first === Token.Slash && next === Char.Slash) return this.skipLineComment(start);
    if (first === Token.Slash && next === Char.Star) return this.skipBlockComment(file, start);
    let kind = first;
    while (transitions[kind * Char.Count + bytes[i]] !== 0) kind = transitions[kind * Char.Count + bytes[i++]];
    const isEllipsis = next === Char.Dot && kind === Token.Dot && bytes[start + 2] === Char.Dot;
    this.end = isEllipsis ? start + 3 : i;
    return fixedToken(isEllipsis ? Token.Ellipsis : kind);
  }

  /** Numbers such as `1`, `0.5` and `2.0f` need no pattern. */
  private readNumber(start: number): number {
    const { bytes, transitions } = this;
    let i = start;
    while (transitions[bytes[i]] === CharacterClass.Digit) i++;
    if (bytes[i] === Char.Dot && transitions[bytes[i + 1]] === CharacterClass.Digit) {
      do i++;
      while (transitions[bytes[i]] === CharacterClass.Digit);
    }
    if (bytes[i] === Char.LowerF) i++;
    this.end = !continuesWord(transitions[bytes[i]]) && bytes[i] !== Char.Dot ? i : matchEnd(NUMBER, this.text, start);
    let hash = 0;
    for (i = start; i < this.end; i++) hash = mixHash(hash, bytes[i]);
    return this.names.intern(this.text, bytes, start, i, hash, Token.Number);
  }

  private readRareToken(start: number): number {
    const text = this.text;
    const code = this.bytes[start];
    if (code === Char.Quote) {
      const end = matchEnd(STRING, text, start);
      const closed = this.bytes[end] === Char.Quote && end < text.length;
      return this.tokenUpTo(start, closed ? end + 1 : end, closed ? Token.String : Token.UnclosedString);
    }
    const characterEnd = code === Char.Apostrophe ? matchEnd(CHARACTER, text, start) : start;
    if (characterEnd > start) return this.tokenUpTo(start, characterEnd, Token.Character);
    const spaceEnd = matchEnd(code === Char.Backslash ? SPLICE : UNICODE_SPACE, text, start);
    if (spaceEnd > start) return this.skipTo(spaceEnd);
    // This pattern takes a while to load, so it is made only where it is needed.
    const wordEnd = matchEnd(/[\p{ID_Continue}$]+/uy, text, start);
    if (wordEnd > start) return this.tokenUpTo(start, wordEnd, Token.Identifier);
    return this.tokenUpTo(start, start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1), Token.Stray);
  }

  private skipLineComment(start: number): Token {
    const { text, bytes } = this;
    let end = start;
    let isSpliced = true;
    while (isSpliced) {
      end = text.indexOf("\n", end + 1);
      const last = bytes[end - 1] === Char.Return ? end - 2 : end - 1;
      isSpliced = bytes[last] === Char.Backslash && end + 1 < text.length;
    }
    return this.skipTo(end);
  }

  private skipBlockComment(file: LexedFile, start: number): Token {
    const close = this.text.indexOf("*/", start + 2);
    if (close < 0) file.unclosedComment = start;
    return this.skipTo(close < 0 ? this.text.length : close + 2);
  }

  private tokenUpTo(start: number, end: number, kind: Token): number {
    this.skipTo(end);
    return this.names.tokenFor(this.text.slice(start, this.end).replace(/\\\r?\n/g, ""), kind);
  }

  /** Goes on to `end`, but never past the last newline. */
  private skipTo(end: number): Token {
    this.end = Math.min(end, this.text.length - 1);
    return Token.End;
  }
}
