// Declares functions and methods, and matches each definition with its earlier declaration.

import { appended, blankList, joined, mapWith, NO_ITEMS, NONE } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import type { Expression, FunctionSyntax, ParameterSyntax, Path } from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { Func, Storage, THIS_NAME, traitsWith, Variable } from "../../tree/declarations.js";
import type { Node } from "../../tree/nodes.js";
import { ERROR_TYPE, type Type, TypeKind, UNSIZED, VOID } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { givesSize } from "../conversions.js";
import { checkInitializer } from "../expressions/initializers.js";
import { declare, homeOf, rebase, reportRedefinition } from "../lookup.js";
import * as messages from "../messages.js";
import { isBufferOf, type Signature, takesArgumentType } from "../overloads.js";
import { ScopeKind, type SymbolScope } from "../scope.js";
import { type FunctionsEntity, Meaning, type Overload } from "../symbols.js";
import { AUTO, refuseType, resolveType, withDimensions, withMatrixOrder } from "../types.js";
import { checkAttributes } from "./attributes.js";
import { checkBody } from "./bodies.js";
import { COMMON_TRAITS, makeTraits } from "./traits.js";

export function declareFunction(checker: Checker, syntax: FunctionSyntax): void {
  const { path } = syntax;
  if (path.templateArgs !== null) checker.report(messages.notTemplate, path.pos, path.name.text);
  if (path.name.text === "operator cast")
    checker.report(messages.unsupportedFeature, path.pos, "conversion operators are");
  const home = homeOf(checker, path.qualifier);
  if (home === null) return;
  const scope = path.qualifier === null ? checker.scope : rebase(checker.scope, home);
  const owner = path.qualifier === null ? ownerOf(home, syntax) : null;
  const overload = makeOverload(checker, scope, syntax, home.prefix + path.name.text, owner);
  const set = functionsNamed(checker, home, path);
  const rivals = overloadsStartingWith(set, firstType(overload));
  for (let i = 0; i < rivals.length; i++) {
    if (!redeclares(overload, rivals[i])) continue;
    checker.observer?.declaredFunction(path, rivals[i]);
    redeclare(checker, rivals[i], overload);
    return;
  }
  if (path.qualifier !== null && home.kind === ScopeKind.Type) {
    checker.report(messages.undeclaredMember, path.pos, overload.func.name);
    return;
  }
  const last = overload.required - 1;
  for (let i = 0; i < last; i++) {
    if (overload.defaults[i] === undefined) continue;
    checker.report(messages.missingDefault, overload.parameters[last].pos, overload.parameters[last].name);
    break;
  }
  checker.observer?.declaredFunction(path, overload);
  addOverload(set, overload);
  scheduleBody(checker, overload);
}

/** The struct whose object a function declared in `home` takes as `this`. */
export function ownerOf(home: SymbolScope, syntax: FunctionSyntax): Type | null {
  return syntax.result.modifiers & Modifier.Static ? null : home.type;
}

/** The functions of this name in `scope`. The set is new and empty if there are none. */
export function functionsNamed(checker: Checker, scope: SymbolScope, { name, pos }: Path): FunctionsEntity {
  const earlier = scope.own(name, false);
  if (earlier?.meaning === Meaning.Functions) return earlier;
  const set: FunctionsEntity = {
    meaning: Meaning.Functions,
    pos,
    overloads: NO_ITEMS,
    byFirstType: null,
    templates: NO_ITEMS,
  };
  declare(checker, name, set, scope);
  return set;
}

const firstType = ({ parameters }: Signature): Type => (parameters.length === 0 ? VOID : parameters[0].type);

const MAX_UNINDEXED_OVERLOADS = 8;

export function addOverload(set: FunctionsEntity, overload: Overload): void {
  set.overloads = appended(set.overloads, overload);
  if (set.overloads.length <= MAX_UNINDEXED_OVERLOADS) return;
  const added = set.byFirstType === null ? set.overloads : [overload];
  set.byFirstType ??= new Map();
  for (const each of added) {
    const type = firstType(each);
    set.byFirstType.set(type, appended(set.byFirstType.get(type) ?? NO_ITEMS, each));
  }
}

