// Statements. An `else if` chain is read in a loop, so its length takes no stack.

import { LIMITS, limitExceeded } from "../base/limits.js";
import { NONE } from "../base/lists.js";
import { Operator } from "../base/operator.js";
import type { Position } from "../base/position.js";
import { Token } from "../preprocess/token.js";
import { type AttributeSyntax, type BlockSyntax, type Expression, type Statement, Syntax } from "./ast.js";
import { parseAttributes } from "./attributes.js";
import { parseConditionVariable, parseLocal, startsStaticAssert } from "./declarations.js";
import { skipEffect } from "./effects.js";
import { operation, parseConditional, parseExpression, parseInitializer } from "./expressions.js";
import { afterBrackets, startsDeclaration } from "./lookahead.js";
import type { Parser } from "./parser.js";
import { closeBrace, parseItems } from "./recovery.js";

type Attributes = readonly AttributeSyntax[];

function simple<K extends Syntax, V>(kind: K, pos: Position, value: V, end: Position, attributes: Attributes = NONE) {
  return { kind, pos, value, end, attributes };
}

function control<K extends Syntax, C>(
  kind: K,
  pos: Position,
  attributes: Attributes,
  condition: C,
  body: Statement,
  init: Statement | null = null,
  step: Expression | null = null,
) {
  return { kind, pos, attributes, init, condition, step, body, otherwise: null as Statement | null };
}

export function parseBlock(parser: Parser): BlockSyntax {
  const errors = parser.diagnostics.errorCount;
  const mark = parser.nameKinds.mark;
  parser.enter();
  const pos = parser.advance();
  const statements = parseItems(parser, parseStatement);
  const end = closeBrace(parser, pos);
  parser.leave();
  parser.nameKinds.closeScope(mark);
  return { kind: Syntax.Block, pos, statements, end, damaged: parser.diagnostics.errorCount > errors };
}

function parseStatement(parser: Parser): Statement {
  const attributes = parseAttributes(parser, NONE);
  switch (parser.kind) {
    case Token.LeftBrace:
      return parseBlock(parser);
    case Token.If:
      return parseIf(parser, attributes);
    case Token.For:
      return parseFor(parser, attributes);
    case Token.While:
      return control(Syntax.While, parser.advance(), attributes, parseCondition(parser), parseBody(parser));
    case Token.Switch:
      return control(Syntax.Switch, parser.advance(), attributes, parseCondition(parser), parseBody(parser));
    case Token.Do:
      return parseDoWhile(parser, attributes);
    case Token.Case:
      return simple(Syntax.Case, parser.advance(), parseConditional(parser), parser.expect(Token.Colon));
    case Token.Default:
      return simple(Syntax.Case, parser.advance(), null, parser.expect(Token.Colon));
    case Token.Break:
      return simple(Syntax.Break, parser.advance(), null, parser.expectSemicolon());
    case Token.Continue:
      return simple(Syntax.Continue, parser.advance(), null, parser.expectSemicolon());
    case Token.Discard:
      return simple(Syntax.Discard, parser.advance(), null, parser.expectSemicolon());
    case Token.Return:
      return simple(Syntax.Return, parser.advance(), parseResult(parser), parser.expectSemicolon(), attributes);
    default:
      return parseSimpleStatement(parser, attributes);
  }
}

function parseResult(parser: Parser): Expression | null {
  if (parser.kind === Token.Semicolon || parser.kind === Token.RightBrace) return null;
  return parser.kind === Token.LeftBrace ? parseInitializer(parser) : parseExpression(parser);
}

/** Nothing, a declaration or an expression, with its `;`. */
function parseSimpleStatement(parser: Parser, attributes: Attributes): Statement {
  const pos = parser.pos;
  if (parser.accept(Token.Semicolon)) return simple(Syntax.Empty, pos, null, pos);
  if (startsDeclaration(parser) || startsStaticAssert(parser)) {
    if (skipEffect(parser)) return simple(Syntax.Empty, pos, null, pos);
    return simple(Syntax.Local, pos, parseLocal(parser, attributes), parser.positions[parser.index - 1]);
  }
  return simple(Syntax.Expression, pos, parseExpression(parser), parser.expectSemicolon(), attributes);
}

/** The statement that another one controls. With or without braces it is one level deeper. */
function parseBody(parser: Parser): Statement {
  if (parser.kind === Token.LeftBrace) return parseBlock(parser);
  if (parser.kind === Token.Semicolon && parser.pos === parser.positions[parser.index - 1] + 1)
    parser.abutting.add(parser.pos);
  parser.enter();
  const body = parseStatement(parser);
  parser.leave();
  return body;
}

function parseCondition(parser: Parser): Expression {
  parser.expect(Token.LeftParen);
  const condition = parseBareCondition(parser);
  parser.expect(Token.RightParen);
  return condition;
}

function parseBareCondition(parser: Parser): Expression {
  if (!startsDeclaration(parser)) return parseExpression(parser);
  const variable = parseConditionVariable(parser);
  return operation(Syntax.Declare, variable.pos, Operator.None, variable, null);
}

function parseIf(parser: Parser, attributes: Attributes): Statement {
  const first = control(Syntax.If, parser.advance(), attributes, parseCondition(parser), parseBody(parser));
  let last = first;
  for (let arms = 1; parser.accept(Token.Else); arms++) {
    if (!startsIf(parser)) {
      last.otherwise = parseBody(parser);
      break;
    }
    if (arms >= LIMITS.elseIfArms.max) parser.diagnostics.abort(limitExceeded, parser.pos, LIMITS.elseIfArms);
    const armAttributes = parseAttributes(parser, NONE);
    const arm = control(Syntax.If, parser.expect(Token.If), armAttributes, parseCondition(parser), parseBody(parser));
    last.otherwise = arm;
    last = arm;
  }
  return first;
}

function startsIf(parser: Parser): boolean {
  let index = parser.index;
  while (parser.kindAt(index) === Token.LeftBracket) index = afterBrackets(parser, index);
  return parser.kindAt(index) === Token.If;
}

/** The loop's variable stays known to the parser afterwards, as it does in the language before 2021. */
function parseFor(parser: Parser, attributes: Attributes): Statement {
  const pos = parser.advance();
  parser.expect(Token.LeftParen);
  const init = parser.accept(Token.Semicolon) ? null : parseSimpleStatement(parser, NONE);
  const condition = parser.kind === Token.Semicolon ? null : parseBareCondition(parser);
  parser.expect(Token.Semicolon);
  const step = parser.kind === Token.RightParen ? null : parseExpression(parser);
  parser.expect(Token.RightParen);
  return control(Syntax.For, pos, attributes, condition, parseBody(parser), init, step);
}

function parseDoWhile(parser: Parser, attributes: Attributes): Statement {
  const pos = parser.advance();
  const body = parseBody(parser);
  parser.expect(Token.While);
  const condition = parseCondition(parser);
  parser.expectSemicolon();
  return control(Syntax.DoWhile, pos, attributes, condition, body);
}
