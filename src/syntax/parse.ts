// Turns preprocessed tokens into a syntax tree. After an error the tree holds whatever else could be read.
import type { Session } from "../base/session.js";
import type { Tokens } from "../preprocess/preprocess.js";
import { Token } from "../preprocess/token.js";
import type { SourceUnit } from "./ast.js";
import { parseGlobal } from "./declarations.js";
import { Parser } from "./parser.js";
import { parseItems } from "./recovery.js";

/** `isBuiltinType` is asked about names such as `float4`, `Texture2D` and `vk::BufferPointer`. */
export function parse(tokens: Tokens, session: Session, isBuiltinType: (name: string) => boolean): SourceUnit {
  const errors = session.diagnostics.errorCount;
  const parser = new Parser(tokens, session, isBuiltinType);
  const declarations = parseItems(parser, parseGlobal);
  while (parser.kind === Token.RightBrace) {
    // After another error, a brace too many is most likely one that recovery left behind.
    if (session.diagnostics.errorCount === errors) parser.reportExpected("a declaration");
    parser.advance();
    for (const declaration of parseItems(parser, parseGlobal)) declarations.push(declaration);
  }
  const names = tokens.names;
  const { skippedNames, parenthesized, abutting } = parser;
  return {
    declarations,
    intern: (text) => names.nameFor(text),
    skippedNames,
    parenthesized,
    abutting,
    end: parser.pos,
  };
}
