// The part of a declaration after its type: variables with their initializers, and functions.
import { NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import { EMPTY_NAME } from "../preprocess/names.js";
import { isName, Token } from "../preprocess/token.js";
import {
  type Declarator,
  type FunctionSyntax,
  type ParameterSyntax,
  type Path,
  Syntax,
  type TypeSyntax,
} from "./ast.js";
import { parseAttributes } from "./attributes.js";
import { skipState } from "./effects.js";
import { parseConditional, parseInitializer } from "./expressions.js";
import { isAttribute } from "./lookahead.js";
import { NameKind } from "./meanings.js";
import type { Parser } from "./parser.js";
import { parseBlock } from "./statements.js";
import { parseSuffixes, startsBitWidth } from "./suffixes.js";
import { Prefix, parseDimensions, parseType } from "./types.js";

export function plainDeclarator(name: Name, pos: Position, path: Path | null): Declarator {
  return {
    name,
    pos,
    qualifier: path?.qualifier ?? null,
    templateArgs: path?.templateArgs ?? null,
    dimensions: NONE,
    suffixes: null,
    bitWidth: null,
    initializer: null,
  };
}

/** `path` is the name, if the caller has had to read it. */
export function parseDeclarator(parser: Parser, prefix: Prefix, path: Path | null, isField = false): Declarator {
  const pos = path === null ? parser.pos : path.pos;
  const name = path?.name ?? (isField && parser.kind === Token.Colon ? EMPTY_NAME : parser.expectName("a name"));
  return parseAfterName(parser, prefix, plainDeclarator(name, pos, path), isField);
}

type Unfinished<T> = { -readonly [Key in keyof T]: T[Key] };

function parseAfterName(
  parser: Parser,
  prefix: Prefix,
  declarator: Unfinished<Declarator>,
  isField: boolean,
): Declarator {
  declarator.dimensions = parseDimensions(parser);
  if (isAttribute(parser, parser.index)) prefix.attributes = parseAttributes(parser, prefix.attributes);
  if (isField && parser.kind === Token.Colon && startsBitWidth(parser)) {
    parser.advance();
    declarator.bitWidth = parseConditional(parser);
  }
  declarator.suffixes = parseSuffixes(parser, prefix);
  parser.nameKinds.declare(declarator.name, prefix.modifiers & Modifier.Const ? NameKind.Constant : NameKind.Value);
  skipState(parser);
  if (parser.accept(Token.Assign)) declarator.initializer = parseInitializer(parser);
  return declarator;
}

/** Starts at the `(`. */
export function parseFunction(parser: Parser, prefix: Prefix, type: TypeSyntax, path: Path): FunctionSyntax {
  const mark = parser.nameKinds.mark;
  const parameters = parseParameters(parser);
  // `float f()[2]` returns an array.
  const dimensions = parseDimensions(parser);
  const result = dimensions.length > 0 ? { ...type, dimensions: [...dimensions, ...type.dimensions] } : type;
  const isConst = parser.accept(Token.Const);
  const suffixes = parseSuffixes(parser, prefix);
  const body = parser.kind === Token.LeftBrace ? parseBlock(parser) : null;
  if (body === null) parser.expectSemicolon();
  parser.nameKinds.closeScope(mark);
  const attributes = prefix.attributes;
  return { kind: Syntax.Function, pos: path.pos, attributes, result, path, parameters, suffixes, isConst, body };
}

function parseParameters(parser: Parser): readonly ParameterSyntax[] {
  parser.expect(Token.LeftParen);
  if (parser.kind === Token.Void && parser.peek(1) === Token.RightParen) parser.advance();
  return parser.listOf(parseParameter);
}

function parseParameter(parser: Parser): ParameterSyntax {
  const prefix = new Prefix(NONE).read(parser);
  const type = parseType(parser, prefix);
  const named = isName(parser.kind);
  const pos = named ? parser.pos : type.pos;
  const name = named ? parser.expectName("a name") : EMPTY_NAME;
  const declarator = parseAfterName(parser, prefix, plainDeclarator(name, pos, null), false);
  return { attributes: prefix.attributes, type, declarator };
}
