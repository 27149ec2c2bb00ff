// Puts a macro's arguments into its body, and applies `#`, `##` and `__VA_OPT__`.

import type { Position } from "../base/position.js";
import { quote } from "./literals.js";
import type { Macro } from "./macro.js";
import type { Preprocessor } from "./preprocessor.js";
import { idOf, kindOf, Token, TokenBits } from "./token.js";
import { spellRun, type TokenRun, tokenCount } from "./token-run.js";

/** `start` is the position of the body's first token in this expansion. */
export function substitute(
  preprocessor: Preprocessor,
  macro: Macro,
  args: readonly TokenRun[],
  start: Position,
): TokenRun {
  const substitution = new Substitution(preprocessor, macro, args, start);
  substitution.copy(0, macro.body.tokens.length);
  return substitution.result;
}

const PASTED_CHARACTERS_PER_STEP = 4;

class Substitution {
  readonly result: TokenRun = [];
  private readonly body: readonly number[];
  private readonly expanded: (TokenRun | undefined)[] = [];
  /** The next token is to be joined to the last one. */
  private pasting = false;
  /** The last operand gave no tokens, so a `##` after it has nothing to join to. */
  private lastWasEmpty = false;

  constructor(
    private readonly preprocessor: Preprocessor,
    private readonly macro: Macro,
    private readonly args: readonly TokenRun[],
    private readonly start: Position,
  ) {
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
    const index = idOf(this.body[at]);
    const afterPaste = at > 0 && kindOf(this.body[at - 1]) === Token.HashHash;
    const isUnexpanded = (beforePaste || afterPaste) && !this.preprocessor.rules.expandBeforePasting;
    const run = isUnexpanded ? this.args[index] : this.expand(index);
    this.preprocessor.spend(tokenCount(run), this.start + at);
    this.preprocessor.limitTokens(tokenCount(this.result) + tokenCount(run), this.start + at);
    if (this.pasting && this.macro.body.variadic && index === this.args.length - 1) this.settleComma(run);
    if (run.length === 0) {
      this.addNothing();
      return;
    }
    this.add((run[0] & ~TokenBits.SpaceBefore) | (this.body[at] & TokenBits.SpaceBefore), run[1]);
    for (let i = 2; i < run.length; i++) this.result.push(run[i]);
  }

  /** `, ## __VA_ARGS__` joins nothing, and drops the comma if there are no such arguments. */
  private settleComma(rest: TokenRun): void {
    if (kindOf(this.result[this.result.length - 2]) !== Token.Comma) return;
    this.pasting = false;
    if (rest.length === 0) this.result.length -= 2;
  }

  private addString(hash: number): void {
    const names = this.preprocessor.names;
    const text = quote(spellRun(names, this.args[idOf(this.body[hash + 1])]));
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
    if (this.expand(this.args.length - 1).length > 0) this.copy(first, close);
    else this.addNothing();
    return close;
  }

  private expand(index: number): TokenRun {
    this.expanded[index] ??= this.preprocessor.expander.expandRun(this.args[index]);
    return this.expanded[index];
  }

  private addNothing(): void {
    this.lastWasEmpty = !this.pasting;
    this.pasting = false;
  }

  private add(token: number, pos: Position): void {
    if (this.pasting && this.result.length > 0) this.paste(token, pos);
    else this.result.push(token, pos);
    this.pasting = false;
    this.lastWasEmpty = false;
  }

  /** Tokens that do not make one, as in `a.##b`, stay apart, as they do in FXC. */
  private paste(right: number, pos: Position): void {
    const names = this.preprocessor.names;
    const last = this.result.length - 2;
    const left = this.result[last];
    this.preprocessor.spend(
      Math.floor((names.textOf(left).length + names.textOf(right).length) / PASTED_CHARACTERS_PER_STEP),
      pos,
    );
    const joined = this.preprocessor.lexer.join(left, right);
    if (joined === Token.End) this.result.push(right, pos);
    else {
      this.result[last] = (joined & ~TokenBits.SpaceBefore) | (left & TokenBits.SpaceBefore);
      this.preprocessor.expander.pasted.add(joined);
    }
  }
}
