// Declares functions and methods, and matches each definition with its earlier declaration.
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import type { Expression, FunctionSyntax, Parameter as ParameterSyntax, Path } from "../../syntax/ast.js";
import { Func, NO_TRAITS, Storage, type Traits, Variable } from "../../tree/declarations.js";
import type { Node } from "../../tree/nodes.js";
import { ERROR_TYPE, type Type, TypeKind, UNSIZED, VOID } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { checkInitializer } from "../expressions/initializers.js";
import { declare, rebase, reportRedefinition, scopeOf } from "../lookup.js";
import { messages } from "../messages.js";
import type { Parameter, Signature } from "../overloads.js";
import { type FunctionsEntity, Meaning, type Overload, type Scope, ScopeKind } from "../symbols.js";
import { AUTO, resolveType, withDimensions, withMatrixOrder } from "../types.js";
import { checkAttributes } from "./attributes.js";
import { checkBody } from "./bodies.js";
import { makeTraits } from "./traits.js";

const THIS_TRAITS: Traits = { ...NO_TRAITS, modifiers: Modifier.In | Modifier.Out };

export function declareFunction(checker: Checker, syntax: FunctionSyntax): void {
  const { path } = syntax;
  if (path.templateArgs !== null) checker.report(messages.notTemplate, path.pos, path.name.text);
  if (path.name.text === "operator cast")
    checker.report(messages.unsupportedFeature, path.pos, "conversion operators are");
  const home = homeOf(checker, path);
  if (home === null) return;
  const overload =
    path.qualifier === null
      ? makeOverload(checker, syntax, home.prefix + path.name.text, ownerOf(home, syntax))
      : checker.within(rebase(checker.scope, home), () =>
          makeOverload(checker, syntax, home.prefix + path.name.text, null),
        );
  const set = functionsNamed(checker, home, path);
  const earlier = overloadsStartingWith(set, firstType(overload)).find((each) => redeclares(overload, each));
  if (earlier !== undefined) {
    redeclare(checker, earlier, overload);
  } else if (path.qualifier !== null && home.kind === ScopeKind.Type) {
    checker.report(messages.undeclaredMember, path.pos, overload.func.name);
  } else {
    const gap = overload.defaults.findIndex((value) => value !== null);
    if (gap >= 0 && gap < overload.required) {
      const { name, pos } = syntax.parameters[overload.required - 1].declarator;
      checker.report(messages.missingDefault, pos, name.text);
    }
    addOverload(set, overload);
    scheduleBody(checker, overload);
  }
}

/** The scope that a function belongs to, or null after an error. */
export function homeOf(checker: Checker, { qualifier }: Path): Scope | null {
  if (qualifier !== null) return scopeOf(checker, qualifier);
  return checker.scope.home;
}

/** The struct whose object a function declared in `home` takes as `this`. */
export function ownerOf(home: Scope, syntax: FunctionSyntax): Type | null {
  return syntax.result.modifiers & Modifier.Static ? null : home.type;
}

/** The functions of this name in `scope`. The set is new and empty if there are none. */
export function functionsNamed(checker: Checker, scope: Scope, { name, pos }: Path): FunctionsEntity {
  const earlier = scope.own(name, false);
  if (earlier?.meaning === Meaning.Functions) return earlier;
  const set: FunctionsEntity = {
    meaning: Meaning.Functions,
    pos,
    overloads: [],
    byFirstType: null,
    templates: [],
  };
  declare(checker, name, set, scope);
  return set;
}

const firstType = ({ parameters }: Signature): Type => (parameters.length === 0 ? VOID : parameters[0].type);

const MOST_UNINDEXED_OVERLOADS = 8;

export function addOverload(set: FunctionsEntity, overload: Overload): void {
  set.overloads.push(overload);
  if (set.overloads.length <= MOST_UNINDEXED_OVERLOADS) return;
  const added = set.byFirstType === null ? set.overloads : [overload];
  set.byFirstType ??= new Map();
  for (const each of added) {
    const alike = set.byFirstType.get(firstType(each));
    if (alike === undefined) set.byFirstType.set(firstType(each), [each]);
    else alike.push(each);
  }
}

/** All the overloads whose first parameter has this type, and in a small set the others too. */
export function overloadsStartingWith(set: FunctionsEntity, type: Type): readonly Overload[] {
  return set.byFirstType === null ? set.overloads : (set.byFirstType.get(type) ?? []);
}

export function hasSameParameters(a: Signature, b: Signature): boolean {
  return (
    a.parameters.length === b.parameters.length && a.parameters.every(({ type }, i) => type === b.parameters[i].type)
  );
}

