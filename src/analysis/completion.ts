// What may be typed at an offset.

import { intrinsicNames } from "../check/intrinsics/calls.js";
import { builtinConstantNames } from "../check/intrinsics/constants.js";
import { scopeOf } from "../check/lookup.js";
import { commonTypeNames } from "../check/numeric-types.js";
import { objectTypeNames } from "../check/objects/types.js";
import type { SymbolScope } from "../check/scope.js";
import { spelledSemantics } from "../lower/entry/system-values.js";
import { FIXED_SPELLINGS } from "../preprocess/spellings.js";
import { Token } from "../preprocess/token.js";
import { Syntax } from "../syntax/ast.js";
import { ATTRIBUTES } from "../tree/attributes.js";
import { declarationOf, kindOfThing } from "./describe.js";
import type { Document } from "./document.js";
import { semanticDocumentation, USUAL_SEMANTICS } from "./documentation/semantics.js";
import { isStatementBoundary, type TokenSequence } from "./file-tokens.js";
import { memberNamed, memberNames } from "./members.js";
import { evaluateOperand, startOfOperand } from "./operands.js";
import type { Completion, Completions } from "./results.js";
import { signaturesOf } from "./signatures.js";
import { isInText, surroundingsAt } from "./surroundings.js";
import type { NamedThing } from "./symbols.js";

/** The entries of a folder as an `#include` in the file `from` would name it. A folder's name ends in a slash. */
export type ListIncludes = (folder: string, from: string, angled: boolean) => readonly string[];

/** Describing a name takes longer than finding it, so that waits until the typed letters have narrowed the list. */
type Candidate = Completion | { readonly label: string; readonly thing: NamedThing };

const DIRECTIVES = "define elif else endif error if ifdef ifndef include line pragma undef warning".split(" ");
const KEYWORDS = FIXED_SPELLINGS.filter((spelling) => /^\w/.test(spelling));
const LONGEST_LINE = 1024;

export function completionsAt(document: Document, offset: number, listIncludes: ListIncludes | undefined): Completions {
  const { unit, file } = document;
  const before = file.text.slice(Math.max(offset - LONGEST_LINE, 0), offset);
  const line = before.slice(Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1);
  const [, quote, folder = "", partial] = /^\s*#\s*include\s*(["<])([^">]*[/\\])?([^">/\\]*)$/.exec(line) ?? [];
  if (quote) {
    const entries = listIncludes?.(folder, file.path, quote === "<") ?? [];
    const items = entries.map((label): Completion => ({ label, kind: label.endsWith("/") ? "folder" : "file" }));
    return { start: offset - partial.length, end: offset, items };
  }
  const typed = /(?<![\p{ID_Continue}$])[\p{ID_Continue}$]*$/u.exec(line)?.[0] ?? "";
  const start = offset - typed.length;
  const seen = new Set<string>();
  const items: Completion[] = [];
  for (const candidate of /^\d/.test(typed) || isInText(document, start) ? [] : candidatesAt(document, start)) {
    const { label } = candidate;
    if (seen.has(label) || !isAbbreviation(typed, label)) continue;
    seen.add(label);
    if (!("thing" in candidate)) items.push(candidate);
    else {
      const { thing } = candidate;
      const detail = declarationOf(unit, thing, label).split("\n", 1)[0];
      const documentation = thing.is === "entity" ? undefined : signaturesOf(thing, label)[0]?.documentation;
      items.push({ label, kind: kindOfThing(unit, thing, label), detail, documentation });
    }
  }
  return { start, end: offset, items };
}

