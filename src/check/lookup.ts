// Declares names, and finds what a path stands for.
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import { closestWord } from "../base/suggest.js";
import type { Path } from "../syntax/ast.js";
import { ERROR_TYPE } from "../tree/types.js";
import type { Checker } from "./checker.js";
import { intrinsicNames, isIntrinsic } from "./intrinsics/calls.js";
import { messages } from "./messages.js";
import { commonTypeNames } from "./numeric-types.js";
import { isObjectTypeName, objectTypeNames } from "./objects/types.js";
import { type Entity, Meaning, namesType, Scope, ScopeKind } from "./symbols.js";
import { requireComplete, resolveTypeName } from "./types.js";

/** Gives `name` a meaning in the current scope. False, with an error, if it has one there. */
export function declare(checker: Checker, name: Name, entity: Entity, scope: Scope = checker.scope.home): boolean {
  const earlier = scope.own(name, namesType(entity));
  if (earlier === undefined) {
    if (namesType(entity) && scope.own(name, false) !== undefined) scope.hideType(name, entity);
    else scope.set(name, entity);
    return true;
  }
  if (namesType(earlier) && !namesType(entity)) {
    scope.hideType(name, earlier);
  } else if (earlier.meaning !== Meaning.Variable || !earlier.provisional) {
    reportRedefinition(checker, name.text, entity.pos, earlier.pos);
    return false;
  }
  scope.set(name, entity);
  return true;
}

export function reportRedefinition(checker: Checker, name: string, pos: Position, earlier: Position): void {
  checker.report(messages.redefinition, pos, name).note(earlier, "the earlier definition is here");
}

/** Undefined if nothing declared has that name, and null if the qualifier is wrong, which is reported. */
export function findEntity(checker: Checker, path: Path, wantType: boolean): Entity | undefined | null {
  if (path.qualifier === null) return checker.scope.lookUp(path.name, wantType);
  const scope = scopeOf(checker, path.qualifier);
  return scope === null ? null : scope.find(path.name, wantType);
}

/** The scope that a qualifier names, or null after an error. */
export function scopeOf(checker: Checker, path: Path): Scope | null {
  // A qualifier is asked for several times, which would multiply with each level of nesting.
  const known = checker.qualifiers.get(path);
  if (known?.from === checker.scope) return known.scope;
  const scope = resolveScope(checker, path);
  if (scope !== null) checker.qualifiers.set(path, { from: checker.scope, scope });
  return scope;
}

function resolveScope(checker: Checker, path: Path): Scope | null {
  if (path.name.text === "") return checker.globals;
  const entity = findEntity(checker, path, true);
  if (entity === null) return null;
  if (entity?.meaning === Meaning.Namespace) return entity.scope;
  const { type } = resolveTypeName(checker, path);
  if (type === ERROR_TYPE) return null;
  const scope = checker.typeInfos.get(type)?.scope;
  if (scope === undefined) {
    checker.report(messages.misusedName, path.pos, type.name, "a built-in type", "a struct, enum or namespace");
    return null;
  }
  // The members of a struct that is being defined can be named as they come.
  return scope.entities !== null || requireComplete(checker, type, path.pos) ? scope : null;
}

/** The current scope's template parameters, if it has any, as seen from inside `target`. */
export function rebase(scope: Scope, target: Scope): Scope {
  if (scope.kind !== ScopeKind.Template || scope.parent === null) return target;
  const copy = new Scope(ScopeKind.Template, rebase(scope.parent, target), target.prefix);
  copy.entities = scope.entities;
  return copy;
}

/** The qualified name under which the built-ins would know `path`. */
export function builtinName(checker: Checker, path: Path): string {
  const text = path.name.text;
  if (path.qualifier !== null) return spellPath(path);
  if (!checker.seesVulkanNames || isIntrinsic(text) || isObjectTypeName(text)) return text;
  const qualified = `vk::${text}`;
  return isIntrinsic(qualified) || isObjectTypeName(qualified) ? qualified : text;
}

function spellPath({ qualifier, name }: Path): string {
  return qualifier === null || qualifier.name.text === "" ? name.text : `${spellPath(qualifier)}::${name.text}`;
}

type Wanted = "a value" | "a type" | "a function";

const UNKNOWN = {
  "a value": messages.unknownName,
  "a type": messages.unknownType,
  "a function": messages.unknownFunction,
};

const UNSUPPORTED_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^vk::(Spirv|ext_|Literal$|integral_constant$)/, "inline SPIR-V, which is"],
  [/Node(In|Out)put(Records?|Array)?$/, "work graphs, which are"],
  [/^vk::khr$|^WaveMatrix/, "cooperative matrices, which are"],
  [/^goto$/, "C and C++, and is"],
  [/^dx$/, "Shader Model 6.9, which is"],
];

/** Reports that nothing has this name, with the nearest one that something has. */
export function reportUnknown(checker: Checker, path: Path, wanted: Wanted): void {
  if (checker.unit.skippedNames.has(path.name)) return;
  const spelling = spellPath(path);
  const feature = UNSUPPORTED_NAMES.find(([pattern]) => pattern.test(spelling));
  if (feature !== undefined) {
    checker.report(messages.unsupportedFeature, path.pos, `'${spelling}' belongs to ${feature[1]}`);
    return;
  }
  const report = checker.report(UNKNOWN[wanted], path.pos, spelling);
  report.suggest(closestWord(path.name.text, candidateNames(checker, path, wanted)));
}

function* candidateNames(checker: Checker, path: Path, wanted: Wanted): Iterable<string> {
  if (path.qualifier !== null) {
    yield* namesIn(scopeOf(checker, path.qualifier));
    return;
  }
  for (let scope: Scope | null = checker.scope; scope !== null; scope = scope.parent) {
    yield* namesIn(scope, wanted === "a function" ? undefined : wanted === "a type");
  }
  if (wanted === "a function") yield* intrinsicNames();
  if (wanted !== "a value") yield* [...commonTypeNames(), ...objectTypeNames()];
}

/** The names in a scope and those that it imports: of types, of values, or of both. */
export function* namesIn(scope: Scope | null | undefined, ofTypes?: boolean): Iterable<string> {
  for (const each of scope ? [scope, ...scope.imported()] : []) {
    for (const [name, entity] of each.entities ?? []) if (ofTypes !== !namesType(entity)) yield name.text;
  }
}

/** Indexed by `Meaning`. */
const MEANINGS = ["a variable", "a field", "a function", "a template", "a type", "a template", "a namespace"];

export function reportMisuse(checker: Checker, path: Path, meaning: Meaning, wanted: Wanted): void {
  checker.report(messages.misusedName, path.pos, spellPath(path), MEANINGS[meaning], wanted);
}
