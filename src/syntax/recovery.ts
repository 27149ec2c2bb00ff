// After a syntax error, skips to where the next statement or declaration most likely starts.
import { isName, Token } from "../preprocess/token.js";
import { afterBrackets } from "./lookahead.js";
import { type Parser, SyntaxFailure } from "./parser.js";

/** Parses items up to a `}` or the end of the file. An item may be null, for what leaves nothing in the tree. */
export function parseItems<T>(parser: Parser, parseItem: (parser: Parser) => T | null): T[] {
  const first = parser.gatheredCount;
  const depth = parser.depth;
  while (parser.kind !== Token.RightBrace && parser.kind !== Token.End) {
    const start = parser.index;
    const mark = parser.meanings.mark;
    const count = parser.gatheredCount;
    try {
      const item = parseItem(parser);
      if (item !== null) parser.gather(item);
    } catch (failure) {
      if (!(failure instanceof SyntaxFailure)) throw failure;
      parser.depth = depth;
      parser.gatheredCount = count;
      parser.inTemplateArguments = false;
      parser.meanings.closeScope(mark);
      skipItem(parser, start);
    }
  }
  return parser.take(first);
}

/** Reads the `}` after `parseItems`. One that is missing at the end of the file is reported, but is no failure. */
export function closeBrace(parser: Parser, open: number): number {
  if (parser.kind === Token.RightBrace) return parser.advance();
  parser.complain("'}'")?.note(open, "to close this '{'");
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
