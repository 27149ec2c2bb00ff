// Expands macros. What a macro gives is put on a stack of pending tokens, last token lowest, and is read again from
// there. When the stack is empty, reading goes on in the file.

import { LIMITS, limitExceeded } from "../base/limits.js";
import { NONE } from "../base/lists.js";
import type { Position } from "../base/position.js";
import { runDirective } from "./directives.js";
import type { Macro } from "./macro.js";
import * as messages from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import { substitute } from "./substitute.js";
import { idOf, isWord, kindOf, Token, TokenBits, type TokenList } from "./token.js";
import { type TokenRun, tokenCount } from "./token-run.js";

/** What an expansion costs besides its tokens. Its record of positions stays in memory until the compile ends. */
const STEPS_OF_AN_EXPANSION = 8;

export class Expander {
  /** The position of the token that was read last. */
  pos: Position = 0;
  /** Set while an `#if` is read, where `defined` is an operator. */
  inCondition = false;
  /** The tokens that `##` has made in the latest `expandFromFile`. */
  readonly pasted = new Set<number>();
  private readonly active: Macro[] = [];
  private depth = 0;

  /** `pending` is an empty list to work in. */
  constructor(
    private readonly preprocessor: Preprocessor,
    private readonly pending: TokenList,
  ) {}

  /** Expands the macro whose name is next in the file, and all that it leads to, into the output. */
  expandFromFile(): void {
    const output = this.preprocessor.output;
    if (this.pasted.size > 0) this.pasted.clear();
    do {
      const token = this.next();
      const pos = this.pos;
      if (!this.tryExpand(token, pos)) output.push(token, pos);
      this.preprocessor.limitTokens(output.length, pos);
    } while (this.hasPending());
  }

  /** The tokens between the parentheses after an operator such as `__has_include`. Empty if there are none. */
  readOperand(operator: string, pos: Position): TokenRun {
    return this.readArguments(operator, pos, 1)?.[0] ?? [];
  }

  /** Expands a macro's argument, or the rest of a directive, on its own. */
  expandRun(run: TokenRun): TokenRun {
    if (!this.holdsMacro(run)) return run;
    this.depth++;
    this.pending.push(Token.End, run[run.length - 1]);
    this.pushRun(run);
    const result: TokenRun = [];
    for (;;) {
      this.movePlainTokens(result);
      const token = this.next();
      if (token === Token.End) break;
      const pos = this.pos;
      if (this.inCondition && kindOf(token) === Token.Defined) this.copyDefined(token, result);
      else if (!this.tryExpand(token, pos)) result.push(token, pos);
      this.preprocessor.limitTokens(tokenCount(result), pos);
    }
    this.depth--;
    return result;
  }

  /** Reads the parenthesized arguments that come next, unexpanded. Commas stop dividing them at the `most`th. */
  private readArguments(name: string, pos: Position, most: number): TokenRun[] | undefined {
    if (this.peek() !== Token.LeftParen) return undefined;
    this.next();
    let run: TokenRun = [];
    const runs = [run];
    for (let depth = 0; ; ) {
      depth = this.moveArgumentTokens(run, depth);
      const kind = this.peek();
      if (kind === Token.Directive) {
        runDirective(this.preprocessor);
        continue;
      }
      if (kind === Token.End) return this.preprocessor.diagnostics.abort(messages.unclosedMacroCall, pos, name);
      const token = this.next();
      if (kind === Token.RightParen && depth-- === 0) return runs;
      if (kind === Token.LeftParen && ++depth > LIMITS.nesting.max) {
        this.preprocessor.diagnostics.abort(limitExceeded, this.pos, LIMITS.nesting);
      }
      if (kind === Token.Comma && depth === 0 && runs.length < most) {
        run = [];
        runs.push(run);
      } else run.push(token, this.pos);
    }
  }

  // Macro libraries spend most of their time in the next two, which move pending tokens to `run` until one needs a
  // closer look.

  /** Stops at the name of a macro. */
  private movePlainTokens(run: TokenRun): void {
    const { tokens, positions } = this.pending;
    const { macros } = this.preprocessor;
    let top = this.pending.length - 1;
    for (; top >= 0; top--) {
      const token = tokens[top];
      const kind = kindOf(token);
      if (kind === Token.End || kind === Token.EndOfMacro || kind === Token.Defined) break;
      if (isWord(kind) && macros.at(idOf(token)) !== undefined) break;
      run.push(token, positions[top]);
    }
    this.pending.length = top + 1;
  }

  /** Stops where the argument may end. `depth` counts the open parentheses, and the new count is the result. */
  private moveArgumentTokens(run: TokenRun, depth: number): number {
    const { tokens, positions } = this.pending;
    const { macros } = this.preprocessor;
    let open = depth;
    let top = this.pending.length - 1;
    for (; top >= 0 && open < LIMITS.nesting.max; top--) {
      const token = tokens[top];
      const kind = kindOf(token);
      if (kind === Token.End || kind === Token.EndOfMacro) break;
      if (open === 0 && (kind === Token.Comma || kind === Token.RightParen)) break;
      if (kind === Token.LeftParen) open++;
      else if (kind === Token.RightParen) open--;
      else if (isWord(kind) && macros.at(idOf(token))?.active) break;
      run.push(token, positions[top]);
    }
    this.pending.length = top + 1;
    return open;
  }

  private holdsMacro(run: TokenRun): boolean {
    for (let i = 0; i < run.length; i += 2) if (this.macroOf(run[i]) !== undefined) return true;
    return false;
  }

  private macroOf(token: number): Macro | undefined {
    const expandable = isWord(kindOf(token)) && (token & TokenBits.Frozen) === 0;
    return expandable ? this.preprocessor.macros.at(idOf(token)) : undefined;
  }

