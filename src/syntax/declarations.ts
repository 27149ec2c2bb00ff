// Declarations, wherever they stand.
import { NONE } from "../base/lists.js";
import type { Position } from "../base/position.js";
import { EMPTY_NAME } from "../preprocess/names.js";
import { isName, isWord, Token } from "../preprocess/token.js";
import {
  type AttributeSyntax,
  type DeclarationSyntax,
  type Declarator,
  type Path,
  type StaticAssert,
  Syntax,
  type Template,
  type TemplateParameter,
  type Typedef,
  type TypeSyntax,
  type Variables,
} from "./ast.js";
import { parseAttributes } from "./attributes.js";
import { parseDeclarator, parseFunction, plainDeclarator } from "./declarators.js";
import { skipEffect } from "./effects.js";
import { parseConditional, parseString } from "./expressions.js";
import { NameKind } from "./meanings.js";
import type { Parser } from "./parser.js";
import { Angles, closeAngle, makePath, parsePath, parseTemplateArgument } from "./paths.js";
import { isAccessWord, parseBuffer, parseNamespace } from "./records.js";
import { Prefix, parseType, parseTypeWithDimensions } from "./types.js";

const enum Place {
  Global,
  Member,
  Local,
}

/** In a file, namespace or buffer. Null for what declares nothing. */
export function parseGlobal(parser: Parser): DeclarationSyntax | null {
  parser.diagnostics.current = parser.pos;
  if (parser.accept(Token.Semicolon)) return null;
  if (parser.kind === Token.Template && parser.peek(1) !== Token.Less) {
    // An explicit instantiation changes nothing, since every use makes its own instance.
    parser.advance();
    parseDeclaration(parser, NONE, Place.Global, true);
    return null;
  }
  return skipEffect(parser) ? null : parseDeclaration(parser, NONE, Place.Global, false);
}

export function parseMember(parser: Parser): DeclarationSyntax | null {
  if (parser.accept(Token.Semicolon)) return null;
  if (parser.peek(1) !== Token.Colon || !isAccessWord(parser))
    return parseDeclaration(parser, NONE, Place.Member, false);
  parser.moveTo(parser.index + 2);
  return null;
}

export function parseLocal(parser: Parser, attributes: readonly AttributeSyntax[]): DeclarationSyntax {
  return parseDeclaration(parser, attributes, Place.Local, false);
}

export function startsStaticAssert(parser: Parser): boolean {
  return parser.peek(1) === Token.LeftParen && (parser.text === "_Static_assert" || parser.text === "static_assert");
}

function parseDeclaration(
  parser: Parser,
  attributes: readonly AttributeSyntax[],
  place: Place,
  templated: boolean,
): DeclarationSyntax {
  if (startsStaticAssert(parser)) return parseStaticAssert(parser);
  const prefix = new Prefix(attributes).read(parser);
  switch (parser.kind) {
    case Token.Cbuffer:
    case Token.Tbuffer:
      return parseBuffer(parser, prefix);
    case Token.Namespace:
      return parseNamespace(parser);
    case Token.Template:
      return parseTemplate(parser, prefix, place);
    case Token.Using:
      return parseUsing(parser, prefix);
    case Token.Typedef:
      return parseTypedef(parser, prefix);
    case Token.Operator: {
      const path = makePath(parser.advance(), parser.names.nameFor("operator cast"), null, null);
      return parseFunction(parser, prefix, parseType(parser, prefix.read(parser)), path);
    }
    default:
      if (!isWord(parser.kind) && !parser.at(Token.ColonColon)) parser.fail("a declaration");
      return parseAfterType(parser, prefix, parseType(parser, prefix), place, templated);
  }
}

function parseAfterType(
  parser: Parser,
  prefix: Prefix,
  type: TypeSyntax,
  place: Place,
  templated: boolean,
): DeclarationSyntax {
  if (type.base.kind !== Syntax.Path && !startsDeclarator(parser)) {
    parser.expectSemicolon();
    if (place === Place.Member && type.base.kind === Syntax.Struct && type.base.path === null) {
      return declarators(Syntax.Variables, prefix, type, [plainDeclarator(EMPTY_NAME, type.pos, null)]);
    }
    // With no variable to belong to, the attributes before `struct` are the struct's.
    if (type.base.kind === Syntax.Struct && prefix.attributes.length > 0)
      return { ...type.base, attributes: [...prefix.attributes, ...type.base.attributes] };
    return type.base;
  }
  prefix.attributes = parseAttributes(parser, prefix.attributes);
  const next = parser.peek(1);
  const simple = next !== Token.LeftParen && next !== Token.ColonColon && next !== Token.Less;
  const path = simple && !templated && parser.kind !== Token.Operator ? null : parseDeclaredPath(parser, templated);
  if (path !== null && parser.kind === Token.LeftParen) {
    // Inside a function, `float2 v(1, 2)` is C++'s way to construct, and `float f(float);` a prototype.
    if (place === Place.Local && !isWord(parser.peek(1)) && parser.peek(1) !== Token.RightParen)
      parser.fail("'=' or ';'");
    return parseFunction(parser, prefix, type, path);
  }
  const variables = parseVariables(parser, prefix, type, path, place === Place.Member);
  parser.expectSemicolon();
  return variables;
}

/** After a struct or enum. A name that another name follows starts the next declaration, after a forgotten `;`. */
function startsDeclarator(parser: Parser): boolean {
  if (!isName(parser.kind) || isWord(parser.peek(1))) return false;
  return parser.peek(1) !== Token.Less || parser.nameKinds.of(parser.nameAt(parser.index)) !== NameKind.Type;
}

