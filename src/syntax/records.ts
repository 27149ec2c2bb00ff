// Declarations that have members: structs, enums, constant buffers and namespaces.
import { NONE } from "../base/lists.js";
import { EMPTY_NAME } from "../preprocess/names.js";
import { isName, Token } from "../preprocess/token.js";
import {
  type BufferSyntax,
  type DeclarationSyntax,
  type Enum,
  type Enumerator,
  type Namespace,
  type Path,
  type Struct,
  Syntax,
} from "./ast.js";
import { parseAttributes } from "./attributes.js";
import { parseGlobal, parseMember } from "./declarations.js";
import { parseDeclarator } from "./declarators.js";
import { parseConditional } from "./expressions.js";
import { NameKind } from "./meanings.js";
import type { Parser } from "./parser.js";
import { Angles, makePath, parsePath } from "./paths.js";
import { closeBrace, parseItems } from "./recovery.js";
import { parseSuffixes } from "./suffixes.js";
import { type Prefix, parseTypeWithDimensions } from "./types.js";

function parseMembers(parser: Parser, parseOne: (parser: Parser) => DeclarationSyntax | null): DeclarationSyntax[] {
  parser.enter();
  const open = parser.expect(Token.LeftBrace);
  const members = parseItems(parser, parseOne);
  closeBrace(parser, open);
  parser.leave();
  return members;
}

/** Gives just the name for `struct S x`. */
export function parseStruct(parser: Parser): Struct | Path {
  const isInterface = parser.kind === Token.Interface;
  const keyword = parser.advance();
  const attributes = parseAttributes(parser, NONE);
  const path = isName(parser.kind) || parser.at(Token.ColonColon) ? parsePath(parser, Angles.Always, "a name") : null;
  const pos = path?.pos ?? keyword;
  if (path !== null) {
    // `struct S x` also declares S, if nothing has.
    const isNew = parser.nameKinds.of(path.name) !== NameKind.Type && isName(parser.kind) && parser.text !== "final";
    parser.nameKinds.publish(path.name, NameKind.Type);
    if (parser.at(Token.Semicolon) || isNew) {
      return { kind: Syntax.Struct, pos, attributes, isInterface, path, bases: NONE, members: null };
    }
    if (isName(parser.kind) && parser.text === "final" && parser.peek(1) !== Token.Semicolon) parser.advance();
    if (!parser.at(Token.LeftBrace) && !parser.at(Token.Colon)) return path;
  }
  const bases = parser.accept(Token.Colon) ? parseBases(parser) : NONE;
  const mark = parser.nameKinds.mark;
  const members = parseMembers(parser, parseMember);
  parser.nameKinds.closeScope(mark);
  return { kind: Syntax.Struct, pos, attributes, isInterface, path, bases, members };
}

export function isAccessWord(parser: Parser): boolean {
  return parser.text === "public" || parser.text === "protected" || parser.text === "private";
}

function parseBases(parser: Parser): Path[] {
  const bases: Path[] = [];
  do {
    if (isAccessWord(parser) && isName(parser.peek(1))) parser.advance();
    bases.push(parsePath(parser, Angles.Always, "a base struct"));
  } while (parser.accept(Token.Comma));
  return bases;
}

/** Gives just the name for `enum E x`. */
export function parseEnum(parser: Parser): Enum | Path {
  let pos = parser.advance();
  const scoped = parser.accept(Token.Class) || parser.accept(Token.Struct);
  if (isName(parser.kind)) pos = parser.pos;
  const name = isName(parser.kind) ? parser.expectName("a name") : null;
  if (name !== null) {
    parser.nameKinds.publish(name, NameKind.Type);
    if (isName(parser.kind)) return makePath(pos, name, null, null);
  }
  const underlying = parser.accept(Token.Colon) ? parseTypeWithDimensions(parser) : null;
  const enumerators = name !== null && parser.at(Token.Semicolon) ? NONE : parseEnumerators(parser, scoped);
  return { kind: Syntax.Enum, pos, name, scoped, underlying, enumerators };
}

function parseEnumerators(parser: Parser, scoped: boolean): Enumerator[] {
  const mark = parser.nameKinds.mark;
  const enumerators: Enumerator[] = [];
  parser.expect(Token.LeftBrace);
  parser.enter();
  while (parser.kind !== Token.RightBrace) {
    const pos = parser.pos;
    const name = parser.expectName("an enumerator");
    enumerators.push({ name, pos, value: parser.accept(Token.Assign) ? parseConditional(parser) : null });
    parser.nameKinds.declare(name, NameKind.Constant);
    if (!parser.accept(Token.Comma)) break;
  }
  if (!parser.accept(Token.RightBrace)) parser.fail("',' or '}'");
  parser.leave();
  if (scoped) parser.nameKinds.closeScope(mark);
  return enumerators;
}

export function parseBuffer(parser: Parser, prefix: Prefix): BufferSyntax {
  const isTexture = parser.kind === Token.Tbuffer;
  const keyword = parser.advance();
  const pos = isName(parser.kind) ? parser.pos : keyword;
  const name = isName(parser.kind) ? parser.expectName("a name") : EMPTY_NAME;
  const suffixes = parseSuffixes(parser, prefix);
  const members = parseMembers(parser, parseGlobal);
  const instance = startsInstance(parser) ? parseDeclarator(parser, prefix, null) : null;
  if (instance !== null) parser.expectSemicolon();
  const { attributes, modifiers } = prefix;
  return { kind: Syntax.Buffer, pos, attributes, modifiers, isTexture, name, suffixes, members, instance };
}

/** The `;` after a buffer is optional, so a name after it may also start the next declaration. */
function startsInstance(parser: Parser): boolean {
  if (!isName(parser.kind)) return false;
  const next = parser.peek(1);
  if (next === Token.Semicolon || next === Token.Colon) return true;
  return next === Token.LeftBracket && parser.nameKinds.of(parser.nameAt(parser.index)) !== NameKind.Type;
}

/** Starts at `namespace`, or at a `::` in `namespace a::b`. */
export function parseNamespace(parser: Parser): Namespace {
  const keyword = parser.advance();
  const pos = parser.kind === Token.LeftBrace ? keyword : parser.pos;
  const name = parser.kind === Token.LeftBrace ? EMPTY_NAME : parser.expectName("a name");
  if (parser.accept(Token.Assign)) {
    // An alias is a namespace that uses the other.
    const path = parsePath(parser, Angles.Always, "a namespace");
    parser.expectSemicolon();
    return { kind: Syntax.Namespace, pos, name, members: [{ kind: Syntax.UsingNamespace, pos, path }] };
  }
  const mark = parser.nameKinds.mark;
  parser.enter();
  const members = parser.at(Token.ColonColon) ? [parseNamespace(parser)] : parseMembers(parser, parseGlobal);
  parser.leave();
  parser.nameKinds.closeScope(mark);
  return { kind: Syntax.Namespace, pos, name, members };
}