/** Two definitions may differ in no more than `out` or a method's `const`. The first is then the one that is called. */
function redeclares(later: Overload, earlier: Overload): boolean {
  if (!hasSameParameters(later, earlier) || later.parameters.some(({ type }) => type === ERROR_TYPE)) return false;
  if (later.syntax.isConst !== earlier.syntax.isConst) return false;
  const differs = ({ modifiers }: Parameter, i: number): boolean =>
    ((modifiers ^ earlier.parameters[i].modifiers) & Modifier.Out) !== 0;
  return !later.parameters.some(differs);
}

/** Resolves a function's signature in the current scope. */
export function makeOverload(checker: Checker, syntax: FunctionSyntax, name: string, owner: Type | null): Overload {
  const pos = syntax.path.pos;
  const { type: result, modifiers } = resolveType(checker, syntax.result, true);
  if (result.kind === TypeKind.String || result.length === UNSIZED)
    checker.report(messages.badType, pos, "a result", result.name);
  const explicit = syntax.parameters.map((each) => makeParameter(checker, each));
  const variables = owner === null ? explicit : [thisParameter(owner, pos)].concat(explicit);
  const parameters = explicit.map(({ type, traits }) => ({ type, modifiers: traits.modifiers }));
  const defaults = syntax.parameters.map(
    ({ declarator }, i) => declarator.initializer && checkDefault(checker, declarator.initializer, explicit[i]),
  );
  const ordered = withMatrixOrder(checker, result, modifiers, syntax.result.packing);
  const traits = makeTraits(checker, ordered, syntax.suffixes, checkAttributes(checker, syntax.attributes));
  return {
    parameters,
    required: requiredCount(defaults),
    pos,
    func: new Func(name, variables, result, pos, traits),
    syntax,
    scope: checker.scope,
    owner,
    defaults,
    pending: syntax.body !== null,
    onDemand: checker.scope.templated,
    called: false,
    returnsOnSomePaths: false,
    writesThis: false,
    methodsOnThis: [],
    calls: null,
  };
}

const thisParameter = (owner: Type, pos: Position): Variable =>
  new Variable("@this", owner, Storage.Parameter, pos, THIS_TRAITS);

const requiredCount = (defaults: readonly (Node | null)[]): number => defaults.lastIndexOf(null) + 1;

function makeParameter(checker: Checker, { type: syntax, declarator, attributes }: ParameterSyntax): Variable {
  const { name, pos } = declarator;
  const named = resolveType(checker, syntax);
  let type = withDimensions(checker, named.type, declarator.dimensions, pos);
  if (type === VOID || type.kind === TypeKind.String)
    type = checker.fail(messages.badType, pos, "a parameter", type.name).type;
  const direction = named.modifiers & Modifier.Out ? Modifier.None : Modifier.In;
  const modifiers = withMatrixOrder(checker, type, named.modifiers | direction, syntax.packing);
  const traits = makeTraits(checker, modifiers, declarator.suffixes, checkAttributes(checker, attributes));
  return new Variable(name.text, type, Storage.Parameter, pos, traits);
}

function checkDefault(checker: Checker, value: Expression, { type, traits, pos }: Variable): Node {
  if (traits.modifiers & Modifier.Out)
    return checker.fail(messages.badModifier, pos, "out", "a parameter with a default");
  return checker.within(checker.scope, () => checkInitializer(checker, value, type, pos));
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
  later.defaults.forEach((value, i) => {
    earlier.defaults[i] ??= value;
  });
  earlier.required = requiredCount(earlier.defaults);
  if (later.syntax.body === null) return;
  if (earlier.syntax.body !== null) reportRedefinition(checker, func.name, later.pos, earlier.pos);
  else adoptDefinition(checker, earlier, later);
}

/** Makes `definition` the body of `overload`, whose Func calls may already refer to. */
export function adoptDefinition(checker: Checker, overload: Overload, definition: Overload): void {
  const { func, owner } = overload;
  const { parameters, traits } = definition.func;
  const explicit = definition.owner === null ? parameters : parameters.slice(1);
  func.parameters = owner === null ? explicit : [func.parameters[0], ...explicit];
  func.traits = {
    ...traits,
    modifiers: traits.modifiers | func.traits.modifiers,
    semantic: traits.semantic ?? func.traits.semantic,
    attributes: [...traits.attributes, ...func.traits.attributes],
  };
  overload.syntax = definition.syntax;
  overload.scope = definition.scope;
  overload.pending = definition.pending;
  scheduleBody(checker, overload);
}

function scheduleBody(checker: Checker, overload: Overload): void {
  if (!overload.pending || (overload.onDemand && !overload.called)) return;
  if (checker.deferredMethods !== null) checker.deferredMethods.push(overload);
  else checkBody(checker, overload, overload.pos);
}
