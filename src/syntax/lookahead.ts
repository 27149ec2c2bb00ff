// The questions that the grammar answers by looking ahead. Each takes and gives token indexes, and moves nothing.
import {
  closerOf,
  isDeclarationWord,
  isModifierOrName,
  isModifierWord,
  isName,
  isWord,
  Token,
} from "../preprocess/token.js";
import { isValue, NameKind } from "./meanings.js";
import type { Parser } from "./parser.js";

/** Bounds each search for a closing `>`, so that a long list of comparisons is not read over and over. */
const LONGEST_TEMPLATE_ARGUMENTS = 1024;

/** The index after the `>` that closes the `<` at `open`, or -1. */
function afterAngles(parser: Parser, open: number): number {
  let angles = 0;
  let brackets = 0;
  for (let i = open; i < open + LONGEST_TEMPLATE_ARGUMENTS; i++) {
    const kind = parser.kindAt(i);
    if (kind === Token.End || kind === Token.Semicolon || kind === Token.LeftBrace) break;
    if (kind === Token.LeftParen || kind === Token.LeftBracket) brackets++;
    else if (kind === Token.RightParen || kind === Token.RightBracket) {
      if (--brackets < 0) break;
    } else if (brackets === 0) {
      if (kind === Token.Less) angles++;
      else if (kind === Token.Greater) angles--;
      else if (kind === Token.ShiftRight) angles -= 2;
      if (angles <= 0) return i + 1;
    }
  }
  return -1;
}

/** The index after the bracket that closes the one at `open`, or that of End. */
export function afterBrackets(parser: Parser, open: number): number {
  const opener = parser.kindAt(open);
  const closer = closerOf(opener);
  let depth = 0;
  for (let i = open; i < parser.last; i++) {
    const kind = parser.kindAt(i);
    if (kind === opener) depth++;
    else if (kind === closer && --depth === 0) return i + 1;
  }
  return parser.last;
}

export function isDecltypeAt(parser: Parser, index: number): boolean {
  const kind = parser.kindAt(index);
  return (kind === Token.Decltype || kind === Token.ReservedDecltype) && parser.kindAt(index + 1) === Token.LeftParen;
}

function meaningAt(parser: Parser, index: number): NameKind {
  if (isDecltypeAt(parser, index)) return NameKind.Type;
  const name = parser.nameAt(index);
  const before = parser.kindAt(index - 1);
  if (before === Token.Template) return NameKind.Template;
  if (before === Token.Dot)
    return parser.nameKinds.ofMember(name) === NameKind.Template ? NameKind.Template : NameKind.Unknown;
  if (before !== Token.ColonColon) return parser.nameKinds.of(name);
  if (isInVulkanNamespace(parser, index) && parser.nameKinds.isBuiltinType(`vk::${name.text}`)) return NameKind.Type;
  return parser.nameKinds.ofMember(name);
}

function isInVulkanNamespace(parser: Parser, index: number): boolean {
  let first = index;
  while (first > 1 && parser.kindAt(first - 1) === Token.ColonColon && isName(parser.kindAt(first - 2))) first -= 2;
  return first < index && parser.nameAt(first).text === "vk";
}

/** In an expression, whether the `<` after the name at `index` opens template arguments. */
export function opensTemplateArguments(parser: Parser, index: number): boolean {
  const meaning = meaningAt(parser, index);
  if (isValue(meaning)) return false;
  const before = parser.kindAt(index - 1);
  if (before === Token.Template) return true;
  // After `::` the meaning is only a guess: `Kind::Buffer < kind` names no type.
  if (meaning !== NameKind.Unknown && before !== Token.Dot) {
    if (before !== Token.ColonColon) return true;
    const after = afterAngles(parser, index + 1);
    return after >= 0 && !(parser.kindAt(after - 1) === Token.Greater && startsOperand(parser.kindAt(after)));
  }
  if (meaning === NameKind.Unknown && !isInVulkanNamespace(parser, index) && !isTypeArgument(parser, index + 2)) {
    return false;
  }
  return anglesLeadOn(parser, index);
}

/** Whether the token can only start an operand, so that a `>` before it is an operator. */
const startsOperand = (kind: Token): boolean =>
  kind === Token.Number || kind === Token.Identifier || kind === Token.Bang || kind === Token.Tilde;

function isTypeArgument(parser: Parser, index: number): boolean {
  if (startsTypeForCertain(parser, index) || isDecltypeAt(parser, index)) return true;
  let last = index;
  while (isName(parser.kindAt(last)) && parser.kindAt(last + 1) === Token.ColonColon) last += 2;
  if (!isName(parser.kindAt(last)) || parser.kindAt(last + 1) === Token.LeftParen) return false;
  return meaningAt(parser, last) === NameKind.Type;
}

/** The index of the last name of the path that starts at `start`, or -1 if no path starts there. */
function lastNameOfPath(parser: Parser, start: number): number {
  let index = parser.kindAt(start) === Token.ColonColon ? start + 1 : start;
  while (isName(parser.kindAt(index))) {
    const after = afterName(parser, index);
    if (parser.kindAt(after) !== Token.ColonColon) return index;
    index = parser.kindAt(after + 1) === Token.Template ? after + 2 : after + 1;
  }
  return -1;
}

/** The index after a name and what may be its template arguments. */
function afterName(parser: Parser, index: number): number {
  if (isDecltypeAt(parser, index)) return afterBrackets(parser, index + 1);
  if (parser.kindAt(index + 1) !== Token.Less || isValue(meaningAt(parser, index))) return index + 1;
  return Math.max(afterAngles(parser, index + 1), index + 1);
}

