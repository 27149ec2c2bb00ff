// Expands macros. What a macro gives is put on a stack of pending tokens, last token lowest, and is read again from
// there. When the stack is empty, reading goes on in the file.

import { LIMITS, limitExceeded } from "../base/limits.js";
import type { Position } from "../base/position.js";
import { runDirective } from "./directives.js";
import type { Macro } from "./macro.js";
import * as messages from "./messages.js";
import type { Preprocessor } from "./preprocessor.js";
import { NO_RUN, RunStack } from "./run-stack.js";
import { substitute } from "./substitute.js";
import { idOf, isWord, kindOf, Token, TokenBits, type TokenList } from "./token.js";
import type { TokenRun } from "./token-run.js";

/** What an expansion costs besides its tokens. Its record of positions stays in memory until the compile ends. */
const STEPS_OF_AN_EXPANSION = 8;

export class Expander {
  /** The position of the token that was read last. */
  pos: Position = 0;
  /** Set while an `#if` is read, where `defined` is an operator. */
  inCondition = false;
  /** The tokens that `##` has made in the latest `expandFromFile`. */
  readonly pasted = new Set<number>();
  readonly runs: RunStack;
  private readonly active: Macro[] = [];
  private depth = 0;

  /** `pending` and `held` are empty lists to work in. */
  constructor(
    private readonly preprocessor: Preprocessor,
    readonly pending: TokenList,
    held: TokenList,
  ) {
    this.runs = new RunStack(held);
  }

  /** Expands the macro whose name is next in the file, and all that it leads to, into the output. */
  expandFromFile(): void {
    const output = this.preprocessor.output;
    if (this.pasted.size > 0) this.pasted.clear();
    do {
      const token = this.next();
      const pos = this.pos;
      if (!this.tryExpand(token, pos)) output.push(token, pos);
      this.movePlainTokens(output);
      this.preprocessor.limitTokens(output.length, pos);
    } while (this.hasPending());
  }

  /** The tokens between the parentheses after an operator such as `__has_include`. Empty if there are none. */
  readOperand(operator: string, pos: Position): TokenRun {
    if (this.peek() !== Token.LeftParen) return [];
    const run = this.readArguments(operator, pos, 1);
    const operand = this.runs.copyOf(run);
    this.runs.dropFrom(run);
    return operand;
  }

  /** Expands the rest of a directive on its own. */
  expandRun(written: TokenRun): TokenRun {
    const { runs } = this;
    const run = runs.open();
    for (let i = 0; i < written.length; i += 2) runs.list.push(written[i], written[i + 1]);
    const expansion = this.expansionOf(run);
    const result = expansion === run ? written : runs.copyOf(expansion);
    runs.dropFrom(run);
    return result;
  }

  /** The run that `run` expands to on its own. */
  expansionOf(run: number): number {
    const { expansions } = this.runs;
    if (expansions[run] === NO_RUN) expansions[run] = this.holdsMacro(run) ? this.expandAlone(run) : run;
    return expansions[run];
  }

  private expandAlone(run: number): number {
    const { runs } = this;
    const { list } = runs;
    this.depth++;
    this.pushRun(run);
    const result = runs.open();
    const start = list.length;
    for (;;) {
      this.movePlainTokens(list);
      const token = this.next();
      if (token === Token.End) break;
      const pos = this.pos;
      if (this.inCondition && kindOf(token) === Token.Defined) this.copyDefined(token, list);
      else if (!this.tryExpand(token, pos)) list.push(token, pos);
      this.preprocessor.limitTokens(list.length - start, pos);
    }
    this.depth--;
    return result;
  }

  /**
   * Reads the parenthesized arguments that come next into a run each, unexpanded, and gives the first. Commas stop
   * dividing them at the `most`th.
   */
  private readArguments(name: string, pos: Position, most: number): number {
    const { runs } = this;
    this.next();
    const first = runs.open();
    for (let depth = 0; ; ) {
      depth = this.moveArgumentTokens(depth);
      const kind = this.peek();
      if (kind === Token.Directive) {
        runDirective(this.preprocessor);
        continue;
      }
      if (kind === Token.End) return this.preprocessor.diagnostics.abort(messages.unclosedMacroCall, pos, name);
      const token = this.next();
      if (kind === Token.RightParen && depth-- === 0) return first;
      if (kind === Token.LeftParen && ++depth > LIMITS.nesting.max) {
        this.preprocessor.diagnostics.abort(limitExceeded, this.pos, LIMITS.nesting);
      }
      if (kind === Token.Comma && depth === 0 && runs.count - first < most) runs.open();
      else runs.list.push(token, this.pos);
    }
  }

