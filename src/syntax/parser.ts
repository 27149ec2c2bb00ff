// The parser's place in the tokens. The grammar is in the files beside this one, as functions that take a Parser.
// Every choice is made by looking ahead, never by backtracking. A syntax error throws to the nearest list of
// statements or declarations, which recovers.

import type { Diagnostics, Report } from "../base/diagnostics.js";
import { LIMITS, limitExceeded } from "../base/limits.js";
import { blankList, NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { NameTable } from "../preprocess/names.js";
import type { Tokens } from "../preprocess/preprocess.js";
import type { Pragma } from "../preprocess/preprocessor.js";
import { isName, kindOf, Token } from "../preprocess/token.js";
import type { Expression } from "./ast.js";
import { NameKinds } from "./meanings.js";
import * as messages from "./messages.js";
import { unsupportedFeatureAt } from "./unsupported.js";

/** Thrown once a syntax error is reported. */
export class SyntaxFailure extends Error {}

export class Parser {
  readonly tokens: Int32Array;
  readonly positions: Int32Array;
  readonly names: NameTable;
  readonly diagnostics: Diagnostics;
  readonly nameKinds: NameKinds;
  readonly skippedNames = new Set<Name>();
  readonly parenthesized = new Set<Expression>();
  readonly abutting = new Set<Position>();
  /** The index of End. */
  readonly last: number;
  index = 0;
  /** The kind of the token at `index`. */
  kind: Token;
  depth = 0;
  /** Directly inside `<...>`, where `>` is not an operator. */
  inTemplateArguments = false;
  private readonly pragmas: readonly Pragma[];
  private nextPragma = 0;
  private packingInForce = Modifier.None;
  private lastFaultIndex = -1;
  /** The items of every list that is being read, innermost last. */
  private readonly gathered: unknown[] = [];
  gatheredCount = 0;

  constructor(
    tokens: Tokens,
    readonly session: Session,
    isBuiltinType: (name: string) => boolean,
  ) {
    this.tokens = tokens.list.tokens;
    this.positions = tokens.list.positions;
    this.names = tokens.names;
    this.pragmas = tokens.pragmas;
    this.last = tokens.list.length - 1;
    this.diagnostics = session.diagnostics;
    this.nameKinds = new NameKinds(isBuiltinType, tokens.names.builtinTypes);
    this.kind = kindOf(this.tokens[0]);
  }

  get pos(): Position {
    return this.positions[this.index];
  }

  get text(): string {
    return this.names.textOf(this.tokens[this.index]);
  }

  kindAt(index: number): Token {
    return index >= 0 && index <= this.last ? kindOf(this.tokens[index]) : Token.End;
  }

  nameAt(index: number): Name {
    return this.names.nameOf(this.tokens[index]);
  }

  peek(ahead: number): Token {
    return this.kindAt(this.index + ahead);
  }

  /** Unlike a comparison with `kind`, this does not make the type checker believe that `kind` stays as it is. */
  at(kind: Token): boolean {
    return this.kind === kind;
  }

  /** Moves past a token that is not End, and gives its position. */
  advance(): Position {
    const index = this.index++;
    this.kind = kindOf(this.tokens[index + 1]);
    return this.positions[index];
  }

  moveTo(index: number): void {
    this.index = Math.min(index, this.last);
    this.kind = kindOf(this.tokens[this.index]);
  }

  accept(kind: Token): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: Token): Position {
    return this.kind === kind ? this.advance() : this.fail(`'${this.names.spellingOf(kind)}'`);
  }

  expectName(what: string): Name {
    if (!isName(this.kind)) this.fail(what);
    this.advance();
    return this.nameAt(this.index - 1);
  }

  /** A `;` that is missing at the end of a line or block is reported there, and parsing goes on as if it were not. */
  expectSemicolon(): Position {
    if (this.kind === Token.Semicolon) return this.advance();
    const previous = this.positions[this.index - 1];
    const sources = this.session.sources;
    const endsLine =
      this.kind === Token.RightBrace || sources.locate(previous)?.line !== sources.locate(this.pos)?.line;
    if (!endsLine || this.kind === Token.Stray) this.fail("';'");
    const text = this.nameAt(this.index - 1).text;
    this.diagnostics.report(messages.missingSemicolon, previous, text).suggest(`${text};`);
    return previous;
  }

  gather(item: unknown): void {
    this.gathered[this.gatheredCount++] = item;
  }

  /** What was gathered since the count was `start`. An array grown by `push` would be mostly spare room. */
  take<T>(start: number): T[] {
    const items = blankList<T>(this.gatheredCount - start);
    for (let i = 0; i < items.length; i++) items[i] = this.gathered[start + i] as T;
    this.gatheredCount = start;
    return items;
  }

  /** Reads items that commas separate, and the `)` after them. */
  listOf<T>(parseItem: (parser: Parser) => T): readonly T[] {
    if (this.accept(Token.RightParen)) return NONE;
    const first = this.gatheredCount;
    do this.gather(parseItem(this));
    while (this.accept(Token.Comma));
    if (!this.accept(Token.RightParen)) this.fail("',' or ')'");
    return this.take(first);
  }

  /** Goes one level deeper, until `leave`. */
  enter(): void {
    if (++this.depth > LIMITS.nesting.max) this.diagnostics.abort(limitExceeded, this.pos, LIMITS.nesting);
  }

  leave(): void {
    this.depth--;
  }

  /** What the last `#pragma pack_matrix` before this token asked for. */
  packing(): Modifier {
    while (this.nextPragma < this.pragmas.length && this.pragmas[this.nextPragma].index <= this.index) {
      this.packingInForce = this.pragmas[this.nextPragma++].packing || this.packingInForce;
    }
    return this.packingInForce;
  }

  fail(wanted: string): never {
    this.reportExpected(wanted);
    throw new SyntaxFailure();
  }

  /** Fails at a token that starts something which HLSL or this compiler lacks. `feature` is a plural. */
  refuse(feature: string): never {
    this.diagnostics.report(messages.unsupportedSyntax, this.pos, feature);
    throw new SyntaxFailure();
  }

  /** Reports that this token is not what was wanted, unless an error was already reported at it. */
  reportExpected(wanted: string): Report | undefined {
    if (this.lastFaultIndex === this.index) return undefined;
    this.lastFaultIndex = this.index;
    if (this.kind === Token.UnclosedString) return this.diagnostics.report(messages.unclosedString, this.pos);
    if (this.kind === Token.Stray)
      return this.diagnostics.report(messages.strayCharacter, this.pos, describe(this.text));
    const feature = unsupportedFeatureAt(this);
    if (feature !== undefined) return this.diagnostics.report(messages.unsupportedSyntax, this.pos, feature);
    const found = this.kind === Token.End ? "the end of the file" : `'${this.text}'`;
    return this.diagnostics.report(messages.expected, this.pos, wanted, found);
  }
}

function describe(character: string): string {
  if (/^[!-~]$/.test(character)) return `'${character}'`;
  return `character U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}
