// The state of one run of the preprocessor, and its main loop.

import { Abort, type Diagnostics, type Message } from "../base/diagnostics.js";
import type { PreprocessorRules } from "../base/dialect/preprocessor.js";
import { LIMITS, limitExceeded } from "../base/limits.js";
import type { Modifier } from "../base/modifier.js";
import { NameMap } from "../base/name.js";
import { NO_POSITION, type Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import { runDirective } from "./directives.js";
import { Expander } from "./expander.js";
import type { Header, HeaderCache } from "./header-cache.js";
import { Includes } from "./includes.js";
import { expandOrCopy } from "./known-expansions.js";
import type { Lexer } from "./lexer.js";
import type { Macro } from "./macro.js";
import * as messages from "./messages.js";
import type { NameTable } from "./names.js";
import type { PreprocessorObserver } from "./observer.js";
import { Reading } from "./reading.js";
import { idOf, isBoundary, kindOf, Token, type TokenList } from "./token.js";

const CHARACTERS_PER_STEP = 256;

export interface Pragma {
  /** Of the first output token after it. */
  readonly index: number;
  readonly pos: Position;
  readonly text: string;
  /** RowMajor or ColumnMajor for `pack_matrix`. */
  readonly packing: Modifier;
}

export class Preprocessor {
  readonly diagnostics: Diagnostics;
  readonly rules: PreprocessorRules;
  readonly lexer: Lexer;
  readonly names: NameTable;
  readonly output: TokenList;
  readonly includes: Includes;
  macros = new NameMap<Macro>();
  /** What `#pragma push_macro` has saved, the latest last. */
  readonly pushedMacros: (readonly [name: string, macro: Macro | undefined])[] = [];
  readonly expander: Expander;
  readonly pragmas: Pragma[] = [];
  reading: Reading;
  /** The next value of `__COUNTER__`. */
  counter = 0;
  /** Steps of work so far. */
  spent = 0;

  constructor(
    readonly session: Session,
    private readonly cache: HeaderCache,
    main: Header,
    readonly observer: PreprocessorObserver | null,
  ) {
    this.diagnostics = session.diagnostics;
    this.rules = session.settings.dialect.preprocessor;
    this.lexer = cache.lexer;
    this.names = cache.lexer.names;
    // Macros and includes make the output longer than the file.
    const spareRoom = main.lexed.directives.length > 0 ? 512 : 8;
    this.output = cache.output(main.lexed.length + spareRoom);
    this.expander = new Expander(this, cache.pending(), cache.held());
    this.includes = new Includes(this, cache);
    this.includes.list(main);
    this.reading = this.open(main, NO_POSITION, null);
  }

  /** Goes on in another file, and back here at its end. */
  enter(header: Header, includedAt: Position): void {
    this.reading = this.open(header, includedAt, this.reading);
    this.observer?.switchedFile(this);
  }

  /**
   * Gives a function that puts a new preprocessor where this one is now, between two tokens of a file. That file's text
   * may differ from here on. All state that a directive or a macro can change must be listed.
   */
  save(): (target: Preprocessor, edited: Header) => void {
    const { counter, spent } = this;
    const [macros, reading] = [this.macros.copy(), this.reading.copy()];
    const [pushedMacros, pragmas] = [this.pushedMacros.slice(), this.pragmas.slice()];
    const [reports, warningPragmas] = [this.diagnostics.reports.slice(), this.diagnostics.warningPragmas.slice()];
    const [tokens, positions] = [this.output.tokens, this.output.positions].map((all) =>
      all.slice(0, this.output.length),
    );
    const [restoreSources, restoreIncludes] = [this.session.sources.save(), this.includes.save()];
    return (target, edited) => {
      const { output, diagnostics } = target;
      restoreSources(target.session.sources, edited.file);
      restoreIncludes(target.includes, edited);
      Object.assign(target, { counter, spent, macros: macros.copy(), reading: reading.copy(edited) });
      for (const pushed of pushedMacros) target.pushedMacros.push(pushed);
      for (const pragma of pragmas) target.pragmas.push(pragma);
      for (const pragma of warningPragmas) diagnostics.warningPragmas.push(pragma);
      diagnostics.reports.length = 0;
      for (const report of reports) diagnostics.reports.push(report);
      diagnostics.errorCount = reports.filter(({ severity }) => severity === "error").length;
      output.reserve(tokens.length);
      output.tokens.set(tokens);
      output.positions.set(positions);
      output.length = tokens.length;
    };
  }

  run(): void {
    for (;;) {
      const reading = this.reading;
      const kind = this.copyPlainTokens(reading);
      this.limitTokens(this.output.length, reading.positionAt(reading.index));
      if (kind === Token.Directive) runDirective(this);
      else if (kind !== Token.End) expandOrCopy(this, this.cache);
      else {
        this.close(reading);
        if (reading.parent === null) break;
        this.reading = reading.parent;
        this.observer?.switchedFile(this);
      }
    }
    this.output.push(Token.End, this.reading.positionAt(this.reading.index));
  }

  /** Counts work, at about one step for each token that is read or copied. Work that leaves no output counts too. */
  spend(steps: number, pos: Position): void {
    this.spent += steps;
    if (this.spent > LIMITS.preprocessorSteps.max) {
      this.diagnostics.abort(limitExceeded, pos, LIMITS.preprocessorSteps);
    }
  }

  /** Ends the compile if one list of tokens, such as the output or a macro's argument, has grown too long. */
  limitTokens(count: number, pos: Position): void {
    if (count > LIMITS.tokens.max) this.diagnostics.abort(limitExceeded, pos, LIMITS.tokens);
  }

  /** Reports an error after which most others would be noise. Only an editor wants them. */
  giveUp<Details extends unknown[]>(message: Message<Details>, pos: Position, ...details: Details): void {
    this.diagnostics.report(message, pos, ...details);
    if (this.observer === null) throw new Abort();
  }

  malformed(pos: Position, directive: string, wanted: string): void {
    this.diagnostics.report(messages.malformedDirective, pos, directive, wanted);
  }

  /** The fast path: copies tokens up to a macro, a directive or the end, and gives the kind that it stopped at. */
  private copyPlainTokens(reading: Reading): Token {
    const output = this.output;
    output.reserve(reading.header.lexed.length - reading.index);
    const from = reading.tokens;
    const offsets = reading.offsets;
    const start = reading.start;
    const tokens = output.tokens;
    const positions = output.positions;
    const macros = this.macros;
    let length = output.length;
    for (let i = reading.index; ; i++) {
      const token = from[i];
      const kind = kindOf(token);
      if (isBoundary(kind) || macros.at(idOf(token)) !== undefined) {
        reading.index = i;
        output.length = length;
        return kind;
      }
      tokens[length] = token;
      positions[length++] = start + offsets[i];
    }
  }

  private open(header: Header, includedAt: Position, parent: Reading | null): Reading {
    const start = this.session.sources.add(header.file, includedAt);
    this.limitTokens(header.lexed.length, start);
    // Long comments take time too, though they give no tokens.
    this.spend(header.lexed.length + Math.floor(header.file.text.length / CHARACTERS_PER_STEP), start);
    return new Reading(header, start, parent, parent === null ? 0 : parent.depth + 1);
  }

  private close(reading: Reading): void {
    const comment = reading.header.lexed.unclosedComment;
    if (comment >= 0) this.giveUp(messages.unclosedComment, reading.start + comment);
    for (const conditional of reading.conditionals) {
      this.diagnostics.report(messages.unclosedConditional, conditional.pos);
    }
    if (reading.guard >= 0) this.includes.noteGuard(reading, reading.guard);
  }
}
