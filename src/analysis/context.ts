// What a piece of the text would mean where it stands. Unfinished statements are not in the syntax tree, so the piece
// that a query is about is parsed and checked alone, in the scope that was recorded around it.
import type { Body } from "../check/checker.js";
import { checkExpression } from "../check/expressions/expressions.js";
import { Scope, ScopeKind } from "../check/scope.js";
import { Meaning, namesType } from "../check/symbols.js";
import { isBuiltinType } from "../check/types.js";
import { isName, isWord, kindOf, Token, TokenList } from "../preprocess/token.js";
import type { Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/expressions.js";
import { Meaning as ParserMeaning } from "../syntax/meanings.js";
import { Parser } from "../syntax/parser.js";
import type { Node } from "../tree/nodes.js";
import { allSites } from "./declaration-sites.js";
import type { Document } from "./document.js";
import { isStatementBoundary, type TokenSequence } from "./file-tokens.js";
import { mostCertain } from "./occurrences.js";
import type { NamedThing } from "./symbols.js";

export interface Surroundings {
  readonly scope: Scope;
  readonly body: Body | null;
}

export function surroundingsAt(document: Document, offset: number): Surroundings | undefined {
  const { checker, scopes } = document.unit.checked;
  if (checker === undefined) return undefined;
  document.includeTemplates();
  let innermost: Surroundings | undefined;
  let latestStart = -1;
  for (const recorded of scopes) {
    const start = document.offsetOf(recorded.start) ?? offset;
    if (start >= offset || start <= latestStart) continue;
    // A block that is not closed yet ends where the file does.
    const end = document.offsetOf(recorded.end) ?? Number.POSITIVE_INFINITY;
    if (offset <= end || document.file.text[end] === undefined || /\s/.test(document.file.text[end])) {
      innermost = recorded;
      latestStart = start;
    }
  }
  if (innermost) return { scope: asDeclaredBefore(document, innermost.scope, offset), body: innermost.body };
  const around = allSites(document.declarations).findLast(
    ({ start, end, inner }) => inner && start < offset && offset < end,
  );
  return { scope: around?.inner ?? checker.globals, body: null };
}

/** A copy of a block's scope, and of those around it, without what they declare after `offset`. */
function asDeclaredBefore(document: Document, scope: Scope, offset: number): Scope {
  if (scope.kind !== ScopeKind.Block || scope.parent === null) return scope;
  const copy = new Scope(ScopeKind.Block, asDeclaredBefore(document, scope.parent, offset));
  copy.imports = scope.imports;
  for (const name of scope.names()) {
    for (const entity of [scope.own(name, true), scope.own(name, false)]) {
      if (entity && (document.offsetOf(entity.pos) ?? 0) < offset) copy.set(name, entity);
    }
  }
  return copy;
}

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
  const { unit } = document;
  const { mentions } = unit.checked;
  const { expansions } = unit.preprocessed;
  const [mentionCount, expansionCount] = [mentions.length, expansions.length];
  const evaluation = unit.explore((checker) => {
    const parser = parserFor(document, tokens, first, last, surroundings.scope);
    const syntax = parseExpression(parser);
    checker.scope = surroundings.scope;
    checker.body = surroundings.body;
    const node = checkExpression(checker, syntax);
    const lastName = mentions.slice(mentionCount).filter(({ pos }) => pos === parser.positions[parser.last - 1]);
    return { syntax, node, things: mostCertain(lastName).map(({ thing }) => thing) };
  });
  mentions.length = mentionCount;
  expansions.length = expansionCount;
  return evaluation;
}

function parserFor(document: Document, tokens: TokenSequence, first: number, last: number, scope: Scope): Parser {
  const { session } = document.unit;
  const { expander, names } = document.preprocessor;
  const [start] = session.sources.readingsOf(document.file.path);
  const written = tokens.tokens
    .slice(first, last + 1)
    .flatMap((token, i) => [token, start + tokens.offsets[first + i]]);
  const run = expander.expandRun(written);
  const list = new TokenList(run.length / 2 + 1);
  for (let i = 0; i < run.length; i += 2) list.push(run[i], run[i + 1]);
  list.push(Token.End, start);
  const parser = new Parser({ list, names, pragmas: [] }, session, isBuiltinType);
  // The parser tells a cast or template arguments from an operator by what the names mean.
  for (let i = 0; i < run.length; i += 2) {
    const name = isName(kindOf(run[i])) ? names.nameOf(run[i]) : undefined;
    const entity = name && scope.lookUp(name, false);
    if (!name || !entity) continue;
    if (namesType(entity)) parser.meanings.publish(name, ParserMeaning.Type);
    else if (entity.meaning === Meaning.Variable) parser.meanings.declare(name, ParserMeaning.Value);
    else if (entity.meaning === Meaning.VariableTemplate) parser.meanings.publish(name, ParserMeaning.Template);
  }
  return parser;
}

/** Whether `offset` is inside a comment or a string. */
export function isInText({ tokens: { all }, file }: Document, offset: number): boolean {
  const index = all.indexBefore(offset);
  const end = index < 0 ? 0 : all.rangeAt(index).end;
  if (all.kindAt(index) === Token.UnclosedString) return offset <= end;
  if (offset < end) return all.kindAt(index) === Token.String;
  const gap = file.text.slice(end, offset);
  const comments = gap.matchAll(/\/\/.*|\/\*[\s\S]*?(?:(\*\/)|$)/g);
  return [...comments].some(({ 0: comment, 1: closer, index }) => !closer && index + comment.length === gap.length);
}
