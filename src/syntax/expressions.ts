// Expressions. Operators of one precedence are read in a loop, so a long sum takes no stack.
import { isComparison, Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { Scalar } from "../base/scalar.js";
import { characterValue, unquote } from "../preprocess/literals.js";
import { binaryOperator, isAssignment, precedenceOf, prefixOperator } from "../preprocess/operators.js";
import { isName, Token } from "../preprocess/token.js";
import { type Expression, Syntax } from "./ast.js";
import { startsCast, startsElaborateType } from "./lookahead.js";
import * as messages from "./messages.js";
import type { Parser } from "./parser.js";
import { Angles, makePath, parsePath } from "./paths.js";
import { parseSignedness, parseTypeWithDimensions } from "./types.js";

// Each shape of node is made in one place.

function literal<K extends Syntax, V>(kind: K, pos: Position, scalar: Scalar, value: V) {
  return { kind, pos, scalar, value };
}

export function operation<K extends Syntax, L, R>(kind: K, pos: Position, op: Operator, left: L, right: R) {
  return { kind, pos, op, left, right };
}

/** The list's last token has just been read. */
function list<K extends Syntax, H>(parser: Parser, kind: K, pos: Position, head: H, items: readonly Expression[]) {
  return { kind, pos, head, items, end: parser.positions[parser.index - 1] };
}

/** Keeps the parentheses around an expression, for `decltype`. */
export function parenthesized(parser: Parser, inner: Expression): Expression {
  return list(parser, Syntax.Comma, inner.pos, null, [inner]);
}

export function parseExpression(parser: Parser): Expression {
  const first = parseAssignment(parser);
  if (parser.kind !== Token.Comma) return first;
  const pos = parser.pos;
  const items = [first];
  while (parser.accept(Token.Comma)) items.push(parseAssignment(parser));
  return list(parser, Syntax.Comma, pos, null, items);
}

/** An expression without a comma, or a list in braces. */
export function parseInitializer(parser: Parser): Expression {
  if (parser.kind !== Token.LeftBrace) return parseAssignment(parser);
  parser.enter();
  const pos = parser.advance();
  const items: Expression[] = [];
  while (!parser.at(Token.RightBrace)) {
    items.push(parseInitializer(parser));
    if (!parser.accept(Token.Comma)) break;
  }
  if (!parser.accept(Token.RightBrace)) parser.fail("',' or '}'");
  parser.leave();
  return list(parser, Syntax.InitializerList, pos, null, items);
}

function parseAssignment(parser: Parser): Expression {
  const target = parseConditional(parser);
  if (!isAssignment(parser.kind)) return target;
  const op = binaryOperator(parser.kind);
  const pos = parser.advance();
  parser.enter();
  const value = parseInitializer(parser);
  parser.leave();
  return operation(Syntax.Assign, pos, op, target, value);
}

export function parseConditional(parser: Parser): Expression {
  const condition = parseBinary(parser, parseUnary(parser), 1);
  if (!parser.accept(Token.Question)) return condition;
  parser.enter();
  const first = parseExpression(parser);
  const pos = parser.expect(Token.Colon);
  const second = parseAssignment(parser);
  parser.leave();
  return list(parser, Syntax.Conditional, pos, condition, [first, second]);
}

function precedenceHere(parser: Parser): number {
  const kind = parser.kind;
  return parser.inTemplateArguments && (kind === Token.Greater || kind === Token.ShiftRight) ? 0 : precedenceOf(kind);
}

function parseBinary(parser: Parser, first: Expression, lowest: number): Expression {
  let left = first;
  for (let precedence = precedenceHere(parser); precedence >= lowest; precedence = precedenceHere(parser)) {
    const op = binaryOperator(parser.kind);
    const pos = parser.advance();
    let right = parseUnary(parser);
    if (precedenceHere(parser) > precedence) right = parseBinary(parser, right, precedence + 1);
    left = operation(Syntax.Binary, pos, op, left, right);
  }
  return left;
}

function parseUnary(parser: Parser): Expression {
  const kind = parser.kind;
  if (kind === Token.Identifier) return parsePostfix(parser, parseName(parser));
  if (kind === Token.LeftParen && startsCast(parser)) {
    parser.advance();
    const type = parseTypeWithDimensions(parser);
    const pos = parser.expect(Token.RightParen);
    return operation(Syntax.Cast, pos, Operator.None, type, parseOperand(parser));
  }
  if (kind === Token.Sizeof) return parseSizeOf(parser);
  const op = prefixOperator(kind);
  if (op === Operator.None) return parsePostfix(parser, parsePrimary(parser));
  return operation(Syntax.Unary, parser.advance(), op, parseOperand(parser), null);
}

function parseOperand(parser: Parser): Expression {
  parser.enter();
  const operand = parseUnary(parser);
  parser.leave();
  return operand;
}

function parseSizeOf(parser: Parser): Expression {
  const pos = parser.advance();
  if (!parser.accept(Token.LeftParen)) return operation(Syntax.SizeOf, pos, Operator.None, parseOperand(parser), null);
  parser.enter();
  const operand = startsElaborateType(parser) ? parseTypeWithDimensions(parser) : parseExpression(parser);
  parser.leave();
  parser.expect(Token.RightParen);
  return operation(Syntax.SizeOf, pos, Operator.None, operand, null);
}

/** Each suffix counts as a level of nesting, since it makes the tree one deeper. */
function parsePostfix(parser: Parser, first: Expression): Expression {
  const depth = parser.depth;
  for (let node = first; ; parser.enter()) {
    const kind = parser.kind;
    if (kind === Token.Dot) {
      const pos = parser.advance();
      parser.accept(Token.Template);
      node = operation(Syntax.Member, pos, Operator.None, node, parseName(parser, "a member name"));
    } else if (kind === Token.LeftParen) {
      const pos = node.kind === Syntax.Member ? node.right.pos : node.kind === Syntax.Path ? node.pos : parser.pos;
      node = list(parser, Syntax.Call, pos, node, parseArguments(parser));
    } else if (kind === Token.LeftBracket) {
      const pos = parser.advance();
      node = operation(Syntax.Index, pos, Operator.None, node, parseEnclosed(parser, Token.RightBracket));
    } else if (kind === Token.PlusPlus || kind === Token.MinusMinus) {
      const op = kind === Token.PlusPlus ? Operator.PostIncrement : Operator.PostDecrement;
      node = operation(Syntax.Unary, parser.advance(), op, node, null);
    } else {
      parser.depth = depth;
      return node;
    }
  }
}

function parseName(parser: Parser, what = "an expression") {
  const index = parser.index;
  const next = parser.peek(1);
  if (parser.kind !== Token.Identifier || next === Token.Less || next === Token.ColonColon) {
    return parsePath(parser, Angles.ByMeaning, what);
  }
  return makePath(parser.advance(), parser.nameAt(index), null, null);
}

/** Reads `(a, b)`. */
export function parseArguments(parser: Parser): readonly Expression[] {
  parser.advance();
  const outer = parser.inTemplateArguments;
  parser.inTemplateArguments = false;
  parser.enter();
  const args = parser.listOf(parseInitializer);
  parser.leave();
  parser.inTemplateArguments = outer;
  return args;
}

/** Reads an expression and the bracket that closes it. */
export function parseEnclosed(parser: Parser, closer: Token): Expression {
  const outer = parser.inTemplateArguments;
  parser.inTemplateArguments = false;
  parser.enter();
  const expression = parseExpression(parser);
  parser.expect(closer);
  parser.leave();
  parser.inTemplateArguments = outer;
  return expression;
}

function parsePrimary(parser: Parser): Expression {
  switch (parser.kind) {
    case Token.Number:
      return parseNumber(parser);
    case Token.LeftParen: {
      parser.advance();
      const inner = parseEnclosed(parser, Token.RightParen);
      if (inner.kind === Syntax.Assign || (inner.kind === Syntax.Binary && isComparison(inner.op)))
        parser.parenthesized.add(inner);
      return inner;
    }
    case Token.True:
      return literal(Syntax.Number, parser.advance(), Scalar.Bool, 1);
    case Token.False:
      return literal(Syntax.Number, parser.advance(), Scalar.Bool, 0);
    case Token.Character: {
      const value = characterValue(parser.text);
      return literal(Syntax.Number, parser.advance(), Scalar.LiteralInt, value);
    }
    case Token.String:
      return stringLiteral(parser.pos, parseString(parser));
    case Token.This:
      return literal(Syntax.This, parser.advance(), Scalar.Bool, null);
    case Token.Unsigned:
      return parseSignedness(parser);
    case Token.Typename:
      parser.advance();
      return parsePath(parser, Angles.Always, "a type");
    default:
      return parser.kind === Token.Signed && isName(parser.peek(1)) ? parseSignedness(parser) : parseName(parser);
  }
}

export function stringLiteral(pos: Position, text: string): Expression {
  return literal(Syntax.String, pos, Scalar.Bool, text);
}

export function parseString(parser: Parser): string {
  let text = "";
  for (; parser.kind === Token.String; parser.advance()) text += unquote(parser.text);
  return text;
}

function parseNumber(parser: Parser): Expression {
  const number = parser.names.numberOf(parser.tokens[parser.index]);
  if (number.fault === undefined) {
    const scalar = parser.session.settings.dialect.language.year > 2021 ? number.scalar : number.olderScalar;
    return literal(Syntax.Number, parser.advance(), scalar, number.value);
  }
  const message = number.fault === "malformed" ? messages.malformedNumber : messages.numberTooLarge;
  parser.diagnostics.report(message, parser.pos, parser.text);
  return literal(Syntax.Invalid, parser.advance(), Scalar.Bool, null);
}