  // Macro libraries spend most of their time in the next two, which move pending tokens until one needs a closer look.

  /** Stops at the name of a macro. */
  private movePlainTokens(target: TokenList): void {
    const { tokens, positions } = this.pending;
    const { macros } = this.preprocessor;
    let top = this.pending.length - 1;
    for (; top >= 0; top--) {
      const token = tokens[top];
      const kind = kindOf(token);
      if (kind === Token.End || kind === Token.EndOfMacro || kind === Token.Defined) break;
      if (isWord(kind) && macros.at(idOf(token)) !== undefined) break;
      target.push(token, positions[top]);
    }
    this.pending.length = top + 1;
  }

  /** Stops where the argument may end. `depth` counts the open parentheses, and the new count is the result. */
  private moveArgumentTokens(depth: number): number {
    const { list } = this.runs;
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
      list.push(token, positions[top]);
    }
    this.pending.length = top + 1;
    return open;
  }

  private holdsMacro(run: number): boolean {
    const { runs } = this;
    const { tokens } = runs.list;
    for (let i = runs.startOf(run), end = runs.endOf(run); i < end; i++) if (this.macroOf(tokens[i])) return true;
    return false;
  }

  private macroOf(token: number): Macro | undefined {
    const expandable = isWord(kindOf(token)) && (token & TokenBits.Frozen) === 0;
    return expandable ? this.preprocessor.macros.at(idOf(token)) : undefined;
  }

  /** Leaves the operand of `defined` unexpanded. */
  private copyDefined(defined: number, result: TokenList): void {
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
    const space = token & TokenBits.SpaceBefore;
    if (macro.body.parameters === null) this.pushExpansion(macro, NO_RUN, space, pos);
    else this.expandCall(macro, macro.body.parameters.size, space, pos);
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

  private expandCall(macro: Macro, wanted: number, space: number, pos: Position): void {
    const { runs } = this;
    const { variadic } = macro.body;
    const first = this.readArguments(macro.name.text, pos, variadic ? wanted : LIMITS.tokens.max);
    if (variadic && runs.count - first === wanted - 1) runs.open();
    const count = runs.count - first;
    if (count === wanted || (wanted === 0 && count === 1 && runs.isEmpty(first))) {
      this.pushExpansion(macro, first, space, pos);
    } else {
      this.preprocessor.diagnostics
        .report(messages.macroArgumentCount, pos, macro.name.text, wanted, count)
        .note(macro.pos, "the macro is defined here");
    }
    runs.dropFrom(first);
  }

  private pushExpansion(macro: Macro, firstArgument: number, space: number, pos: Position): void {
    const { preprocessor, pending } = this;
    const body = macro.body.tokens;
    preprocessor.spend(body.length + STEPS_OF_AN_EXPANSION, pos);
    if (body.length === 0) return;
    const start = preprocessor.session.sources.add(macro, pos);
    pending.push(Token.EndOfMacro, pos);
    const bottom = pending.length;
    if (macro.body.verbatim) for (let i = body.length - 1; i >= 0; i--) pending.push(body[i], start + i);
    else {
      substitute(preprocessor, macro, firstArgument, start);
      if (pending.length === bottom) {
        pending.length--;
        return;
      }
      this.spendOnCopy(pending.length - bottom, pending.positions[bottom]);
      pending.reverseFrom(bottom);
    }
    macro.active = true;
    this.active.push(macro);
    const { tokens, length } = pending;
    tokens[length - 1] = (tokens[length - 1] & ~TokenBits.SpaceBefore) | space;
  }

  /** Puts an End after it. */
  private pushRun(run: number): void {
    const { pending, runs } = this;
    const { tokens, positions } = runs.list;
    const start = runs.startOf(run);
    const end = runs.endOf(run);
    this.spendOnCopy(end - start, positions[start]);
    pending.push(Token.End, positions[end - 1]);
    for (let i = end - 1; i >= start; i--) pending.push(tokens[i], positions[i]);
  }

  /** Copying a token costs about half as much as reading one. */
  private spendOnCopy(count: number, pos: Position): void {
    this.preprocessor.spend(count >> 1, pos);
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
