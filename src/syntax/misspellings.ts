// A misspelt keyword reads as a name, and the syntax error then falls on some later token that is not at fault.

import { closestWord } from "../base/suggest.js";
import { reservedWordKinds, Token } from "../preprocess/token.js";
import { NameKind } from "./meanings.js";
import type { Parser } from "./parser.js";

/** The keyword that the first token of an item with a syntax error most likely stands for. */
export function intendedKeyword(parser: Parser, start: number): string | undefined {
  if (parser.kindAt(start) !== Token.Identifier) return undefined;
  const name = parser.nameAt(start);
  if (parser.nameKinds.of(name) !== NameKind.Unknown) return undefined;
  // An item that got as far as a block is not read twice, which would multiply with each level of nesting.
  for (let i = start; i < parser.index; i++) if (parser.kindAt(i) === Token.LeftBrace) return undefined;
  const keywords = reservedWordKinds().map((kind) => parser.names.spellingOf(kind));
  return closestWord(name.text, keywords);
}
