// Names as they are used: qualified, with template arguments, or naming an operator.

import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import { EMPTY_NAME } from "../preprocess/names.js";
import { closerOf, fixedToken, isPunctuation, Token } from "../preprocess/token.js";
import { type Path, Syntax, type TemplateArgumentSyntax } from "./ast.js";
import { parenthesized, parseConditional, parseEnclosed } from "./expressions.js";
import { afterBrackets, anglesLeadOn, isDecltypeAt, opensTemplateArguments, startsElaborateType } from "./lookahead.js";
import type { Parser } from "./parser.js";
import { parseTypeWithDimensions } from "./types.js";

export const enum Angles {
  /** In a type, `<` always opens template arguments. */
  Always,
  /** In an expression, it may be an operator. */
  ByMeaning,
  /** After the name that a declaration gives, it may open annotations. */
  BeforeParenthesis,
}

export function makePath(
  pos: Position,
  name: Name,
  qualifier: Path | null,
  templateArgs: readonly TemplateArgumentSyntax[] | null,
): Path {
  return { kind: Syntax.Path, pos, name, qualifier, templateArgs };
}

export function parsePath(parser: Parser, angles: Angles, what: string): Path {
  const depth = parser.depth;
  let path = parser.kind === Token.ColonColon ? makePath(parser.advance(), EMPTY_NAME, null, null) : null;
  for (;;) {
    const index = parser.index;
    const pos = parser.pos;
    if (path === null && isDecltypeAt(parser, index)) path = parseDecltype(parser);
    else {
      const name = parser.kind === Token.Operator ? parseOperatorName(parser) : parser.expectName(what);
      const templated = parser.kind === Token.Less && opensArguments(parser, index, angles);
      path = makePath(pos, name, path, templated ? parseTemplateArguments(parser) : null);
    }
    if (!parser.accept(Token.ColonColon)) break;
    parser.accept(Token.Template);
    parser.enter();
  }
  parser.depth = depth;
  return path;
}

function opensArguments(parser: Parser, name: number, angles: Angles): boolean {
  if (parser.kindAt(name) === Token.Operator) return anglesLeadOn(parser, parser.index - 1);
  if (angles === Angles.ByMeaning) return opensTemplateArguments(parser, name);
  return angles === Angles.Always || anglesLeadOn(parser, name);
}

function parseDecltype(parser: Parser): Path {
  const pos = parser.advance();
  parser.advance();
  const isParenthesized =
    parser.at(Token.LeftParen) && parser.kindAt(afterBrackets(parser, parser.index)) === Token.RightParen;
  const inner = parseEnclosed(parser, Token.RightParen);
  const operand = isParenthesized ? parenthesized(parser, inner) : inner;
  return makePath(pos, parser.names.nameFor("__decltype"), null, [operand]);
}

function parseOperatorName(parser: Parser): Name {
  parser.advance();
  const kind = parser.kind;
  if (!isPunctuation(kind) || kind === Token.RightBrace) parser.fail("an operator");
  let spelling = parser.text;
  parser.advance();
  if (kind === Token.LeftParen || kind === Token.LeftBracket) {
    spelling += parser.text;
    parser.expect(closerOf(kind));
  }
  return parser.names.nameFor(`operator${spelling}`);
}

function parseTemplateArguments(parser: Parser): TemplateArgumentSyntax[] {
  parser.enter();
  parser.advance();
  const args: TemplateArgumentSyntax[] = [];
  if (parser.kind !== Token.Greater && parser.kind !== Token.ShiftRight) {
    do args.push(parseTemplateArgument(parser));
    while (parser.accept(Token.Comma));
  }
  closeAngle(parser);
  parser.leave();
  return args;
}

export function parseTemplateArgument(parser: Parser): TemplateArgumentSyntax {
  const outer = parser.inTemplateArguments;
  parser.inTemplateArguments = true;
  const argument = startsElaborateType(parser) ? parseTypeWithDimensions(parser) : parseConditional(parser);
  parser.inTemplateArguments = outer;
  return argument;
}

/** Takes one `>`, if need be from the front of a longer token, whose rest it leaves in the token's place. */
export function closeAngle(parser: Parser): void {
  if (parser.kind === Token.ShiftRight || parser.kind === Token.GreaterEqual) {
    parser.tokens[parser.index] = fixedToken(parser.kind === Token.ShiftRight ? Token.Greater : Token.Assign);
    parser.moveTo(parser.index);
  } else parser.expect(Token.Greater);
}
