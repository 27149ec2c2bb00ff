// Splits a whole file into tokens. It reports nothing, since a fault may lie in a group that `#if` skips, and its
// result depends on the text alone, so it can be kept between compiles.
import { LIMITS } from "../base/limits.js";
import { mixHash, type NameTable } from "./names.js";
import { Bits, fixedToken, makeToken, Token, TokenList } from "./token.js";

export interface LexedFile {
  /** Positions are offsets in the text. The last token is End. */
  readonly list: TokenList;
  /** The index of each Directive token. */
  readonly directives: readonly number[];
  /** The offset of a comment that runs off the end, or -1. */
  readonly unclosedComment: number;
}

const enum Char {
  Tab = 9,
  Newline = 10,
  Return = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Apostrophe = 39,
  Star = 42,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Backslash = 92,
  Ascii = 128,
}

const enum Class {
  Other,
  Letter,
  Digit,
}

/** What lexing looks up for each ASCII character. */
class Tables {
  readonly classes = new Uint8Array(Char.Ascii);
  /** The longer punctuation that a character makes of a shorter one, by `shorter * 128 + character`. */
  readonly punctuation = new Uint8Array(Token.FirstWord * Char.Ascii);

  constructor(names: NameTable) {
    for (let code = 0; code < Char.Ascii; code++) {
      if (isDigit(code)) this.classes[code] = Class.Digit;
      else if (/[\w$]/.test(String.fromCharCode(code))) this.classes[code] = Class.Letter;
    }
    const kinds = new Map([["", Token.End]]);
    for (let kind = Token.FirstPunctuation; kind < Token.FirstWord; kind++) kinds.set(names.spellingOf(kind), kind);
    for (const [spelling, kind] of kinds) {
      const shorter = kinds.get(spelling.slice(0, -1));
      if (spelling === "" || shorter === undefined) continue;
      this.punctuation[shorter * Char.Ascii + spelling.charCodeAt(spelling.length - 1)] = kind;
    }
  }
}

let tables: Tables | undefined;

const isDigit = (code: number): boolean => code >= Char.Zero && code <= Char.Nine;

