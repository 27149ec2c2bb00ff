// Writes preprocessed tokens as text (`-E`) that compiles as the source does and names the same lines in errors.

import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { Location } from "../base/sources.js";
import { quote } from "./literals.js";
import type { Tokens } from "./preprocess.js";
import { isLonePunctuation, isPunctuation, isWord, kindOf, Token, TokenBits } from "./token.js";

/** A longer gap is written as a `#line`. */
const MAX_BLANK_LINES = 8;

export function printTokens({ list, names, pragmas }: Tokens, session: Session): string {
  const printer = new Printer(session);
  let pragma = 0;
  for (let i = 0; i < list.length; i++) {
    for (; pragma < pragmas.length && pragmas[pragma].index === i; pragma++) {
      printer.directive(`#pragma ${pragmas[pragma].text}`, pragmas[pragma].pos);
    }
    const token = list.tokens[i];
    if (kindOf(token) === Token.End) break;
    // Tokens that were not written side by side, such as `-` and a macro's `-1`, must not run together.
    const touching = i > 0 && list.positions[i] - list.positions[i - 1] === names.textOf(list.tokens[i - 1]).length;
    const mayMerge = i > 0 && !touching && couldMerge(kindOf(list.tokens[i - 1]), kindOf(token));
    printer.token(names.textOf(token), list.positions[i], (token & TokenBits.SpaceBefore) !== 0 || mayMerge);
  }
  return printer.finish();
}

const mayJoin = (kind: Token): boolean => isPunctuation(kind) && !isLonePunctuation(kind);

function couldMerge(left: Token, right: Token): boolean {
  if (isWord(left)) return isWord(right) || right === Token.Number;
  if (left === Token.Number) return isWord(right) || right === Token.Number || right === Token.Dot;
  if (left === Token.Dot && right === Token.Number) return true;
  return mayJoin(left) && mayJoin(right);
}

class Printer {
  private text = "";
  private file: string;
  private line = 1;
  private atLineStart = true;

  constructor(private readonly session: Session) {
    this.file = session.settings.fileName;
  }

  token(spelling: string, pos: Position, spaced: boolean): void {
    const location = this.moveTo(pos);
    if (this.atLineStart) this.text += /^[ \t]*/.exec(location?.lineText ?? "")?.[0] ?? "";
    else if (spaced) this.text += " ";
    this.text += spelling;
    this.atLineStart = false;
  }

  directive(text: string, pos: Position): void {
    this.endLine();
    this.moveTo(pos);
    this.text += `${text}\n`;
    this.line++;
  }

  finish(): string {
    this.endLine();
    return this.text;
  }

  private moveTo(pos: Position): Location | undefined {
    const location = this.session.sources.locate(pos);
    if (location === undefined || (location.file === this.file && location.line === this.line)) return location;
    // An argument on a later line must not make the rest of its macro's body jump back.
    const isBehind = location.file === this.file && location.line < this.line && !this.atLineStart;
    if (isBehind && this.session.sources.origins(pos)[0]?.macro !== undefined) return location;
    this.endLine();
    const gap = location.line - this.line;
    if (location.file === this.file && gap >= 0 && gap <= MAX_BLANK_LINES) this.text += "\n".repeat(gap);
    else this.text += `#line ${location.line} ${quote(location.file)}\n`;
    this.file = location.file;
    this.line = location.line;
    return location;
  }

  private endLine(): void {
    if (this.atLineStart) return;
    this.text += "\n";
    this.line++;
    this.atLineStart = true;
  }
}
