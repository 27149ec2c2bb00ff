// The signatures of the call whose arguments are being typed.
import { isIntrinsic } from "../check/intrinsics/calls.js";
import { Meaning } from "../check/symbols.js";
import { isName, Token } from "../preprocess/token.js";
import { commentAt } from "./describe.js";
import type { Document } from "./document.js";
import { isStatementBoundary, type TokenSequence } from "./file-tokens.js";
import { evaluateOperand } from "./operands.js";
import type { CallSignature, SignatureHelp } from "./results.js";
import { signatureOfMacro, signaturesOf } from "./signatures.js";
import { isInText } from "./surroundings.js";
import { definitionsOf } from "./symbols.js";

export function signatureHelpAt(document: Document, offset: number): SignatureHelp | undefined {
  if (isInText(document, offset)) return undefined;
  const tokens = document.tokens.around(offset);
  let commas = 0;
  for (let i = tokens.indexBefore(offset); !isStatementBoundary(tokens.kindAt(i)); i--) {
    const kind = tokens.kindAt(i);
    if (kind === Token.RightParen || kind === Token.RightBracket) i = tokens.partnerOf(i);
    else if (kind === Token.Comma) commas++;
    else if (kind === Token.LeftParen) {
      const signatures = calleeBefore(document, tokens, i);
      const fitting = signatures.findIndex(({ parameters }) => parameters.length > commas);
      if (signatures.length > 0) return { signatures, activeSignature: Math.max(fitting, 0), activeParameter: commas };
      // These were the arguments of a constructor, or an expression in parentheses.
      commas = 0;
    }
  }
  return undefined;
}

function calleeBefore(document: Document, tokens: TokenSequence, open: number): CallSignature[] {
  let last = open - 1;
  if (tokens.kindAt(last) === Token.Greater) {
    while (!isStatementBoundary(tokens.kindAt(last)) && tokens.kindAt(last + 1) !== Token.Less) last--;
  }
  if (!isName(tokens.kindAt(last))) return [];
  const name = tokens.nameAt(last);
  const { macros, names } = document.preprocessor;
  const macro = macros.get(name);
  if (macro?.body.parameters) return signatureOfMacro(macro, names);
  const [thing] = evaluateOperand(document, tokens, last)?.things ?? [];
  if (thing === undefined) return [];
  const definitions = definitionsOf(thing);
  const signatures = signaturesOf(thing, name.text).map((signature, i) => ({
    ...signature,
    documentation: i < definitions.length ? commentAt(document.unit, definitions[i]) : signature.documentation,
  }));
  // The source's functions add to an intrinsic's overloads, and a variable does not hide them.
  const isPlain =
    thing.is === "entity" && thing.entity.meaning !== Meaning.Field && tokens.kindAt(last - 1) !== Token.Dot;
  if (!isPlain || !isIntrinsic(name.text)) return signatures;
  return [...signatures, ...signaturesOf({ is: "intrinsic", name: name.text, call: undefined }, name.text)];
}
