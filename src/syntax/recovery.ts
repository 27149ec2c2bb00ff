// After a syntax error, skips to where the next statement or declaration most likely starts.
import { Report } from "../base/diagnostics.js";
import { isName, Token } from "../preprocess/token.js";
import { afterBrackets } from "./lookahead.js";
import * as messages from "./messages.js";
import { intendedKeyword } from "./misspellings.js";
import { type Parser, SyntaxFailure } from "./parser.js";

/** Parses items up to a `}` or the end of the file. An item may be null, for what leaves nothing in the tree. */
export function parseItems<T>(parser: Parser, parseItem: (parser: Parser) => T | null): T[] {
  const first = parser.gatheredCount;
  while (parser.kind !== Token.RightBrace && parser.kind !== Token.End) {
    const start = parser.index;
    if (!gatherItem(parser, parseItem) && !gatherRespelt(parser, parseItem, start)) skipItem(parser, start);
  }
  return parser.take(first);
}

/** False after a syntax error, with the parser at the token that it was reported on. */
function gatherItem<T>(parser: Parser, parseItem: (parser: Parser) => T | null): boolean {
  const { depth, gatheredCount } = parser;
  const mark = parser.nameKinds.mark;
  try {
    const item = parseItem(parser);
    if (item !== null) parser.gather(item);
    return true;
  } catch (failure) {
    if (!(failure instanceof SyntaxFailure)) throw failure;
    parser.depth = depth;
    parser.gatheredCount = gatheredCount;
    parser.inTemplateArguments = false;
    parser.nameKinds.closeScope(mark);
    return false;
  }
}

/** Reads a failed item again with a keyword for its first word. If that works, the misspelling is the error. */
function gatherRespelt<T>(parser: Parser, parseItem: (parser: Parser) => T | null, start: number): boolean {
  const keyword = intendedKeyword(parser, start);
  if (keyword === undefined) return false;
  const { diagnostics, tokens, index: fault } = parser;
  const { reports, errorCount } = diagnostics;
  const [written, reportCount] = [tokens[start], reports.length];
  tokens[start] = parser.names.tokenFor(keyword, Token.Identifier);
  parser.moveTo(start);
  if (gatherItem(parser, parseItem)) {
    const pos = parser.positions[start];
    const { code, text } = messages.misspeltKeyword;
    reports[reportCount - 1] = new Report(code, "error", text(parser.names.textOf(written)), pos).suggest(keyword);
    return true;
  }
  tokens[start] = written;
  reports.length = reportCount;
  diagnostics.errorCount = errorCount;
  parser.moveTo(fault);
  return false;
}

/** Reads the `}` after `parseItems`. One that is missing at the end of the file is reported, but is no failure. */
export function closeBrace(parser: Parser, open: number): number {
  if (parser.kind === Token.RightBrace) return parser.advance();
  parser.reportExpected("'}'")?.note(open, "to close this '{'");
  return parser.pos;
}

function skipItem(parser: Parser, start: number): void {
  const end = Math.max(endOfItem(parser, start, parser.index), start + 1);
  for (let i = start; i < end; i++) if (isName(parser.kindAt(i))) parser.skippedNames.add(parser.nameAt(i));
  parser.moveTo(end);
}

/** The index after the item that starts at `start` and has an error at `fault`. */
function endOfItem(parser: Parser, start: number, fault: number): number {
  // The semicolons in the head of a `for` end nothing.
  let semicolonsToPass = 0;
  for (let i = start; i < parser.last; i++) {
    const kind = parser.kindAt(i);
    if (kind === Token.RightBrace && i >= fault) return i;
    if (kind === Token.For) semicolonsToPass = 2;
    if (kind === Token.LeftBrace) {
      semicolonsToPass = 0;
      i = afterBrackets(parser, i) - 1;
      if (i >= fault && !continuesAfterBrace(parser, i + 1)) return i + 1;
    } else if (kind === Token.Semicolon && semicolonsToPass-- <= 0) {
      if (i >= fault && parser.kindAt(i + 1) !== Token.Else) return i + 1;
    }
  }
  return parser.last;
}

function continuesAfterBrace(parser: Parser, index: number): boolean {
  const kind = parser.kindAt(index);
  if (isName(kind)) return parser.kindAt(index + 1) === Token.Semicolon;
  return kind === Token.Else || kind === Token.Semicolon || kind === Token.Comma || kind === Token.RightParen;
}
