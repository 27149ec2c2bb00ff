// `[name(args)]`, `[[space::name(args)]]` and glslang's `layout(...)`.
import { NONE } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { isWord, Token } from "../preprocess/token.js";
import type { AttributeSyntax } from "./ast.js";
import { parseArguments, parseConditional, stringLiteral } from "./expressions.js";
import type { Parser } from "./parser.js";

/** Gives `earlier` with any attributes that stand here. */
export function parseAttributes(parser: Parser, earlier: readonly AttributeSyntax[]): readonly AttributeSyntax[] {
  if (parser.kind !== Token.LeftBracket) return earlier;
  const attributes = earlier.slice();
  while (parser.accept(Token.LeftBracket)) {
    const doubled = parser.accept(Token.LeftBracket);
    while (!parser.at(Token.RightBracket)) {
      attributes.push(parseAttribute(parser));
      if (!parser.accept(Token.Comma)) break;
    }
    parser.expect(Token.RightBracket);
    if (doubled) parser.expect(Token.RightBracket);
  }
  return attributes;
}

function parseAttribute(parser: Parser): AttributeSyntax {
  const pos = parser.pos;
  let name = parseWord(parser, "an attribute");
  while (parser.accept(Token.ColonColon)) name += `::${parseWord(parser, "an attribute")}`;
  return { name, pos, args: parser.kind === Token.LeftParen ? parseArguments(parser) : NONE };
}

/** Reads any word, reserved or not, and gives it in lower case. */
export function parseWord(parser: Parser, what: string): string {
  if (!isWord(parser.kind)) parser.fail(what);
  const word = parser.text.toLowerCase();
  parser.advance();
  return word;
}

const IMAGE_FORMAT = /^(?:r|rg|rgb|rgba)\d/;

/** Reads `layout(...)` into `attributes`, and gives the modifiers that it names. */
export function parseLayout(parser: Parser, attributes: AttributeSyntax[]): Modifier {
  let modifiers = Modifier.None;
  parser.advance();
  parser.expect(Token.LeftParen);
  while (!parser.at(Token.RightParen)) {
    const pos = parser.pos;
    const id = parseWord(parser, "a layout qualifier");
    const args = parser.accept(Token.Assign) ? [parseConditional(parser)] : NONE;
    if (id === "row_major") modifiers |= Modifier.RowMajor;
    else if (id === "column_major") modifiers |= Modifier.ColumnMajor;
    else if (IMAGE_FORMAT.test(id)) {
      const format = id.replace("r11f_g11f_b10f", "r11g11b10f").replace("_", "");
      attributes.push({ name: "vk::image_format", pos, args: [stringLiteral(pos, format)] });
    } else attributes.push({ name: `vk::${id}`, pos, args });
    if (!parser.accept(Token.Comma)) break;
  }
  parser.expect(Token.RightParen);
  joinSetToBinding(attributes);
  return modifiers;
}

function joinSetToBinding(attributes: AttributeSyntax[]): void {
  const set = attributes.findIndex((attribute) => attribute.name === "vk::set");
  const binding = attributes.findIndex((attribute) => attribute.name === "vk::binding" && attribute.args.length === 1);
  if (set < 0 || binding < 0) return;
  attributes[binding] = { ...attributes[binding], args: [...attributes[binding].args, ...attributes[set].args] };
  attributes.splice(set, 1);
}
