// Joins the records to the words of a file. A word in a macro's argument or body is found where it is written.

import type { Position } from "../base/position.js";
import { isIntrinsic } from "../check/intrinsics/calls.js";
import { builtinConstant } from "../check/intrinsics/constants.js";
import { Meaning } from "../check/symbols.js";
import { isBuiltinType } from "../check/types.js";
import { isBoundary, isWord, Token } from "../preprocess/token.js";
import { Syntax } from "../syntax/ast.js";
import { allSites } from "./declaration-sites.js";
import { kindOfThing } from "./describe.js";
import type { Document } from "./document.js";
import { Certainty, type Mention } from "./recorder.js";
import type { Occurrence, Spelling, TextRange } from "./results.js";
import { declarationsOf, type NamedThing } from "./symbols.js";
import type { AnalyzedUnit } from "./unit.js";

export interface DocumentWord extends TextRange {
  readonly name: string;
  /** Several if instances of a template or expansions of a macro differ on it. Never empty. */
  readonly things: readonly NamedThing[];
  readonly isDeclaration: boolean;
}

/** With `only`, other words may be missing. */
export function findWords(document: Document, only?: string): DocumentWord[] {
  const { unit, file } = document;
  const mentions = [...unit.checked.mentions, ...otherDeclarations(document), ...macroMentions(document)];
  const wanted = mentions.filter(({ name, pos }) => (only === undefined || name.text === only) && isIn(document, pos));
  const words = new Map<number, DocumentWord & { things: NamedThing[]; isDeclaration: boolean }>();
  for (const { name, pos, certainty, thing } of mostCertain(wanted)) {
    const range = unit.spelledAt(pos);
    // An operator, or a name that `##` made, is not written there.
    if (range === undefined || file.text.slice(range.start, range.end) !== name.text) continue;
    const { start, end } = range;
    const word = words.get(start) ?? { start, end, name: name.text, things: [], isDeclaration: false };
    word.things.push(thing);
    word.isDeclaration ||= certainty === Certainty.Declared;
    words.set(start, word);
  }
  addTestedMacros(document, words);
  for (const word of patchConstantFunctions(document)) words.set(word.start, { ...word, things: [...word.things] });
  return [...words.values()].sort((a, b) => a.start - b.start);
}

const isIn = ({ unit, file }: Document, pos: Position): boolean =>
  unit.session.sources.spelling(pos)?.source.path === file.path;

/** For each position, the records that are surest of what it names. */
export function mostCertain(mentions: readonly Mention[]): Mention[] {
  const best = new Map<Position, Certainty>();
  for (const { pos, certainty } of mentions) best.set(pos, Math.max(best.get(pos) ?? certainty, certainty));
  return mentions.flatMap((mention) => {
    const { pos, certainty, thing } = mention;
    if (certainty !== best.get(pos)) return [];
    if (thing.is !== "builtin") return mention;
    const { name } = thing;
    if (isIntrinsic(name)) return { ...mention, thing: { is: "intrinsic", name, call: undefined } };
    return isBuiltinType(name) || builtinConstant(name, pos) ? mention : [];
  });
}

/** The names of what the checker does not declare anew: a reopened namespace, a template, a specialization. */
function otherDeclarations({ declarations }: Document): Mention[] {
  return allSites(declarations).flatMap(({ name, pos, around, syntax, template, kind }) => {
    const isType = kind === "struct" || kind === "namespace" || kind === "type";
    const isQualified = syntax.kind === Syntax.Function && syntax.path.qualifier !== null;
    const entity = name && (isType || template) && !isQualified ? around?.lookUp(name, isType) : undefined;
    if (!name || !entity) return [];
    const templates = entity.meaning === Meaning.Functions ? { ...entity, overloads: [] } : entity;
    return { name, pos, certainty: Certainty.Declared, thing: { is: "entity", entity: templates } };
  });
}

function macroMentions({ unit: { preprocessed } }: Document): Mention[] {
  const definitions = preprocessed.macros.map((macro) => ({ macro, pos: macro.pos }));
  return [...definitions, ...preprocessed.expansions].map(({ macro, pos }) => ({
    name: macro.name,
    pos,
    // What a macro such as `#define a a` expands to may be declared at the same place.
    certainty: pos === macro.pos ? Certainty.Declared : Certainty.Chosen,
    thing: { is: "macro", macro },
  }));
}

