// What follows colons after a declared name: a semantic, `register`, `packoffset` or `layout`. Also annotations.

import { REGISTER_BYTES } from "../base/alignment.js";
import { precedenceOf } from "../preprocess/operators.js";
import { isWord, Token } from "../preprocess/token.js";
import type { RegisterSyntax, Suffixes } from "./ast.js";
import { parseWord } from "./attributes.js";
import { skipAnnotations, startsAnnotations } from "./effects.js";
import { afterBrackets } from "./lookahead.js";
import { NameKind } from "./meanings.js";
import * as messages from "./messages.js";
import type { Parser } from "./parser.js";
import type { Prefix } from "./types.js";

/** In a struct, a colon before anything but a plain semantic or the like starts the width of a bit-field. */
export function startsBitWidth(parser: Parser): boolean {
  const next = parser.peek(1);
  if (!isWord(next) || next === Token.Sizeof) return true;
  if (next === Token.Register || next === Token.Packoffset || next === Token.Layout) return false;
  const third = parser.peek(2);
  if (third === Token.LeftParen) return !isPayloadAccess(parser.nameAt(parser.index + 1).text);
  // An operator continues a width, but not `<` and its kin, since annotations may follow a semantic.
  const isOperator = precedenceOf(third) > 0 && precedenceOf(third) !== precedenceOf(Token.Less);
  if (third === Token.ColonColon || isOperator) return true;
  // A semantic such as COLOR may also be the name of a constant, but a float or a vector is no bit-field.
  const isConstant = parser.nameKinds.of(parser.nameAt(parser.index + 1)) === NameKind.Constant;
  return isConstant && !/^(?:float|half|double)|^(?:u?int|bool)[1-4](?:x|$)/.test(parser.nameAt(parser.index - 2).text);
}

const isPayloadAccess = (word: string): boolean => word === "read" || word === "write";

export function parseSuffixes(parser: Parser, prefix: Prefix): Suffixes | null {
  if (parser.kind !== Token.Colon && parser.kind !== Token.Less) return null;
  let semantic: Suffixes["semantic"] = null;
  let packOffset: Suffixes["packOffset"] = null;
  const registers: RegisterSyntax[] = [];
  for (;;) {
    if (startsAnnotations(parser)) skipAnnotations(parser);
    if (!parser.accept(Token.Colon)) return { semantic, registers, packOffset };
    const called = parser.peek(1) === Token.LeftParen;
    if (isWord(parser.kind) && !called) semantic = { text: parser.text, pos: parser.advance() };
    else if (parser.at(Token.Layout)) prefix.readLayout(parser);
    else if (parser.at(Token.Packoffset)) packOffset = parsePackOffset(parser);
    else if (parser.text.toLowerCase() === "register") registers.push(parseRegister(parser));
    else if (isPayloadAccess(parser.text)) parser.moveTo(afterBrackets(parser, parser.index + 1));
    else parser.fail("a semantic, 'register' or 'packoffset'");
  }
}

const COMPONENT_BYTES = 4;
const REGISTER = /^[a-z]\d*$/;
const SPACE = /^space\d+$/;
const PROFILE = /^[vphdgc]s(?:_\w+)?$/;

function parseRegister(parser: Parser): RegisterSyntax {
  const pos = parser.advance();
  parser.advance();
  let profile = "";
  let letter = "";
  let index = 0;
  let space: number | undefined;
  do {
    const { pos: at, text } = parser;
    const word = parseWord(parser, "a register");
    let isValid = true;
    if (letter === "" && REGISTER.test(word)) {
      letter = word[0];
      index = Number(word.slice(1)) + parseSubscript(parser);
    } else if (SPACE.test(word)) space = Number(word.slice("space".length));
    else if (letter === "" && parser.kind === Token.Comma && PROFILE.test(word)) profile = word;
    else isValid = false;
    if (!isValid || Math.max(index, space ?? 0) >= 2 ** 32)
      parser.diagnostics.report(messages.malformedRegister, at, text);
  } while (parser.accept(Token.Comma));
  parser.expect(Token.RightParen);
  return { pos, profile, letter, index, space };
}

function parseSubscript(parser: Parser): number {
  if (!parser.accept(Token.LeftBracket)) return 0;
  const token = parser.tokens[parser.index];
  if (!parser.accept(Token.Number)) parser.fail("a number");
  parser.expect(Token.RightBracket);
  return Math.trunc(Number(parser.names.numberOf(token).value));
}

function parsePackOffset(parser: Parser): Suffixes["packOffset"] {
  const pos = parser.advance();
  parser.advance();
  const register = /^c(\d{0,8})$/.exec(parseWord(parser, "a register"));
  const component = parser.accept(Token.Dot) ? parseWord(parser, "a component") : "x";
  parser.expect(Token.RightParen);
  const lane = component.length === 1 ? "xyzwrgba".indexOf(component) : -1;
  if (register !== null && lane >= 0)
    return { offset: Number(register[1]) * REGISTER_BYTES + (lane % 4) * COMPONENT_BYTES, pos };
  parser.diagnostics.report(messages.malformedPackOffset, pos);
  return null;
}
