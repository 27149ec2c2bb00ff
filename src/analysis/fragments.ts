// Unfinished statements are not in the syntax tree, so the piece of text that a query is about is parsed and checked
// alone, in the scope that was recorded around it.
import type { Checker } from "../check/checker.js";
import type { SymbolScope } from "../check/scope.js";
import { Meaning, namesType } from "../check/symbols.js";
import { isBuiltinType } from "../check/types.js";
import { isName, kindOf, Token, TokenList } from "../preprocess/token.js";
import { NameKind as ParserMeaning } from "../syntax/meanings.js";
import { Parser } from "../syntax/parser.js";
import type { Document } from "./document.js";
import type { TokenSequence } from "./file-tokens.js";
import type { Surroundings } from "./surroundings.js";

export interface Fragment {
  readonly tokens: TokenSequence;
  readonly first: number;
  readonly last: number;
}

/** Gives `work` a parser of the fragment, and the checker in these surroundings. Nothing of it stays in the records. */
export function checkFragment<T>(
  document: Document,
  fragment: Fragment,
  { scope, body }: Surroundings,
  work: (parser: Parser, checker: Checker) => T,
): T | undefined {
  const { unit } = document;
  const { mentions } = unit.checked;
  const { expansions } = unit.preprocessed;
  const [mentionCount, expansionCount] = [mentions.length, expansions.length];
  const result = unit.explore((checker) => {
    checker.scope = scope;
    checker.body = body;
    return work(parserFor(document, fragment, scope), checker);
  });
  mentions.length = mentionCount;
  expansions.length = expansionCount;
  return result;
}

function parserFor(document: Document, { tokens, first, last }: Fragment, scope: SymbolScope): Parser {
  const { session } = document.unit;
  const { expander, names } = document.preprocessor;
  const [start] = session.sources.readingsOf(document.file.path);
  const written = tokens.tokens
    .slice(first, last + 1)
    .flatMap((token, i) => [token, start + tokens.offsets[first + i]]);
  const run = expander.expandRun(written);
  const list = new TokenList(run.length / 2 + 1);
  for (let i = 0; i < run.length; i += 2) list.push(run[i], run[i + 1]);
  list.push(Token.End, start);
  const parser = new Parser({ list, names, pragmas: [] }, session, isBuiltinType);
  // The parser tells a cast or template arguments from an operator by what the names mean.
  for (let i = 0; i < run.length; i += 2) {
    const name = isName(kindOf(run[i])) ? names.nameOf(run[i]) : undefined;
    const entity = name && scope.lookUp(name, false);
    if (!name || !entity) continue;
    if (namesType(entity)) parser.nameKinds.publish(name, ParserMeaning.Type);
    else if (entity.meaning === Meaning.Variable) parser.nameKinds.declare(name, ParserMeaning.Value);
    else if (entity.meaning === Meaning.VariableTemplate) parser.nameKinds.publish(name, ParserMeaning.Template);
  }
  return parser;
}
