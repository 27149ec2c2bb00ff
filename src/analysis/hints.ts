// Inlay hints: a member's offset and size, a resource's set and binding, and a constant's value.

import { Meaning } from "../check/symbols.js";
import { OPENING_BRACKETS, Token } from "../preprocess/token.js";
import { isNumeric } from "../tree/types.js";
import { allSites } from "./declaration-sites.js";
import { spellValue } from "./describe.js";
import type { Document } from "./document.js";
import { type InterfaceFacts, spellBinding, spellPlacement } from "./interface-facts.js";
import type { DocumentWord } from "./occurrences.js";
import type { InlayHint } from "./results.js";

const ENDS_DECLARATOR: readonly Token[] = [Token.Semicolon, Token.Comma, Token.RightBrace, Token.RightParen, Token.End];

export function inlayHints(document: Document, facts: InterfaceFacts): InlayHint[] {
  const buffers = allSites(document.declarations).flatMap(({ kind, name, pos }) => {
    const resource = kind === "buffer" && name ? facts.resourceNamed(name.text) : undefined;
    const range = resource && document.unit.usedAt(pos);
    return resource && range ? { offset: range.end, text: spellBinding(resource) } : [];
  });
  const declarations = document.words.filter(({ isDeclaration }) => isDeclaration);
  return [...buffers, ...declarations.flatMap((word) => hintOn(document, word, facts))].sort(
    (a, b) => a.offset - b.offset,
  );
}

function hintOn(
  { tokens: { code } }: Document,
  { start, things: [thing] }: DocumentWord,
  facts: InterfaceFacts,
): InlayHint[] {
  const [placement] = facts.placementsOf(thing);
  const resource = facts.resourceOf(thing);
  const value = thing.is === "entity" && thing.entity.meaning === Meaning.Variable ? thing.entity.variable.value : null;
  const name = code.indexBefore(start + 1);
  // A name in a macro's body is declared wherever the macro is used.
  if ((!placement && !resource && !value) || code.offsets[name] !== start) return [];
  let last = name;
  while (!ENDS_DECLARATOR.includes(code.kindAt(last + 1))) {
    last++;
    if (OPENING_BRACKETS.includes(code.kindAt(last))) last = Math.max(code.partnerOf(last), last);
  }
  const offset = code.rangeAt(last).end;
  if (placement) return [{ offset, text: spellPlacement(placement) }];
  if (resource) return [{ offset, text: spellBinding(resource) }];
  const written = Array.from({ length: last - name }, (_, i) => code.kindAt(name + 1 + i));
  const isPlainNumber =
    written.length > 0 && written.every((kind) => PLAIN_VALUE.includes(kind)) && written.length <= 3;
  const isShort = value && isNumeric(value.type) && value.type.components <= 4;
  const text = isShort && !isPlainNumber ? spellValue(value) : undefined;
  return text ? [{ offset, text: `= ${text}` }] : [];
}

/** The tokens of an initialiser that shows its value by itself. */
const PLAIN_VALUE: readonly Token[] = [Token.Assign, Token.Minus, Token.Number, Token.True, Token.False];