/** All the overloads whose first parameter has this type, and in a small set the others too. */
export function overloadsStartingWith(set: FunctionsEntity, type: Type): readonly Overload[] {
  return set.byFirstType === null ? set.overloads : (set.byFirstType.get(type) ?? NONE);
}

export function hasSameParameters(a: Signature, b: Signature): boolean {
  return (
    a.parameters.length === b.parameters.length && a.parameters.every(({ type }, i) => type === b.parameters[i].type)
  );
}

/** Two definitions may differ in no more than `out`, `groupshared` or a method's `const`. The first is then the one that is called. */
function redeclares(later: Overload, earlier: Overload): boolean {
  const agrees = ({ type, modifiers }: Variable, i: number): boolean =>
    type !== ERROR_TYPE && !((modifiers ^ earlier.parameters[i].modifiers) & (Modifier.Out | Modifier.GroupShared));
  return (
    hasSameParameters(later, earlier) &&
    later.syntax.isConst === earlier.syntax.isConst &&
    later.parameters.every(agrees)
  );
}

/** Resolves a function's signature in `scope`. */
export function makeOverload(
  checker: Checker,
  scope: SymbolScope,
  syntax: FunctionSyntax,
  name: string,
  owner: Type | null,
): Overload {
  return checker.within(scope, () => {
    const pos = syntax.path.pos;
    const { type: result, modifiers } = resolveType(checker, syntax.result, true);
    if (result.kind === TypeKind.String || result.length === UNSIZED) refuseType(checker, result, "a result", pos);
    const parameters = mapWith(checker, syntax.parameters, makeParameter);
    const defaults = blankList<(() => Node) | undefined>(parameters.length);
    let required = 0;
    for (let i = 0; i < parameters.length; i++) {
      const { initializer } = syntax.parameters[i].declarator;
      if (initializer === null) required = i + 1;
      else defaults[i] = defaultOf(checker, initializer, parameters[i]);
    }
    const ordered = withMatrixOrder(checker, result, modifiers, syntax.result.packing);
    const traits = makeTraits(
      checker,
      ordered,
      syntax.suffixes,
      checkAttributes(checker, syntax.attributes, Subject.Function),
    );
    const self =
      owner && new Variable(THIS_NAME, owner, Storage.Parameter, pos, COMMON_TRAITS[Modifier.In | Modifier.Out]);
    return {
      parameters,
      required,
      order: checker.declarationOrder,
      pos,
      func: new Func(name, self ? joined([self], parameters, 0) : parameters, result, pos, traits),
      syntax,
      scope,
      owner,
      defaults,
      pending: syntax.body !== null,
      onDemand: scope.templated,
      caller: null,
      returnsOnSomePaths: false,
      writesThis: false,
      methodsOnThis: NO_ITEMS,
      copies: NO_ITEMS,
      calls: NO_ITEMS,
      callHeight: 0,
    };
  });
}

function makeParameter(checker: Checker, { type: syntax, declarator, attributes }: ParameterSyntax): Variable {
  const { name, pos } = declarator;
  const named = resolveType(checker, syntax);
  let type = withDimensions(checker, named.type, declarator.dimensions, pos);
  if (type === VOID || type.kind === TypeKind.String) type = refuseType(checker, type, "a parameter", pos);
  const direction = directionOf(checker, named.modifiers, pos);
  const modifiers = withMatrixOrder(checker, type, named.modifiers | direction, syntax.packing);
  const traits = makeTraits(
    checker,
    modifiers,
    declarator.suffixes,
    checkAttributes(checker, attributes, Subject.Parameter),
  );
  return new Variable(name.text, type, Storage.Parameter, pos, traits);
}