/** `directives` is false for the text that `##` or `_Pragma` makes, where `#` is only punctuation. */
export function lex(source: string, names: NameTable, directives = true): LexedFile {
  tables ??= new Tables(names);
  return new Lexer(normalize(source), names, tables, directives).run();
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
const UNICODE_WORD = /[\p{ID_Continue}$]+/uy;

/** The end of what `pattern` matches at `start`, or `start`. */
function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

class Lexer {
  private readonly list: TokenList;
  private readonly directives: number[] = [];
  private unclosedComment = -1;
  /** Where the token or space that a helper has just read ends. */
  private end = 0;

  constructor(
    private readonly text: string,
    private readonly names: NameTable,
    private readonly tables: Tables,
    private readonly findsDirectives: boolean,
  ) {
    this.list = new TokenList(Math.min(text.length >> 2, LIMITS.tokens.most) + 8);
  }

  run(): LexedFile {
    for (let i = 0; i < this.text.length && this.list.length <= LIMITS.tokens.most; ) i = this.line(i);
    this.list.push(Token.End, Math.max(this.text.length - 1, 0));
    return { list: this.list, directives: this.directives, unclosedComment: this.unclosedComment };
  }

  /** Reads a line, with those that splices and comments join to it, and gives the start of the next. */
  private line(start: number): number {
    const text = this.text;
    const list = this.list;
    const classes = this.tables.classes;
    const first = list.length;
    let space: number = Bits.SpaceBefore;
    let i = start;
    for (let code = text.charCodeAt(i); code !== Char.Newline; code = text.charCodeAt(i)) {
      if (code === Char.Space || code === Char.Tab || code === Char.Return) {
        space = Bits.SpaceBefore;
        i++;
        continue;
      }
      const token = code < Char.Ascii && classes[code] === Class.Letter ? this.word(i) : this.other(i, code);
      if (token === Token.End) space = Bits.SpaceBefore;
      else {
        list.push(token | space, i);
        space = 0;
      }
      i = this.end;
    }
    if (list.length > first && (list.tokens[first] & Bits.Kind) === Token.Hash && this.findsDirectives) {
      list.tokens[first] = makeToken(Token.Directive, this.directives.length);
      this.directives.push(first);
      list.push(Token.EndOfDirective, i);
    }
    return i + 1;
  }

  private word(start: number): number {
    const text = this.text;
    const classes = this.tables.classes;
    let hash = 0;
    let i = start;
    let code = text.charCodeAt(i);
    do {
      hash = mixHash(hash, code);
      code = text.charCodeAt(++i);
    } while (code < Char.Ascii && classes[code] !== Class.Other);
    if (code >= Char.Ascii) return this.spelt(start, matchEnd(UNICODE_WORD, text, start), Token.Identifier);
    this.end = i;
    return this.names.intern(text, start, i, hash, Token.Identifier);
  }

  /** Anything but a word or a plain space. Gives End for what counts as a space. */
  private other(start: number, code: number): number {
    const text = this.text;
    const next = text.charCodeAt(start + 1);
    if (isDigit(code) || (code === Char.Dot && isDigit(next))) return this.number(start);
    if (code === Char.Slash && next === Char.Slash) return this.space(this.lineCommentEnd(start));
    if (code === Char.Slash && next === Char.Star) return this.space(this.blockCommentEnd(start));
    const punctuation = this.tables.punctuation;
    let kind: Token = code < Char.Ascii ? punctuation[code] : Token.End;
    if (kind === Token.End) return this.rare(start, code);
    let i = start + 1;
    for (let more = next; more < Char.Ascii && punctuation[kind * Char.Ascii + more] !== 0; ) {
      kind = punctuation[kind * Char.Ascii + more];
      more = text.charCodeAt(++i);
    }
    if (kind === Token.Dot && next === Char.Dot && text.charCodeAt(start + 2) === Char.Dot) {
      kind = Token.Ellipsis;
      i += 2;
    }
    this.end = i;
    return fixedToken(kind);
  }

  private number(start: number): number {
    const text = this.text;
    let i = start;
    while (isDigit(text.charCodeAt(i))) i++;
    const code = text.charCodeAt(i);
    const plain = code < Char.Ascii && code !== Char.Dot && this.tables.classes[code] === Class.Other;
    return this.spelt(start, plain ? i : matchEnd(NUMBER, text, start), Token.Number);
  }

  private rare(start: number, code: number): number {
    const text = this.text;
    if (code === Char.Quote) return this.string(start);
    const characterEnd = code === Char.Apostrophe ? matchEnd(CHARACTER, text, start) : start;
    if (characterEnd > start) return this.spelt(start, characterEnd, Token.Character);
    const spaceEnd = matchEnd(code === Char.Backslash ? SPLICE : UNICODE_SPACE, text, start);
    if (spaceEnd > start) return this.space(Math.min(spaceEnd, text.length - 1));
    const wordEnd = matchEnd(UNICODE_WORD, text, start);
    if (wordEnd > start) return this.spelt(start, wordEnd, Token.Identifier);
    return this.spelt(start, start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1), Token.Stray);
  }

  private string(start: number): number {
    const end = matchEnd(STRING, this.text, start);
    const closed = this.text.charCodeAt(end) === Char.Quote;
    this.end = closed ? end + 1 : Math.min(end, this.text.length - 1);
    const spelling = this.text.slice(start, this.end).replace(/\\\r?\n/g, "");
    return this.names.tokenFor(spelling, closed ? Token.String : Token.UnclosedString);
  }

  private lineCommentEnd(start: number): number {
    const text = this.text;
    let end = text.indexOf("\n", start);
    while (end + 1 < text.length) {
      const last = text.charCodeAt(end - 1) === Char.Return ? end - 2 : end - 1;
      if (text.charCodeAt(last) !== Char.Backslash) break;
      end = text.indexOf("\n", end + 1);
    }
    return end;
  }

  private blockCommentEnd(start: number): number {
    const close = this.text.indexOf("*/", start + 2);
    if (close >= 0) return close + 2;
    this.unclosedComment = start;
    return this.text.length - 1;
  }

  private spelt(start: number, end: number, kind: Token): number {
    this.end = end;
    return this.names.tokenIn(this.text, start, end, kind);
  }

  private space(end: number): Token {
    this.end = end;
    return Token.End;
  }
}