  /** Leaves the operand of `defined` unexpanded. */
  private copyDefined(defined: number, result: TokenRun): void {
    result.push(defined, this.pos);
    if (this.peek() === Token.LeftParen) result.push(this.next(), this.pos);
    if (isWord(this.peek())) result.push(this.next() | TokenBits.Frozen, this.pos);
  }

  /** Replaces a use of a macro by pending tokens. False if `token` starts none. */
  private tryExpand(token: number, pos: Position): boolean {
    const macro = this.macroOf(token);
    if (macro === undefined) return false;
    if (this.depth + this.active.length >= LIMITS.macroDepth.max) {
      this.preprocessor.diagnostics.abort(limitExceeded, pos, LIMITS.macroDepth);
    }
    if (macro.compute !== null) {
      const value = macro.compute(this.preprocessor, pos);
      if (value !== undefined) this.pushComputed(value, token & TokenBits.SpaceBefore, pos);
      return true;
    }
    if (macro.body.parameters !== null && this.peek() !== Token.LeftParen) return false;
    const { observer } = this.preprocessor;
    if (observer !== null) {
      observer.expanded(macro, pos);
      // A call that is still being typed would swallow the rest of the file. The parser reports it instead.
      if (macro.body.parameters !== null && !this.hasPending() && !this.isClosed()) return false;
    }
    const args = macro.body.parameters === null ? NONE : this.argumentsOf(macro, macro.body.parameters.size, pos);
    if (args !== undefined) this.pushExpansion(macro, args, token & TokenBits.SpaceBefore, pos);
    return true;
  }

  /** Whether the `(` that is next in the file has a `)`. */
  private isClosed(): boolean {
    const reading = this.preprocessor.reading;
    let depth = 0;
    for (let i = reading.index; reading.kindAt(i) !== Token.End; i++) {
      if (reading.kindAt(i) === Token.LeftParen) depth++;
      else if (reading.kindAt(i) === Token.RightParen && --depth === 0) return true;
    }
    this.preprocessor.spend(reading.header.lexed.length - reading.index, this.pos);
    return false;
  }

  private pushComputed(value: number | string, space: number, pos: Position): void {
    const { names, lexer } = this.preprocessor;
    if (typeof value === "number") {
      this.pending.push(names.tokenFor(`${value}`, Token.Number) | space, pos);
      return;
    }
    // The list ends in End, and its first token counts as following a space.
    const { tokens, length } = lexer.lex(value, false);
    for (let i = length - 2; i >= 0; i--)
      this.pending.push(i > 0 ? tokens[i] : (tokens[i] & ~TokenBits.SpaceBefore) | space, pos);
  }

  private argumentsOf(macro: Macro, wanted: number, pos: Position): TokenRun[] | undefined {
    const name = macro.name.text;
    const args = this.readArguments(name, pos, macro.body.variadic ? wanted : Number.POSITIVE_INFINITY) ?? [];
    if (wanted === 0 && args.length === 1 && args[0].length === 0) return args;
    if (macro.body.variadic && args.length === wanted - 1) args.push([]);
    if (args.length === wanted) return args;
    this.preprocessor.diagnostics
      .report(messages.macroArgumentCount, pos, name, wanted, args.length)
      .note(macro.pos, "the macro is defined here");
    return undefined;
  }

  private pushExpansion(macro: Macro, args: readonly TokenRun[], space: number, pos: Position): void {
    const body = macro.body.tokens;
    const pending = this.pending;
    this.preprocessor.spend(body.length + STEPS_OF_AN_EXPANSION, pos);
    if (body.length === 0) return;
    const start = this.preprocessor.session.sources.add(macro, pos);
    const run = macro.body.verbatim ? null : substitute(this.preprocessor, macro, args, start);
    if (run?.length === 0) return;
    macro.active = true;
    this.active.push(macro);
    pending.push(Token.EndOfMacro, pos);
    if (run !== null) this.pushRun(run);
    else for (let i = body.length - 1; i >= 0; i--) pending.push(body[i], start + i);
    const { tokens, length } = pending;
    tokens[length - 1] = (tokens[length - 1] & ~TokenBits.SpaceBefore) | space;
  }

  private pushRun(run: TokenRun): void {
    // Copying a token costs about half as much as reading one.
    this.preprocessor.spend(Math.floor(tokenCount(run) / 2), run[1]);
    const { pending } = this;
    pending.reserve(tokenCount(run));
    const { tokens, positions } = pending;
    for (let i = run.length - 2; i >= 0; i -= 2) {
      tokens[pending.length] = run[i];
      positions[pending.length++] = run[i + 1];
    }
  }

  /** Also ends the expansions that have been read through. */
  private hasPending(): boolean {
    const pending = this.pending;
    while (pending.length > 0 && pending.tokens[pending.length - 1] === Token.EndOfMacro) {
      pending.length--;
      (this.active.pop() as Macro).active = false;
    }
    return pending.length > 0;
  }

  private peek(): Token {
    const reading = this.preprocessor.reading;
    return this.hasPending() ? kindOf(this.pending.tokens[this.pending.length - 1]) : reading.kindAt(reading.index);
  }

  private next(): number {
    if (!this.hasPending()) {
      const reading = this.preprocessor.reading;
      this.pos = reading.positionAt(reading.index);
      return reading.tokens[reading.index++];
    }
    const top = --this.pending.length;
    this.pos = this.pending.positions[top];
    const token = this.pending.tokens[top];
    return this.macroOf(token)?.active ? token | TokenBits.Frozen : token;
  }
}
