// The checker looks into a template only for an instance. For an editor each is checked once more, with parameters of
// the error type, which every rule accepts in silence. That resolves all the names that do not depend on them.

import { Modifier } from "../base/modifier.js";
import type { Checker } from "../check/checker.js";
import { checkBody } from "../check/declarations/bodies.js";
import { checkDeclaration } from "../check/declarations/declarations.js";
import { makeOverload, ownerOf } from "../check/declarations/functions.js";
import { defineStruct, registerType } from "../check/declarations/structs.js";
import { checkInitializer } from "../check/expressions/initializers.js";
import { declare } from "../check/lookup.js";
import { ScopeKind, SymbolScope } from "../check/scope.js";
import { Meaning, type Overload, typeEntity, variableEntity } from "../check/symbols.js";
import { resolveArgument } from "../check/templates/arguments.js";
import { type Struct, Syntax, type Template } from "../syntax/ast.js";
import { Storage, Variable } from "../tree/declarations.js";
import { ERROR_TYPE, Type, TypeKind } from "../tree/types.js";
import { allSites, type DeclarationSite } from "./declaration-sites.js";
import { CheckerRecorder } from "./recorder.js";
import type { AnalyzedUnit } from "./unit.js";

export function exploreTemplates(unit: AnalyzedUnit, sites: readonly DeclarationSite[]): void {
  const { checked } = unit;
  const { isWanted } = checked;
  for (const { template, around } of allSites(sites)) {
    if (template === undefined || around === undefined) continue;
    // The instances that this makes on the way are of no interest.
    checked.isWanted = ({ scope }) => isExplored(scope);
    unit.explore((checker) => exploreTemplate(checker, template, around));
  }
  checked.isWanted = isWanted;
}

/** Binds the parameters of a template that is being explored. */
class ExploredScope extends SymbolScope {}

const isExplored = (scope: SymbolScope | null): boolean =>
  scope !== null && (scope instanceof ExploredScope || isExplored(scope.parent));

function exploreTemplate(checker: Checker, { parameters, declaration }: Template, around: SymbolScope): void {
  const scope = new ExploredScope(ScopeKind.Template, around);
  checker.within(scope, () => {
    for (const { name, pos, type, fallback } of parameters) {
      for (const syntax of [type, fallback]) if (syntax !== null) resolveArgument(checker, syntax);
      const variable = new Variable(name.text, ERROR_TYPE, Storage.Constant, pos);
      declare(checker, name, type ? variableEntity(variable) : typeEntity(ERROR_TYPE, Modifier.None, pos), scope);
    }
    if (declaration.kind === Syntax.Template) exploreTemplate(checker, declaration, scope);
    else if (declaration.kind === Syntax.Struct) exploreStruct(checker, declaration);
    else if (declaration.kind === Syntax.Function) {
      const { name } = declaration.path;
      exploreFunction(checker, makeOverload(checker, scope, declaration, name.text, ownerOf(around, declaration)));
    } else checker.within(new SymbolScope(ScopeKind.Namespace, scope), () => checkDeclaration(checker, declaration));
  });
}

/** In a template, default arguments wait for a call, as the body does. */
function exploreFunction(checker: Checker, overload: Overload): void {
  if (checker.observer instanceof CheckerRecorder) checker.observer.declaredPrototype(overload);
  for (const { initializer, pos } of overload.syntax.parameters.map(({ declarator }) => declarator)) {
    if (initializer) checker.within(overload.scope, () => checkInitializer(checker, initializer, ERROR_TYPE, pos));
  }
  if (overload.pending) checkBody(checker, overload, overload.pos);
}

function exploreStruct(checker: Checker, syntax: Struct): void {
  for (const pattern of syntax.path?.templateArgs ?? []) resolveArgument(checker, pattern);
  const type = new Type(TypeKind.Struct, syntax.path?.name.text ?? "");
  const info = registerType(checker, type, checker.scope);
  defineStruct(checker, syntax, type, info);
  for (const name of info.scope.names()) {
    const member = info.scope.own(name, false);
    if (member?.meaning !== Meaning.Functions) continue;
    for (const method of member.overloads) exploreFunction(checker, method);
    for (const { template } of member.templates) exploreTemplate(checker, template, info.scope);
  }
}
