// Reports a name that means nothing here, or not what is needed, with a guess at what was meant.

import type { Message } from "../base/diagnostics.js";
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import { closestWord } from "../base/suggest.js";
import type { Path } from "../syntax/ast.js";
import type { Checker } from "./checker.js";
import { intrinsicNames } from "./intrinsics/calls.js";
import { findLaterDeclaration } from "./later-declarations.js";
import { scopeOf, spellPath } from "./lookup.js";
import * as messages from "./messages.js";
import { commonTypeNames } from "./numeric-types.js";
import { objectTypeNames } from "./objects/types.js";
import type { SymbolScope } from "./scope.js";
import { Meaning } from "./symbols.js";

type Wanted = "a value" | "a type" | "a function";

const UNKNOWN_MESSAGES: Readonly<Record<Wanted, Message<[name: string]>>> = {
  "a value": messages.unknownName,
  "a type": messages.unknownType,
  "a function": messages.unknownFunction,
};

/** Each text completes "NAME belongs to ... not supported". */
const UNSUPPORTED_NAMES: readonly (readonly [RegExp, string])[] = [
  [/Node(In|Out)put(Records?|Array)?$/, "work graphs, which are"],
  [/^WaveMatrix/, "Direct3D's withdrawn wave matrices, which are"],
  [/^FeedbackTexture/, "sampler feedback, which is"],
  [/^(Nv|AmdExt)[A-Z]/, "vendor extensions, which are"],
  [/^(goto|union|long|short|char|alignof|(static|const|dynamic|reinterpret)_cast)$/, "C and C++, and is"],
  [/^dx$/, "Direct3D's hit objects and linear algebra, which are"],
];

/** Reports a name or an attribute if it belongs to a feature that is left out. */
export function reportUnsupported(checker: Checker, name: string, pos: Position): boolean {
  const feature = UNSUPPORTED_NAMES.find(([pattern]) => pattern.test(name));
  if (feature) checker.report(messages.unsupportedFeature, pos, `'${name}' belongs to ${feature[1]}`);
  return feature !== undefined;
}

/** Reports that nothing has this name, with the nearest one that something has. */
export function reportUnknown(checker: Checker, path: Path, wanted: Wanted): void {
  if (checker.unit.skippedNames.has(path.name)) return;
  const spelling = spellPath(path);
  if (reportUnsupported(checker, spelling, path.pos)) return;
  const report = checker.report(UNKNOWN_MESSAGES[wanted], path.pos, spelling);
  if (checker.attempts > 0) return;
  const later = path.qualifier === null ? findLaterDeclaration(checker, path.name, wanted === "a type") : undefined;
  if (later === undefined) report.suggest(closestWord(path.name.text, candidateNames(checker, path, wanted)));
  else report.note(later, `'${spelling}' is declared only later, here; it must be declared before its first use`);
}

function candidateNames(checker: Checker, path: Path, wanted: Wanted): string[] {
  if (path.qualifier !== null) return namesIn(scopeOf(checker, path.qualifier));
  const lists: string[][] = [];
  for (let scope: SymbolScope | null = checker.scope; scope !== null; scope = scope.parent) {
    lists.push(namesIn(scope, wanted === "a function" ? undefined : wanted === "a type"));
  }
  if (wanted === "a function") lists.push(intrinsicNames());
  if (wanted !== "a value") lists.push(commonTypeNames(), objectTypeNames());
  return lists.flat();
}

/** The names in a scope and those that it imports: of types, of values, or of both. */
export function namesIn(scope: SymbolScope | null | undefined, ofTypes?: boolean): string[] {
  if (!scope) return [];
  return [scope, ...scope.imported()].flatMap((each) => {
    const isWanted = (name: Name): boolean => ofTypes === undefined || ofTypes === (each.own(name, true) !== undefined);
    return each
      .names()
      .filter(isWanted)
      .map(({ text }) => text);
  });
}

const MEANINGS: Readonly<Record<Meaning, string>> = {
  [Meaning.Variable]: "a variable",
  [Meaning.Field]: "a field",
  [Meaning.Functions]: "a function",
  [Meaning.VariableTemplate]: "a template",
  [Meaning.Type]: "a type",
  [Meaning.TypeTemplate]: "a template",
  [Meaning.Namespace]: "a namespace",
};

export function reportMisuse(checker: Checker, path: Path, meaning: Meaning, wanted: Wanted): void {
  checker.report(messages.misusedName, path.pos, spellPath(path), MEANINGS[meaning], wanted);
}
