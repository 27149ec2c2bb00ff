// Finds and checks the operand that stands before a dot, a `::` or the arguments of a call.

import { checkExpression } from "../check/expressions/expressions.js";
import { isName, isWord, Token } from "../preprocess/token.js";
import type { Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/expressions.js";
import type { Node } from "../tree/nodes.js";
import type { Document } from "./document.js";
import { isStatementBoundary, type TokenSequence } from "./file-tokens.js";
import { checkFragment } from "./fragments.js";
import { mostCertain } from "./occurrences.js";
import { surroundingsAt } from "./surroundings.js";
import type { NamedThing } from "./symbols.js";

/** The first token of the postfix expression, such as `a::b(c).d[e]`, that ends at `last`. */
export function startOfOperand(tokens: TokenSequence, last: number): number {
  let first = last + 1;
  for (let i = last; ; ) {
    const kind = tokens.kindAt(i);
    if (isName(kind) || kind === Token.This || kind === Token.Number) {
      first = i;
      const before = tokens.kindAt(i - 1);
      if (before !== Token.Dot && before !== Token.ColonColon) return first;
      first = i - 1;
      i -= 2;
      continue;
    }
    const isBracket = kind === Token.RightParen || kind === Token.RightBracket;
    const open = isBracket ? tokens.partnerOf(i) : kind === Token.Greater ? openingAngle(tokens, i) : -1;
    // The condition of an `if` or a loop is not a part of what follows it.
    if (open < 0 || CONTROL_WORDS.includes(tokens.kindAt(open - 1))) return first;
    first = open;
    i = open - 1;
  }
}

const CONTROL_WORDS: readonly Token[] = [Token.If, Token.While, Token.For, Token.Switch];

/** The `<` of the template arguments that end at `close`, or -1 if that looks like a comparison. */
function openingAngle(tokens: TokenSequence, close: number): number {
  let depth = 0;
  for (let i = close; !isStatementBoundary(tokens.kindAt(i)); i--) {
    const kind = tokens.kindAt(i);
    if (kind === Token.Greater) depth++;
    else if (kind === Token.Less && --depth === 0) return isName(tokens.kindAt(i - 1)) ? i : -1;
    else if (!isWord(kind) && ![Token.Less, Token.Comma, Token.ColonColon, Token.Number].includes(kind)) break;
  }
  return -1;
}

export interface Evaluation {
  readonly syntax: Expression;
  readonly node: Node;
  /** What its last token names. */
  readonly things: readonly NamedThing[];
}

/** Checks the postfix expression that ends at the token `last`. */
export function evaluateOperand(document: Document, tokens: TokenSequence, last: number): Evaluation | undefined {
  const first = startOfOperand(tokens, last);
  const surroundings = first <= last ? surroundingsAt(document, tokens.offsets[first]) : undefined;
  if (surroundings === undefined) return undefined;
  return checkFragment(document, { tokens, first, last }, surroundings, (parser, checker) => {
    const { mentions } = document.unit.checked;
    const known = mentions.length;
    const syntax = parseExpression(parser);
    const node = checkExpression(checker, syntax);
    const lastName = mentions.slice(known).filter(({ pos }) => pos === parser.positions[parser.last - 1]);
    return { syntax, node, things: mostCertain(lastName).map(({ thing }) => thing) };
  });
}