function parseDeclaredPath(parser: Parser, templated: boolean): Path {
  const path = parsePath(parser, templated ? Angles.Always : Angles.BeforeParenthesis, "a name");
  if (templated && path.qualifier === null) parser.nameKinds.publish(path.name, NameKind.Template);
  return path;
}

function declarators<K extends Syntax>(kind: K, prefix: Prefix, type: TypeSyntax, list: readonly Declarator[]) {
  return { kind, pos: list[0].pos, attributes: prefix.attributes, type, declarators: list };
}

function parseVariables(
  parser: Parser,
  prefix: Prefix,
  type: TypeSyntax,
  path: Path | null,
  isField: boolean,
): Variables {
  const list = [parseDeclarator(parser, prefix, path, isField)];
  while (parser.accept(Token.Comma)) list.push(parseDeclarator(parser, prefix, null, isField));
  return declarators(Syntax.Variables, prefix, type, list);
}

/** The `int n = next()` of a condition. */
export function parseConditionVariable(parser: Parser): Variables {
  const prefix = new Prefix(NONE).read(parser);
  const type = parseType(parser, prefix);
  const declarator = parseDeclarator(parser, prefix, null);
  if (declarator.initializer === null) parser.fail("'='");
  return declarators(Syntax.Variables, prefix, type, [declarator]);
}

function parseTypedef(parser: Parser, prefix: Prefix): Typedef {
  parser.advance();
  const type = parseType(parser, prefix.read(parser));
  const list = parseVariables(parser, prefix, type, null, false).declarators;
  for (const declarator of list) parser.nameKinds.publish(declarator.name, NameKind.Type);
  parser.expectSemicolon();
  return declarators(Syntax.Typedef, prefix, type, list);
}

function parseUsing(parser: Parser, prefix: Prefix): DeclarationSyntax {
  const pos = parser.advance();
  if (parser.peek(1) === Token.Assign || parser.peek(1) === Token.LeftBracket)
    return parseAlias(parser, prefix, parser.pos);
  const kind = parser.accept(Token.Namespace) ? Syntax.UsingNamespace : Syntax.Using;
  parser.accept(Token.Typename);
  const path = parsePath(parser, Angles.Always, "a name");
  parser.expectSemicolon();
  return { kind, pos, path };
}

function parseAlias(parser: Parser, outer: Prefix, pos: Position): Typedef {
  const name = parser.expectName("a name");
  const attributes = parseAttributes(parser, outer.attributes);
  parser.expect(Token.Assign);
  const prefix = new Prefix(attributes).read(parser);
  const type = parseType(parser, prefix);
  parser.nameKinds.publish(name, NameKind.Type);
  parser.expectSemicolon();
  return declarators(Syntax.Typedef, prefix, type, [plainDeclarator(name, pos, null)]);
}

function parseStaticAssert(parser: Parser): StaticAssert {
  const pos = parser.advance();
  parser.advance();
  const condition = parseConditional(parser);
  const text = parser.accept(Token.Comma) ? parseString(parser) : "";
  parser.expect(Token.RightParen);
  parser.expectSemicolon();
  return { kind: Syntax.StaticAssert, pos, condition, text };
}

function parseTemplate(parser: Parser, prefix: Prefix, place: Place): Template {
  const pos = parser.pos;
  const mark = parser.nameKinds.mark;
  parser.enter();
  const parameters = parseTemplateHead(parser);
  const declaration = parseDeclaration(parser, prefix.attributes, place, true);
  parser.leave();
  parser.nameKinds.closeScope(mark);
  return { kind: Syntax.Template, pos, parameters, declaration };
}

/** Reads `template <...>`, and declares the parameters. */
function parseTemplateHead(parser: Parser): TemplateParameter[] {
  const parameters: TemplateParameter[] = [];
  parser.advance();
  parser.expect(Token.Less);
  if (parser.kind !== Token.Greater) {
    do parameters.push(parseTemplateParameter(parser));
    while (parser.accept(Token.Comma));
  }
  closeAngle(parser);
  return parameters;
}

function parseTemplateParameter(parser: Parser): TemplateParameter {
  const isTemplate = parser.kind === Token.Template;
  if (isTemplate) skipInnerHead(parser);
  const keyword = parser.kind === Token.Typename || parser.kind === Token.Class;
  const startsPath =
    parser.peek(1) === Token.ColonColon || parser.peek(2) === Token.ColonColon || parser.peek(2) === Token.Less;
  const isType = keyword && !(startsPath && (isName(parser.peek(1)) || parser.peek(1) === Token.ColonColon));
  if (isType) parser.advance();
  else if (isTemplate) parser.fail("'class' or 'typename'");
  const type = isType ? null : parseTypeWithDimensions(parser);
  if (parser.at(Token.Ellipsis)) parser.refuse("variadic templates");
  const pos = parser.pos;
  const name = isName(parser.kind) ? parser.expectName("a name") : EMPTY_NAME;
  parser.nameKinds.declare(name, isType ? NameKind.Type : NameKind.Constant);
  return { name, pos, type, isTemplate, fallback: parser.accept(Token.Assign) ? parseTemplateArgument(parser) : null };
}

/** The parameters of a template that is itself a parameter. They are left to its argument to check. */
function skipInnerHead(parser: Parser): void {
  const mark = parser.nameKinds.mark;
  parser.enter();
  parseTemplateHead(parser);
  parser.leave();
  parser.nameKinds.closeScope(mark);
}
