// One source after the front end, with all that was recorded on the way.

import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import { type SourceFile, tokenLength } from "../base/sources.js";
import { check, isBuiltinType } from "../check/check.js";
import type { Checker } from "../check/checker.js";
import type { HeaderCache } from "../preprocess/header-cache.js";
import { preprocessTokens } from "../preprocess/preprocess.js";
import { parse } from "../syntax/parse.js";
import type { Program } from "../tree/declarations.js";
import { PreprocessorRecorder } from "./preprocessor-recorder.js";
import { CheckerRecorder } from "./recorder.js";
import type { FileRange } from "./results.js";
import { bodyFilter, type WantedBodies } from "./wanted-bodies.js";

/** A missing include can make hundreds of names unknown, and the errors after them are still wanted. */
const MAX_ERRORS = 1000;

const LONGEST_TOKEN = 1024;

export class AnalyzedUnit {
  readonly preprocessed = new PreprocessorRecorder();
  readonly checked = new CheckerRecorder();
  /** Undefined if a limit ended the front end. What was recorded until then is still there. */
  program: Program | undefined = undefined;

  constructor(readonly session: Session) {}

  /** Each phase goes on with whatever the one before could make of the text. */
  runFrontEnd(text: string, headers: HeaderCache | undefined, wanted: WantedBodies): void {
    const { session } = this;
    session.diagnostics.maxErrors = MAX_ERRORS;
    const tokens = preprocessTokens(text, session, headers, this.preprocessed);
    const isWanted = bodyFilter(tokens, session.sources, wanted);
    this.checked.isWanted = ({ syntax: { body } }) => body === null || isWanted(body.pos);
    this.program = check(parse(tokens, session, isBuiltinType), session, this.checked);
  }

  file(path: string): SourceFile | undefined {
    return this.session.sources.files.find((file) => file.path === path);
  }

  /** The token at `pos`, where it is written: in a macro's body, if it comes from one. */
  spelledAt(pos: Position): FileRange | undefined {
    const place = this.session.sources.spelling(pos);
    if (place === undefined) return undefined;
    const { source, offset } = place;
    const length = tokenLength(source.text.slice(offset, offset + LONGEST_TOKEN));
    return { file: source.path, start: offset, end: Math.min(offset + length, source.text.length) };
  }

  /** The token at `pos`, or the use of the macro that made it. */
  usedAt(pos: Position): FileRange | undefined {
    return this.spelledAt(this.session.sources.expansionSite(pos));
  }

  /** Where a declaration's name is written. One that `##` pasted together is put at the use of its macro. */
  nameAt(pos: Position, name: string): FileRange | undefined {
    const place = this.session.sources.spelling(pos);
    const range = this.spelledAt(pos);
    return range && place?.source.text.slice(range.start, range.end) === name ? range : this.usedAt(pos);
  }

  /** Runs more of the checker for a query. What it reports is dropped, and a limit gives undefined. */
  explore<T>(work: (checker: Checker) => T): T | undefined {
    const { checker } = this.checked;
    if (checker === undefined) return undefined;
    const { diagnostics } = this.session;
    const { errorCount } = diagnostics;
    const reportCount = diagnostics.reports.length;
    diagnostics.errorCount = 0;
    // As in an attempt, no suggestions are looked for.
    checker.attempts = 1;
    try {
      return work(checker);
    } catch {
      return undefined;
    } finally {
      diagnostics.reports.length = reportCount;
      diagnostics.errorCount = errorCount;
      checker.instantiations.length = 0;
      checker.deferredMethods = null;
      checker.scope = checker.globals;
      checker.body = null;
    }
  }
}