/** What a parameter's modifiers imply. A groupshared one is a reference, so it is both read and written. */
function directionOf(checker: Checker, modifiers: Modifier, pos: Position): Modifier {
  if (!(modifiers & Modifier.GroupShared)) return modifiers & Modifier.Out ? Modifier.None : Modifier.In;
  if (modifiers & Modifier.Out) checker.report(messages.badModifier, pos, "out", "a groupshared parameter");
  return Modifier.In | Modifier.Out;
}

function defaultOf(checker: Checker, syntax: Expression, parameter: Variable): () => Node {
  const { scope } = checker;
  if (scope.templated)
    return () =>
      checker.substituting(parameter.name, parameter.pos, scope, () => checkDefault(checker, syntax, parameter));
  const value = checkDefault(checker, syntax, parameter);
  return () => value;
}

function checkDefault(checker: Checker, value: Expression, { type, traits, pos }: Variable): Node {
  if (traits.modifiers & Modifier.Out)
    return checker.fail(messages.badModifier, pos, "out", "a parameter with a default");
  return checkInitializer(checker, value, type, pos);
}

/** Takes what a later declaration of the same function adds: default arguments, attributes, a body. */
function redeclare(checker: Checker, earlier: Overload, later: Overload): void {
  const { func } = earlier;
  const result = later.func.result;
  if (result !== func.result && result !== AUTO && result !== ERROR_TYPE && func.result !== ERROR_TYPE) {
    checker
      .report(messages.conflictingResult, later.pos, func.name, func.result.name)
      .note(earlier.pos, "it is declared here");
    earlier.syntax = later.syntax;
    return;
  }
  for (let i = 0; i < later.defaults.length; i++) earlier.defaults[i] ??= later.defaults[i];
  earlier.required = earlier.defaults.lastIndexOf(undefined) + 1;
  if (later.syntax.body === null) return;
  if (earlier.syntax.body !== null) reportRedefinition(checker, func.name, later.pos, earlier.pos);
  else adoptDefinition(checker, earlier, later);
}

/** Makes `definition` the body of `overload`, whose Func calls may already refer to. */
export function adoptDefinition(checker: Checker, overload: Overload, definition: Overload): void {
  const { func, owner } = overload;
  const { traits } = definition.func;
  func.parameters = owner === null ? definition.parameters : [func.parameters[0], ...definition.parameters];
  func.traits = traitsWith(traits, {
    modifiers: traits.modifiers | func.traits.modifiers,
    semantic: traits.semantic ?? func.traits.semantic,
    attributes: [...traits.attributes, ...func.traits.attributes],
  });
  overload.syntax = definition.syntax;
  overload.scope = definition.scope;
  overload.pending = definition.pending;
  scheduleBody(checker, overload);
  for (const copy of overload.copies)
    adoptDefinition(checker, copy, copyForArguments(checker, overload, copy.parameters));
}

/** The function itself, or a copy of it in which each parameter that `takesArgumentType` has that type. */
export function withArgumentTypes(checker: Checker, overload: Overload, args: readonly Node[]): Overload {
  for (let i = 0; i < args.length; i++) {
    if (!takesArgumentType(args[i], overload.parameters[i].type)) continue;
    const copy = copyForArguments(checker, overload, args);
    const earlier = overload.copies.find((each) => hasSameParameters(each, copy));
    if (earlier === undefined) overload.copies = appended(overload.copies, copy);
    return earlier ?? copy;
  }
  return overload;
}

function copyForArguments(
  checker: Checker,
  { scope, syntax, func, owner }: Overload,
  args: readonly { type: Type }[],
): Overload {
  const copy = makeOverload(checker, scope, syntax, func.name, owner);
  copy.onDemand = true;
  for (let i = 0; i < args.length; i++) {
    const parameter = copy.parameters[i];
    if (givesSize(args[i].type, parameter.type) || isBufferOf(parameter.type, args[i].type))
      parameter.type = args[i].type;
  }
  return copy;
}

function scheduleBody(checker: Checker, overload: Overload): void {
  if (!overload.pending || (overload.onDemand && overload.caller === null)) return;
  if (checker.deferredMethods !== null) checker.deferredMethods.push(overload);
  else checkBody(checker, overload, overload.pos);
}
