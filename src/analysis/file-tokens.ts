// The tokens of one file as it is written, with its directives and the code that conditionals leave out.

import type { Name } from "../base/name.js";
import { lastAtOrBefore } from "../base/search.js";
import type { SourceFile } from "../base/sources.js";
import type { NameTable } from "../preprocess/names.js";
import type { Preprocessor } from "../preprocess/preprocessor.js";
import { closerOf, isBoundary, kindOf, OPENING_BRACKETS, Token } from "../preprocess/token.js";
import type { TextRange } from "./results.js";

/** Tokens in the order of the text. */
export class TokenSequence {
  readonly tokens: number[] = [];
  readonly offsets: number[] = [];

  constructor(private readonly names: NameTable) {}

  push(token: number, offset: number): void {
    this.tokens.push(token);
    this.offsets.push(offset);
  }

  /** End outside the sequence. */
  kindAt(index: number): Token {
    return index >= 0 && index < this.tokens.length ? kindOf(this.tokens[index]) : Token.End;
  }

  nameAt(index: number): Name {
    return this.names.nameOf(this.tokens[index]);
  }

  textAt(index: number): string {
    const kind = this.kindAt(index);
    return kind === Token.Directive ? "#" : isBoundary(kind) ? "" : this.nameAt(index).text;
  }

  rangeAt(index: number): TextRange {
    return { start: this.offsets[index], end: this.offsets[index] + this.textAt(index).length };
  }

  /** The last token that starts before `offset`, or -1. */
  indexBefore(offset: number): number {
    return lastAtOrBefore(this.offsets, offset - 1);
  }

  /** The bracket that pairs with the one at `index`, or -1. */
  partnerOf(index: number): number {
    const kind = this.kindAt(index);
    const opener = OPENING_BRACKETS.find((each) => closerOf(each) === kind);
    const partner = opener ?? closerOf(kind);
    const step = opener === undefined ? 1 : -1;
    let depth = 0;
    for (let i = index; this.kindAt(i) !== Token.End; i += step) {
      if (this.kindAt(i) === kind) depth++;
      else if (this.kindAt(i) === partner && --depth === 0) return i;
    }
    return -1;
  }
}

export interface DirectiveLine extends TextRange {
  readonly name: string;
  /** The index of its `#` among all the tokens. */
  readonly index: number;
}

export class FileTokens {
  readonly all: TokenSequence;
  /** Those outside directives and inactive code. */
  readonly code: TokenSequence;
  readonly directives: DirectiveLine[] = [];

  constructor(
    file: SourceFile,
    { lexer, names }: Preprocessor,
    readonly inactive: readonly TextRange[],
  ) {
    this.all = new TokenSequence(names);
    this.code = new TokenSequence(names);
    const { tokens, positions, length } = lexer.lex(file.text, true);
    let hash = -1;
    let nextInactive = 0;
    for (let i = 0; i < length - 1; i++) {
      const offset = positions[i];
      this.all.push(tokens[i], offset);
      while (inactive[nextInactive]?.end <= offset) nextInactive++;
      if (kindOf(tokens[i]) === Token.Directive) hash = i;
      else if (kindOf(tokens[i]) === Token.EndOfDirective) {
        this.directives.push({ name: this.all.textAt(hash + 1), index: hash, start: positions[hash], end: offset });
        hash = -1;
      } else if (hash < 0 && !(inactive[nextInactive]?.start <= offset)) this.code.push(tokens[i], offset);
    }
  }

  directiveAt(offset: number): DirectiveLine | undefined {
    return this.directives.find(({ start, end }) => start < offset && offset <= end);
  }

  isInactive(offset: number): boolean {
    return this.inactive.some(({ start, end }) => start <= offset && offset < end);
  }

  /** The tokens that make sense together at `offset`. */
  around(offset: number): TokenSequence {
    return this.directiveAt(offset) || this.isInactive(offset) ? this.all : this.code;
  }
}

export const isStatementBoundary = (kind: Token): boolean =>
  isBoundary(kind) || kind === Token.Semicolon || kind === Token.LeftBrace || kind === Token.RightBrace;
