// Declares names, and finds what a path stands for.

import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import type { Path } from "../syntax/ast.js";
import { ERROR_TYPE } from "../tree/types.js";
import type { Checker } from "./checker.js";
import { isIntrinsic } from "./intrinsics/calls.js";
import * as messages from "./messages.js";
import { isObjectTypeName } from "./objects/types.js";
import { ScopeKind, SymbolScope } from "./scope.js";
import { type Entity, Meaning, namesType } from "./symbols.js";
import { requireComplete, resolveTypeName } from "./types.js";

/** Gives `name` a meaning in the current scope. False, with an error, if it has one there. */
export function declare(
  checker: Checker,
  name: Name,
  entity: Entity,
  scope: SymbolScope = checker.scope.home,
): boolean {
  const isType = namesType(entity);
  const earlier = scope.own(name, isType);
  const isFree = earlier === undefined || namesType(earlier) !== isType || isProvisional(earlier);
  if (isFree) scope.set(name, entity, checker.declarationOrder);
  else reportRedefinition(checker, name.text, entity.pos, earlier.pos);
  checker.observer?.declared(name, entity, scope);
  return isFree;
}

export const isProvisional = (entity: Entity): boolean => entity.meaning === Meaning.Variable && entity.provisional;

export function reportRedefinition(checker: Checker, name: string, pos: Position, earlier: Position): void {
  checker.report(messages.redefinition, pos, name).note(earlier, "the earlier definition is here");
}

/** Undefined if nothing declared has that name, and null if the qualifier is wrong, which is reported. */
export function findEntity(checker: Checker, path: Path, wantType: boolean): Entity | undefined | null {
  const scope = path.qualifier === null ? checker.scope : scopeOf(checker, path.qualifier);
  if (scope === null) return null;
  const entity = path.qualifier === null ? scope.lookUp(path.name, wantType) : scope.find(path.name, wantType);
  checker.observer?.lookedUp(path, entity);
  return entity;
}

/** The scope that a qualifier names, or null after an error. */
export function scopeOf(checker: Checker, path: Path): SymbolScope | null {
  // A qualifier is asked for several times, which would multiply with each level of nesting.
  const known = checker.qualifiers.get(path);
  if (known?.from === checker.scope) return known.scope;
  const scope = resolveScope(checker, path);
  if (scope !== null) checker.qualifiers.set(path, { from: checker.scope, scope });
  return scope;
}

/** The scope that takes a declaration of this name, or null after an error. */
export function homeOf(checker: Checker, qualifier: Path | null): SymbolScope | null {
  return qualifier === null ? checker.scope.home : scopeOf(checker, qualifier);
}

function resolveScope(checker: Checker, path: Path): SymbolScope | null {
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
  return scope.size > 0 || requireComplete(checker, type, path.pos) ? scope : null;
}

/** The current scope's template parameters, if it has any, as seen from inside `target`. */
export function rebase(scope: SymbolScope, target: SymbolScope): SymbolScope {
  if (scope.kind !== ScopeKind.Template || scope.parent === null) return target;
  const copy = new SymbolScope(ScopeKind.Template, rebase(scope.parent, target));
  copy.adopt(scope);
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

export function spellPath({ qualifier, name }: Path): string {
  return qualifier === null || qualifier.name.text === "" ? name.text : `${spellPath(qualifier)}::${name.text}`;
}
