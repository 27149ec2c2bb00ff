// Modifiers and types.

import { NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { isModifierWord, isName, Token } from "../preprocess/token.js";
import { type AttributeSyntax, type Expression, type Path, Syntax, type TypeSyntax } from "./ast.js";
import { parseAttributes, parseLayout } from "./attributes.js";
import { parseEnclosed } from "./expressions.js";
import { isAttribute, isLayoutAt, isModifierAt } from "./lookahead.js";
import { NameKind } from "./meanings.js";
import * as messages from "./messages.js";
import type { Parser } from "./parser.js";
import { Angles, makePath, parsePath } from "./paths.js";
import { parseEnum, parseStruct } from "./records.js";

/** For each kind that `isModifierWord`. None is for a word, such as `inline`, that changes nothing. */
const MODIFIERS: Readonly<Partial<Record<Token, Modifier>>> = {
  [Token.Const]: Modifier.Const,
  [Token.Static]: Modifier.Static,
  [Token.Uniform]: Modifier.Uniform,
  [Token.In]: Modifier.In,
  [Token.Out]: Modifier.Out,
  [Token.Inout]: Modifier.In | Modifier.Out,
  [Token.Extern]: Modifier.Extern,
  [Token.Inline]: Modifier.None,
  [Token.Volatile]: Modifier.Volatile,
  [Token.Groupshared]: Modifier.GroupShared,
  [Token.RowMajor]: Modifier.RowMajor,
  [Token.ColumnMajor]: Modifier.ColumnMajor,
  [Token.Nointerpolation]: Modifier.NoInterpolation,
  [Token.Noperspective]: Modifier.NoPerspective,
  [Token.Linear]: Modifier.Linear,
  [Token.Centroid]: Modifier.Centroid,
  [Token.Center]: Modifier.None,
  [Token.Sample]: Modifier.Sample,
  [Token.Precise]: Modifier.Precise,
  [Token.Shared]: Modifier.None,
  [Token.Export]: Modifier.Export,
  [Token.Constexpr]: Modifier.Const,
  [Token.Globallycoherent]: Modifier.GloballyCoherent,
  [Token.Reordercoherent]: Modifier.GloballyCoherent,
  [Token.Snorm]: Modifier.Snorm,
  [Token.Unorm]: Modifier.Unorm,
  [Token.Point]: Modifier.Point,
  [Token.Line]: Modifier.Line,
  [Token.Triangle]: Modifier.Triangle,
  [Token.Lineadj]: Modifier.LineAdjacency,
  [Token.Triangleadj]: Modifier.TriangleAdjacency,
  [Token.Vertices]: Modifier.Vertices,
  [Token.Indices]: Modifier.Indices,
  [Token.Primitives]: Modifier.Primitives,
  [Token.Payload]: Modifier.Payload,
};

/** What stands before a type. Later parts of a declaration may add to it. */
export class Prefix {
  modifiers = Modifier.None;

  constructor(public attributes: readonly AttributeSyntax[]) {}

  /** Reads any modifiers, attributes and layouts, which may come in any order. */
  read(parser: Parser): this {
    while (parser.kind !== Token.Identifier) {
      if (parser.kind === Token.LeftBracket) this.attributes = parseAttributes(parser, this.attributes);
      else if (isModifierAt(parser, parser.index)) this.readModifier(parser);
      else if (isLayoutAt(parser, parser.index)) this.readLayout(parser);
      else break;
    }
    return this;
  }

  readModifier(parser: Parser): void {
    this.modifiers |= MODIFIERS[parser.kind] ?? Modifier.None;
    parser.advance();
  }

  readLayout(parser: Parser): void {
    const attributes = this.attributes.slice();
    this.modifiers |= parseLayout(parser, attributes);
    this.attributes = attributes;
  }
}

/** The type of a cast, template argument or alias. */
export function parseTypeWithDimensions(parser: Parser): TypeSyntax {
  return parseType(parser, new Prefix(NONE).read(parser));
}

export function parseType(parser: Parser, prefix: Prefix): TypeSyntax {
  const pos = parser.pos;
  const packing = parser.packing();
  const base = parseBase(parser);
  const defined = base.kind !== Syntax.Path;
  while (parser.kind !== Token.Identifier && isTrailingModifier(parser, defined)) prefix.readModifier(parser);
  const dimensions = defined ? NONE : parseDimensions(parser);
  if (parser.kind === Token.Ampersand || parser.kind === Token.Star) {
    parser.diagnostics.report(messages.noPointers, parser.advance());
  }
  return { kind: Syntax.Type, pos, modifiers: prefix.modifiers, packing, base, dimensions };
}

/** As in `float const x`. After a definition, a modifier more likely starts what follows a forgotten `;`. */
function isTrailingModifier(parser: Parser, defined: boolean): boolean {
  if (defined || !isModifierWord(parser.kind)) return false;
  return !isName(parser.kind) || isName(parser.peek(1));
}

function parseBase(parser: Parser): TypeSyntax["base"] {
  const kind = parser.kind;
  const beforeName = isName(parser.peek(1));
  if (kind === Token.Struct || kind === Token.Class || (kind === Token.Interface && beforeName)) {
    return parseStruct(parser);
  }
  if (kind === Token.Enum) return parseEnum(parser);
  if (kind === Token.Unsigned || (kind === Token.Signed && beforeName)) return parseSignedness(parser);
  parser.accept(Token.Typename);
  return parsePath(parser, Angles.Always, "a type");
}

const INTEGER_TYPE = /^(min1[26])?u?(int(?:(?:16|32|64)_t)?(?:[1-4](?:x[1-4])?)?)$/;

/** `unsigned int3` is `uint3`, and `unsigned` alone is `uint`. */
export function parseSignedness(parser: Parser): Path {
  const sign = parser.kind === Token.Unsigned ? "u" : "";
  const pos = parser.advance();
  if (!isName(parser.kind) || parser.nameKinds.of(parser.nameAt(parser.index)) !== NameKind.Type) {
    return makePath(pos, parser.names.nameFor(`${sign}int`), null, null);
  }
  const path = parsePath(parser, Angles.Always, "a type");
  const element = path.templateArgs?.[0];
  if (element?.kind !== Syntax.Path) return withSign(parser, path, sign);
  return makePath(path.pos, path.name, null, path.templateArgs?.with(0, withSign(parser, element, sign)) ?? null);
}

function withSign(parser: Parser, path: Path, sign: string): Path {
  const parts = INTEGER_TYPE.exec(path.name.text);
  if (parts !== null) {
    return makePath(path.pos, parser.names.nameFor(`${parts[1] ? "min16" : ""}${sign}${parts[2]}`), null, null);
  }
  if (sign !== "") parser.diagnostics.report(messages.noUnsignedType, path.pos, path.name.text);
  return path;
}

export function parseDimensions(parser: Parser): readonly (Expression | null)[] {
  if (parser.kind !== Token.LeftBracket) return NONE;
  const depth = parser.depth;
  const dimensions: (Expression | null)[] = [];
  while (!isAttribute(parser, parser.index) && parser.accept(Token.LeftBracket)) {
    parser.enter();
    dimensions.push(parser.accept(Token.RightBracket) ? null : parseEnclosed(parser, Token.RightBracket));
  }
  parser.depth = depth;
  return dimensions;
}