/** A macro that a directive names without expanding it, as `#ifdef` does, or in a body that is never expanded. */
function addTestedMacros({ unit, tokens: { all, directives } }: Document, words: Map<number, DocumentWord>): void {
  const macros = new Map(unit.preprocessed.macros.map((macro) => [macro.name, macro]));
  for (const { name, index } of directives) {
    if (!/^(?:(?:el)?if(?:n?def)?|undef|define)$/.test(name)) continue;
    for (let i = index + 2; !isBoundary(all.kindAt(i)); i++) {
      const macro = isWord(all.kindAt(i)) ? macros.get(all.nameAt(i)) : undefined;
      if (macro === undefined || words.has(all.offsets[i])) continue;
      const isDeclaration = name === "define" && i === index + 2;
      const things = [{ is: "macro", macro } as const];
      words.set(all.offsets[i], { ...all.rangeAt(i), name: macro.name.text, things, isDeclaration });
    }
  }
}

/** A hull shader names its other function in a string. */
function patchConstantFunctions({ unit, tokens: { code } }: Document): DocumentWord[] {
  const { checker } = unit.checked;
  return code.offsets.flatMap((offset, i) => {
    if (code.kindAt(i) !== Token.String || code.textAt(i - 2).toLowerCase() !== "patchconstantfunc") return [];
    const name = code.textAt(i).slice(1, -1);
    const entity = checker?.globals.find(checker.unit.intern(name), false);
    if (entity?.meaning !== Meaning.Functions) return [];
    return {
      start: offset + 1,
      end: offset + 1 + name.length,
      name,
      things: [{ is: "entity", entity }],
      isDeclaration: false,
    };
  });
}

export function occurrenceOf(
  { unit, file }: Document,
  { start, end, name, things, isDeclaration }: DocumentWord,
): Occurrence {
  const ids = [...new Set(things.flatMap((thing) => idsOf(unit, thing, name)))];
  const isLocal = things.every((thing) => thing.is === "entity" && unit.checked.locals.has(thing.entity.pos));
  return { file: file.path, start, end, name, kind: kindOfThing(unit, things[0], name), ids, isDeclaration, isLocal };
}

export function spellingsIn(document: Document, word: string): Spelling[] {
  const { tokens, file } = document;
  const places = tokens.all.offsets.filter((_, i) => tokens.all.textAt(i) === word);
  for (const { name, start } of patchConstantFunctions(document)) if (name === word) places.push(start);
  if (places.length === 0) return [];
  document.includeTemplates();
  const words = new Map(findWords(document, word).map((each) => [each.start, each]));
  return places.map((start) => {
    const found = words.get(start);
    const occurrence = found && occurrenceOf(document, found);
    return {
      file: file.path,
      start,
      end: start + word.length,
      occurrence,
      isInactive: tokens.isInactive(start),
      isPasted: false,
    };
  });
}

/** The uses and declarations of a word that is written nowhere, since `##` makes it. */
export function pastedSpellings(document: Document, word: string): Spelling[] {
  const { unit } = document;
  return mostCertain(unit.checked.mentions.filter(({ name }) => name.text === word)).flatMap(
    ({ pos, thing, certainty }) => {
      const [spelled, used] = [unit.spelledAt(pos), unit.usedAt(pos)];
      if (!spelled || !used || (unit.file(spelled.file)?.text.slice(spelled.start, spelled.end) ?? word) === word)
        return [];
      const occurrence = occurrenceOf(document, {
        ...used,
        name: word,
        things: [thing],
        isDeclaration: certainty === Certainty.Declared,
      });
      return { ...used, occurrence: { ...occurrence, file: used.file }, isInactive: false, isPasted: true };
    },
  );
}

/** The definitions of one macro name are alternatives, so they share an id. */
function idsOf(unit: AnalyzedUnit, thing: NamedThing, name: string): string[] {
  if (thing.is === "macro") return thing.macro.compute === null ? [`#${name}`] : [];
  return declarationsOf(thing).flatMap((pos) => {
    const place = unit.nameAt(pos, name);
    return place ? `${name}@${place.start}@${place.file}` : [];
  });
}