/** The index after a type's name and dimensions, given its last name. */
function afterType(parser: Parser, lastName: number): number {
  let index = afterName(parser, lastName);
  if (parser.kindAt(index) !== Token.LeftBracket || meaningAt(parser, lastName) !== NameKind.Type) return index;
  while (parser.kindAt(index) === Token.LeftBracket) index = afterBrackets(parser, index);
  return index;
}

/** A word such as `sample` or `point` is a modifier only when a type and more follow it. */
export function isModifierAt(parser: Parser, index: number): boolean {
  const kind = parser.kindAt(index);
  if (!isModifierWord(kind)) return false;
  if (!isName(kind)) return true;
  const next = parser.kindAt(index + 1);
  if (!isName(next)) return isDeclarationWord(next) || (next === Token.LeftBracket && isAttribute(parser, index + 1));
  const third = parser.kindAt(index + 2);
  if (isWord(third) || third === Token.Less || third === Token.ColonColon) return true;
  return meaningAt(parser, index) !== NameKind.Type && meaningAt(parser, index + 1) === NameKind.Type;
}

export function isAttribute(parser: Parser, index: number): boolean {
  return parser.kindAt(index) === Token.LeftBracket && parser.kindAt(index + 1) === Token.LeftBracket;
}

export function isLayoutAt(parser: Parser, index: number): boolean {
  if (parser.kindAt(index) !== Token.Layout || parser.kindAt(index + 1) !== Token.LeftParen) return false;
  const next = parser.kindAt(afterBrackets(parser, index + 1));
  return isWord(next) || next === Token.LeftBracket;
}

function startsTypeForCertain(parser: Parser, index: number): boolean {
  const kind = parser.kindAt(index);
  if (kind === Token.Identifier || !isDeclarationWord(kind) || kind === Token.Operator) return false;
  if (kind === Token.Unsigned || kind === Token.Signed) {
    const next = isName(parser.kindAt(index + 1)) ? index + 2 : index + 1;
    return parser.kindAt(next) !== Token.LeftParen && (kind === Token.Unsigned || next > index + 1);
  }
  return !isName(kind) || isModifierAt(parser, index);
}

/** Whether a statement or condition that starts here declares something. */
export function startsDeclaration(parser: Parser): boolean {
  const index = parser.index;
  if (parser.kind === Token.Identifier) {
    const next = parser.peek(1);
    if (next === Token.Identifier) return true;
    // `int* p;` is read as a declaration, to say that there are no pointers.
    const isPointer =
      (next === Token.Star || next === Token.Ampersand) &&
      (parser.peek(3) === Token.Semicolon || parser.peek(3) === Token.Assign);
    if (isPointer) return parser.nameKinds.of(parser.nameAt(index)) === NameKind.Type;
    if (next === Token.Dot || next === Token.Assign || next === Token.LeftParen) return false;
  } else if (startsTypeForCertain(parser, index) || isLayoutAt(parser, index)) return true;
  const lastName = lastNameOfPath(parser, index);
  if (lastName < 0) return false;
  const next = parser.kindAt(afterType(parser, lastName));
  return isModifierOrName(next) && (afterName(parser, lastName) === lastName + 1 || isTemplateUse(parser, lastName));
}

/** Tells `Missing<float> x` from the condition `a < b || c > d`. */
function isTemplateUse(parser: Parser, name: number): boolean {
  return meaningAt(parser, name) === NameKind.Type || isTypeArgument(parser, name + 2);
}

/** Whether a template argument or the operand of `sizeof` is more than a name, yet a type. */
export function startsElaborateType(parser: Parser): boolean {
  if (startsTypeForCertain(parser, parser.index)) return true;
  const lastName = lastNameOfPath(parser, parser.index);
  if (lastName < 0) return false;
  const next = parser.kindAt(afterName(parser, lastName));
  return (next === Token.LeftBracket || next === Token.Const) && meaningAt(parser, lastName) === NameKind.Type;
}

/** Whether the `(` here opens a cast. */
export function startsCast(parser: Parser): boolean {
  const first = parser.index + 1;
  if (startsTypeForCertain(parser, first)) return true;
  const lastName = lastNameOfPath(parser, first);
  if (lastName < 0) return false;
  const close = afterType(parser, lastName);
  if (parser.kindAt(close) === Token.Const) return true;
  if (parser.kindAt(close) !== Token.RightParen) return false;
  const next = parser.kindAt(close + 1);
  // These could also go on from a name in parentheses, as in `(a)(x)`, `(a)++` and `(a) - x`.
  const couldGoOn =
    next === Token.LeftParen ||
    next === Token.Plus ||
    next === Token.Minus ||
    next === Token.PlusPlus ||
    next === Token.MinusMinus;
  if (couldGoOn) return meaningAt(parser, lastName) === NameKind.Type;
  const isLiteral = next === Token.Number || next === Token.Character;
  return isLiteral || isWord(next) || next === Token.Bang || next === Token.Tilde || next === Token.ColonColon;
}

/** Whether a `(` or `::` follows the angle brackets after a name, as in `f<int>(` and `S<T>::f`. */
export function anglesLeadOn(parser: Parser, name: number): boolean {
  const after = afterAngles(parser, name + 1);
  if (after < 0) return false;
  const next = parser.kindAt(after);
  return next === Token.LeftParen || next === Token.ColonColon;
}
