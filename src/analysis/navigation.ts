// Hover and definition: what the word at an offset names.
import { Meaning } from "../check/symbols.js";
import { isWord, Token } from "../preprocess/token.js";
import { Kind } from "../tree/nodes.js";
import { allSites } from "./declaration-sites.js";
import { commentAt, declarationOf, kindOfThing, spellValue } from "./describe.js";
import type { Document } from "./document.js";
import { semanticDocumentation } from "./documentation/semantics.js";
import { type InterfaceFacts, spellBinding, spellPlacement } from "./interface-facts.js";
import type { DocumentWord } from "./occurrences.js";
import { evaluateOperand } from "./operands.js";
import type { FileRange, Hover, TextRange } from "./results.js";
import { signaturesOf } from "./signatures.js";
import { declarationsOf, definitionsOf, type NamedThing } from "./symbols.js";

/** A cursor at the end of a word is still on it. */
export const touches = ({ start, end }: TextRange, offset: number): boolean => start <= offset && offset <= end;

/** Where the checker has not been, as in a broken statement or in inactive code, the word is looked up now. */
function wordAt(document: Document, offset: number): DocumentWord | undefined {
  const recorded = document.words.find((word) => touches(word, offset));
  if (recorded) return recorded;
  const tokens = document.tokens.around(offset);
  const next = tokens.indexBefore(offset + 1);
  const index = isWord(tokens.kindAt(next)) ? next : next - 1;
  if (!isWord(tokens.kindAt(index)) || !touches(tokens.rangeAt(index), offset)) return undefined;
  const name = tokens.nameAt(index);
  const macro = document.preprocessor.macros.get(name);
  const things = macro ? [{ is: "macro", macro } as const] : evaluateOperand(document, tokens, index)?.things;
  return things?.length ? { ...tokens.rangeAt(index), name: name.text, things, isDeclaration: false } : undefined;
}

export function hoverAt(document: Document, offset: number, facts: InterfaceFacts): Hover | undefined {
  const word = wordAt(document, offset);
  if (word === undefined) return hoverOnBuffer(document, offset, facts) ?? hoverOnSemantic(document, offset);
  const { unit } = document;
  const { start, end, name } = word;
  const [thing] = word.things;
  const comments = [...definitionsOf(thing), ...declarationsOf(thing)].map((pos) => commentAt(unit, pos));
  return {
    start,
    end,
    kind: kindOfThing(unit, thing, name),
    declaration: declarationOf(unit, thing, name),
    documentation: comments.find(Boolean) ?? signaturesOf(thing, name)[0]?.documentation,
    facts: factsOf(thing, facts),
  };
}

function factsOf(thing: NamedThing, facts: InterfaceFacts): string[] {
  const lines = facts.placementsOf(thing).map((each) => `${spellPlacement(each)} in ${each.buffer}`);
  const resource = facts.resourceOf(thing);
  if (resource) lines.push(spellBinding(resource));
  if (resource?.stride !== undefined) lines.push(`stride ${resource.stride}`);
  const bits = thing.is === "entity" && thing.entity.meaning === Meaning.Field ? thing.entity.bits : null;
  if (bits) lines.push(`bits ${bits.offset} to ${bits.offset + bits.width - 1}`);
  const call = thing.is === "intrinsic" ? thing.call : undefined;
  if (call?.kind === Kind.Constant) lines.push(`gives ${spellValue(call)} here`);
  else if (call && !call.type.isDamaged) lines.push(`gives ${call.type.name} here`);
  return lines;
}

/** The name of a `cbuffer` is in no scope. */
function hoverOnBuffer(document: Document, offset: number, facts: InterfaceFacts): Hover | undefined {
  for (const { kind, name, pos, detail } of allSites(document.declarations)) {
    const range = kind === "buffer" ? document.unit.usedAt(pos) : undefined;
    if (!range || !name || !touches(range, offset)) continue;
    const resource = facts.resourceNamed(name.text);
    return {
      start: range.start,
      end: range.end,
      kind,
      declaration: `${detail} ${name.text}`,
      documentation: commentAt(document.unit, pos),
      facts: resource ? [spellBinding(resource), `size ${resource.size}`] : [],
    };
  }
  return undefined;
}

function hoverOnSemantic({ tokens: { all } }: Document, offset: number): Hover | undefined {
  const index = all.indexBefore(offset + 1);
  const documentation = all.kindAt(index - 1) === Token.Colon ? semanticDocumentation(all.textAt(index)) : undefined;
  if (documentation === undefined || !touches(all.rangeAt(index), offset)) return undefined;
  return { ...all.rangeAt(index), kind: "semantic", declaration: all.textAt(index), documentation, facts: [] };
}

export function definitionAt(document: Document, offset: number): FileRange[] {
  const { unit } = document;
  const directive = document.tokens.directiveAt(offset);
  if (directive?.name === "include") {
    const included = unit.preprocessed.includes.find(({ pos }) => touches(directive, document.offsetOf(pos) ?? -1));
    return included ? [{ file: included.path, start: 0, end: 0 }] : [];
  }
  const word = wordAt(document, offset);
  if (word === undefined) return [];
  const placesOf = (positionsOf: typeof definitionsOf): FileRange[] => {
    const places = word.things.flatMap(positionsOf).flatMap((pos) => unit.nameAt(pos, word.name) ?? []);
    // A macro from the options is in no file.
    const inFiles = places.filter(({ file }) => unit.file(file));
    return [...new Map(inFiles.map((place) => [`${place.start} ${place.file}`, place])).values()];
  };
  const definitions = placesOf(definitionsOf);
  const isHere = definitions.some(({ file, start }) => file === document.file.path && start === word.start);
  return isHere ? placesOf(declarationsOf) : definitions;
}
