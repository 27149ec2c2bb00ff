// Puts a macro's arguments into its body, and applies `#`, `##` and `__VA_OPT__`.

import type { Position } from "../base/position.js";
import { quote } from "./literals.js";
import type { Macro } from "./macro.js";
import type { Preprocessor } from "./preprocessor.js";
import type { RunStack } from "./run-stack.js";
import { idOf, kindOf, Token, TokenBits, type TokenList } from "./token.js";
import { spellRun } from "./token-run.js";

/**
 * Pushes the result onto the pending tokens, first token first. The arguments are the runs from `firstArgument` on, and
 * `start` is the position of the body's first token in this expansion.
 */
export function substitute(preprocessor: Preprocessor, macro: Macro, firstArgument: number, start: Position): void {
  new Substitution(preprocessor, macro, firstArgument, start).copy(0, macro.body.tokens.length);
}

const PASTED_CHARACTERS_PER_STEP = 4;

class Substitution {
  /** The result is what it has from `bottom` on. */
  private readonly pending: TokenList;
  private readonly bottom: number;
  private readonly runs: RunStack;
  private readonly body: readonly number[];
  /** The next token is to be joined to the last one. */
  private pasting = false;
  /** The last operand gave no tokens, so a `##` after it has nothing to join to. */
  private lastWasEmpty = false;

  constructor(
    private readonly preprocessor: Preprocessor,
    private readonly macro: Macro,
    private readonly firstArgument: number,
    private readonly start: Position,
  ) {
    this.pending = preprocessor.expander.pending;
    this.bottom = this.pending.length;
    this.runs = preprocessor.expander.runs;
    this.body = macro.body.tokens;
  }

  copy(from: number, to: number): void {
    const body = this.body;
    for (let i = from; i < to; i++) {
      const token = body[i];
      const kind = kindOf(token);
      const nextKind = i + 1 < to ? kindOf(body[i + 1]) : Token.End;
      if (kind === Token.HashHash) this.pasting = !this.lastWasEmpty;
      else if (kind === Token.Parameter) this.addArgument(i, nextKind === Token.HashHash);
      else if (kind === Token.Hash && nextKind === Token.Parameter) this.addString(i++);
      else if (nextKind === Token.LeftParen && this.isOptional(token)) i = this.addOptional(i + 2, to);
      else this.add(token, this.start + i);
    }
  }

  private addArgument(at: number, beforePaste: boolean): void {
    const { preprocessor, pending, runs } = this;
    const written = this.firstArgument + idOf(this.body[at]);
    const afterPaste = at > 0 && kindOf(this.body[at - 1]) === Token.HashHash;
    const isUnexpanded = (beforePaste || afterPaste) && !preprocessor.rules.expandBeforePasting;
    const run = isUnexpanded ? written : preprocessor.expander.expansionOf(written);
    const start = runs.startOf(run);
    const end = runs.endOf(run);
    preprocessor.spend(end - start, this.start + at);
    preprocessor.limitTokens(pending.length - this.bottom + end - start, this.start + at);
    if (this.pasting && this.macro.body.variadic && written === this.lastArgument) this.settleComma(start === end);
    if (start === end) {
      this.addNothing();
      return;
    }
    const { tokens, positions } = runs.list;
    this.add((tokens[start] & ~TokenBits.SpaceBefore) | (this.body[at] & TokenBits.SpaceBefore), positions[start]);
    for (let i = start + 1; i < end; i++) pending.push(tokens[i], positions[i]);
  }

  private get lastArgument(): number {
    return this.firstArgument + (this.macro.body.parameters?.size ?? 0) - 1;
  }

  /** `, ## __VA_ARGS__` joins nothing, and drops the comma if there are no such arguments. */
  private settleComma(hasNone: boolean): void {
    const { pending } = this;
    if (kindOf(pending.tokens[pending.length - 1]) !== Token.Comma) return;
    this.pasting = false;
    if (hasNone) pending.length--;
  }

  private addString(hash: number): void {
    const names = this.preprocessor.names;
    const text = quote(spellRun(names, this.runs.copyOf(this.firstArgument + idOf(this.body[hash + 1]))));
    this.preprocessor.spend(text.length, this.start + hash);
    this.add(names.tokenFor(text, Token.String) | (this.body[hash] & TokenBits.SpaceBefore), this.start + hash);
  }

  private isOptional(token: number): boolean {
    return this.macro.body.variadic && this.preprocessor.names.textOf(token) === "__VA_OPT__";
  }

  /** Gives the index of the `)` that closes a `__VA_OPT__`. */
  private addOptional(first: number, to: number): number {
    let close = first;
    for (let depth = 0; close < to; close++) {
      const kind = kindOf(this.body[close]);
      if (kind === Token.LeftParen) depth++;
      else if (kind === Token.RightParen && depth-- === 0) break;
    }
    if (this.runs.isEmpty(this.preprocessor.expander.expansionOf(this.lastArgument))) this.addNothing();
    else this.copy(first, close);
    return close;
  }

  private addNothing(): void {
    this.lastWasEmpty = !this.pasting;
    this.pasting = false;
  }

  private add(token: number, pos: Position): void {
    if (this.pasting && this.pending.length > this.bottom) this.paste(token, pos);
    else this.pending.push(token, pos);
    this.pasting = false;
    this.lastWasEmpty = false;
  }

  /** Tokens that do not make one, as in `a.##b`, stay apart, as they do in FXC. */
  private paste(right: number, pos: Position): void {
    const names = this.preprocessor.names;
    const last = this.pending.length - 1;
    const left = this.pending.tokens[last];
    this.preprocessor.spend(
      Math.floor((names.textOf(left).length + names.textOf(right).length) / PASTED_CHARACTERS_PER_STEP),
      pos,
    );
    const joined = this.preprocessor.lexer.join(left, right);
    if (joined === Token.End) this.pending.push(right, pos);
    else {
      this.pending.tokens[last] = (joined & ~TokenBits.SpaceBefore) | (left & TokenBits.SpaceBefore);
      this.preprocessor.expander.pasted.add(joined);
    }
  }
}