/** Whether the typed letters occur in the label in order, which is the least that any editor asks for. */
function isAbbreviation(typed: string, label: string): boolean {
  const letters = label.toLowerCase();
  let at = 0;
  for (const letter of typed.toLowerCase()) {
    at = letters.indexOf(letter, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

function candidatesAt(document: Document, offset: number): Candidate[] {
  const tokens = document.tokens.around(offset);
  const previous = tokens.indexBefore(offset);
  const directive = document.tokens.directiveAt(offset);
  if (directive?.index === previous) return DIRECTIVES.map((label) => ({ label, kind: "keyword" }));
  if (directive && directive.name !== "define") return /^(?:el)?if|^undef/.test(directive.name) ? macros(document) : [];
  switch (tokens.kindAt(previous)) {
    case Token.Dot:
      return members(document, tokens, previous - 1);
    case Token.ColonColon:
      if (opensAttribute(tokens, previous - 2)) return attributes(`${tokens.textAt(previous - 1)}::`);
      return qualified(document, tokens, previous - 1);
    case Token.LeftBracket:
      if (opensAttribute(tokens, previous)) return attributes("");
      break;
    case Token.Colon:
      if (!surroundingsAt(document, offset)?.body && startsSemantic(tokens, previous)) return semantics();
      break;
  }
  return visibleNames(document, offset);
}

function members(document: Document, tokens: TokenSequence, last: number): Candidate[] {
  const object = evaluateOperand(document, tokens, last)?.node;
  const { checker } = document.unit.checked;
  if (object === undefined || checker === undefined) return [];
  return memberNames(checker, object).flatMap((label) => {
    const thing = memberNamed(checker, object, checker.unit.intern(label));
    return thing ? { label, thing } : [];
  });
}

function qualified(document: Document, tokens: TokenSequence, last: number): Candidate[] {
  const { unit } = document;
  if (startOfOperand(tokens, last) > last) return unit.explore(({ globals }) => namesOf(globals)) ?? [];
  const path = evaluateOperand(document, tokens, last)?.syntax;
  const around = surroundingsAt(document, tokens.offsets[last])?.scope;
  if (path?.kind !== Syntax.Path || around === undefined) return [];
  const scope = unit.explore((checker) => checker.within(around, () => scopeOf(checker, path)));
  return scope ? [...namesOf(scope), ...builtins(scope.prefix)] : [];
}

function visibleNames(document: Document, offset: number): Candidate[] {
  const lists: Candidate[][] = [];
  for (let scope = surroundingsAt(document, offset)?.scope ?? null; scope !== null; scope = scope.parent) {
    lists.push(namesOf(scope));
  }
  lists.push(
    builtins(""),
    macros(document),
    KEYWORDS.map((label) => ({ label, kind: "keyword" })),
  );
  return lists.flat();
}

function namesOf(scope: SymbolScope): Candidate[] {
  return [scope, ...scope.imported()].flatMap((each) =>
    each.names().flatMap((name) => {
      const entity = each.own(name, false);
      const isSpelled = name.text !== "" && !/^operator\W/.test(name.text);
      return entity && isSpelled ? { label: name.text, thing: { is: "entity", entity } } : [];
    }),
  );
}

/** Those directly in the namespace that `prefix` names, such as `vk::`. */
function builtins(prefix: string): Candidate[] {
  const inside = (name: string): boolean => name.startsWith(prefix) && !name.includes("::", prefix.length);
  const label = (name: string): string => name.slice(prefix.length);
  const others = [...commonTypeNames(), ...objectTypeNames(), ...builtinConstantNames()];
  return [
    ...intrinsicNames()
      .filter(inside)
      .map((name): Candidate => ({ label: label(name), thing: { is: "intrinsic", name, call: undefined } })),
    ...others
      .filter((name) => inside(name) && !KEYWORDS.includes(name))
      .map((name): Candidate => ({ label: label(name), thing: { is: "builtin", name } })),
  ];
}

function macros({ unit }: Document): Candidate[] {
  return unit.preprocessed.macros
    .toReversed()
    .map((macro) => ({ label: macro.name.text, thing: { is: "macro", macro } }));
}

/** Whether the token is a `[` that starts an attribute, and not a subscript. */
function opensAttribute(tokens: TokenSequence, index: number): boolean {
  if (tokens.kindAt(index) !== Token.LeftBracket) return false;
  let before = index - 1;
  while (tokens.kindAt(before) === Token.RightBracket) before = tokens.partnerOf(before) - 1;
  const kind = tokens.kindAt(before);
  return isStatementBoundary(kind) || [Token.LeftBracket, Token.LeftParen, Token.Comma, Token.Else].includes(kind);
}

function attributes(prefix: string): Candidate[] {
  return Object.entries(ATTRIBUTES)
    .filter(([name, { use }]) => name.startsWith(prefix) && !("unsupported" in use))
    .map(([name, { takes }]) => ({ label: name.slice(prefix.length), kind: "attribute", detail: `takes: ${takes}` }));
}

/** A colon also stands in `?:`, and before a struct's bases or an enum's type. */
function startsSemantic(tokens: TokenSequence, colon: number): boolean {
  for (let i = colon; !isStatementBoundary(tokens.kindAt(i)); i--) {
    if ([Token.Question, Token.Struct, Token.Class, Token.Enum].includes(tokens.kindAt(i))) return false;
  }
  return true;
}

function semantics(): Candidate[] {
  const names = [...Object.keys(spelledSemantics()), ...USUAL_SEMANTICS];
  return [
    ...names.map((label): Candidate => ({ label, kind: "semantic", documentation: semanticDocumentation(label) })),
    { label: "register", kind: "keyword" },
    { label: "packoffset", kind: "keyword" },
  ];
}
