// Function templates: their declarations, their instances and their explicit specializations.

import { appended } from "../../base/lists.js";
import { isLiteral } from "../../base/scalar.js";
import type { FunctionSyntax, Template } from "../../syntax/ast.js";
import type { Node } from "../../tree/nodes.js";
import type { Checker } from "../checker.js";
import {
  adoptDefinition,
  functionsNamed,
  hasSameParameters,
  makeOverload,
  ownerOf,
} from "../declarations/functions.js";
import { homeOf, rebase, reportRedefinition } from "../lookup.js";
import * as messages from "../messages.js";
import { concrete } from "../promotions.js";
import type { FunctionTemplate, Overload, TemplateArgument } from "../symbols.js";
import { AUTO } from "../types.js";
import {
  argumentsKey,
  asArgument,
  type BoundArguments,
  bindArguments,
  instanceName,
  parameterScope,
  resolveAnyArgument,
  resolveTemplateArguments,
} from "./arguments.js";
import { compareFunctionTemplates } from "./ordering.js";
import { type Deduction, match, matchParameter, matchWeakly, startDeduction } from "./patterns.js";
import { spellConditions, spellParameters } from "./spelling.js";

export function declareFunctionTemplate(checker: Checker, template: Template, syntax: FunctionSyntax): void {
  const home = homeOf(checker, syntax.path.qualifier);
  if (home === null) return;
  const scope = syntax.path.qualifier === null ? checker.scope : rebase(checker.scope, home);
  const set = functionsNamed(checker, home, syntax.path);
  const declared: FunctionTemplate = {
    template,
    syntax,
    scope,
    first: template,
    owner: ownerOf(home, syntax),
    order: checker.declarationOrder,
    spelling: null,
    instances: new Map(),
  };
  const earlier = earlierDeclaration(set.templates, declared);
  if (earlier === undefined) {
    set.templates = appended(set.templates, declared);
  } else if (syntax.body !== null) {
    earlier.template = template;
    earlier.syntax = withDefaultsOf(earlier.syntax, syntax);
    earlier.scope = scope;
    defineInstances(checker, earlier);
  }
}

function spellingOf(template: FunctionTemplate): NonNullable<FunctionTemplate["spelling"]> {
  template.spelling ??= { parameters: spellParameters(template), conditions: spellConditions(template) };
  return template.spelling;
}

/** Two definitions are never taken for one. Outside its struct or namespace, a result is often spelt otherwise. */
function earlierDeclaration(
  templates: readonly FunctionTemplate[],
  later: FunctionTemplate,
): FunctionTemplate | undefined {
  const alike = templates.filter(
    (each) =>
      (each.syntax.body === null || later.syntax.body === null) &&
      spellingOf(each).parameters === spellingOf(later).parameters,
  );
  const same = alike.find((each) => spellingOf(each).conditions === spellingOf(later).conditions);
  return same ?? (later.syntax.path.qualifier === null ? undefined : alike[0]);
}

/** A definition, with the default arguments that only the declaration may give. */
function withDefaultsOf(declaration: FunctionSyntax, definition: FunctionSyntax): FunctionSyntax {
  const parameters = definition.parameters.map((parameter, i) => {
    const { initializer } = declaration.parameters[i].declarator;
    return initializer === null ? parameter : { ...parameter, declarator: { ...parameter.declarator, initializer } };
  });
  return { ...definition, parameters };
}

/** Gives their bodies to the instances that were made while the template was only declared. */
function defineInstances(checker: Checker, template: FunctionTemplate): void {
  for (const instance of template.instances.values()) {
    if (instance === null || instance.overload.syntax.body !== null) continue;
    const binding = bindArguments(checker, template, instance.args);
    if (binding !== undefined) adoptDefinition(checker, instance.overload, substitute(checker, template, binding));
  }
}

function substitute(checker: Checker, { syntax, owner }: FunctionTemplate, { scope, args }: BoundArguments): Overload {
  const name = instanceName(scope.prefix + syntax.path.name.text, args);
  return makeOverload(checker, scope, syntax, name, owner);
}

/** Undefined if the template takes another number of arguments. */
export function deduceFromCall(
  checker: Checker,
  template: FunctionTemplate,
  explicit: readonly TemplateArgument[],
  args: readonly Node[],
): Deduction | undefined {
  const { parameters } = template.syntax;
  if (args.length > parameters.length || parameters[args.length]?.declarator.initializer === null) return undefined;
  const deduction = startDeduction(checker, template.template, explicit);
  checker.within(template.scope, () => {
    for (let i = 0; i < args.length; i++) {
      if (!isLiteral(args[i].type.scalar)) matchParameter(deduction, parameters[i], args[i].type);
    }
    for (let i = 0; i < args.length; i++) {
      if (isLiteral(args[i].type.scalar)) matchWeakly(deduction, parameters[i], concrete(args[i]).type);
    }
  });
  return deduction;
}

/** The instance for the deduced arguments, if there is one. Its body waits until it is chosen. */
export function instanceOf(template: FunctionTemplate, { checker, args }: Deduction): Overload | undefined {
  const binding = checker.attempt(() => bindArguments(checker, template, args));
  if (binding === undefined) return undefined;
  const key = argumentsKey(checker, binding.args);
  if (!template.instances.has(key)) {
    template.instances.set(key, null);
    const overload = checker.attempt(() => substitute(checker, template, binding));
    if (overload !== undefined) template.instances.set(key, { overload, args: binding.args });
  }
  return template.instances.get(key)?.overload;
}

/** `template <> float twice<float>(float x) { ... }` replaces the body of one instance. */
export function specializeFunction(checker: Checker, template: Template, syntax: FunctionSyntax): void {
  const { path } = syntax;
  const home = homeOf(checker, path.qualifier);
  const explicit = resolveTemplateArguments(checker, path, resolveAnyArgument);
  if (home === null || explicit === undefined) return;
  const scope = parameterScope(checker, template, path.qualifier === null ? checker.scope : home);
  const special = makeOverload(checker, scope, syntax, path.name.text, null);
  const { templates, overloads } = functionsNamed(checker, home, path);
  let instance: Overload | undefined;
  let chosen: FunctionTemplate | undefined;
  for (const primary of templates) {
    const candidate = specializedInstance(checker, primary, explicit, special);
    if (candidate === undefined) continue;
    if (chosen && compareFunctionTemplates(checker, primary, chosen, special.parameters.length) <= 0) continue;
    instance = candidate;
    chosen = primary;
  }
  instance ??= overloads.find((each) => each.onDemand && hasSameParameters(each, special));
  if (instance === undefined) checker.report(messages.undeclaredMember, path.pos, path.name.text);
  else if (instance.func.body !== null) reportRedefinition(checker, instance.func.name, path.pos, instance.pos);
  else adoptDefinition(checker, instance, special);
}

/** The instance that has the signature of `special`. Its arguments are deduced from the result too. */
function specializedInstance(
  checker: Checker,
  template: FunctionTemplate,
  explicit: readonly TemplateArgument[],
  special: Overload,
): Overload | undefined {
  const { parameters, result } = template.syntax;
  if (parameters.length !== special.parameters.length) return undefined;
  const deduction = startDeduction(checker, template.template, explicit);
  checker.within(template.scope, () => {
    for (const [i, { type }] of special.parameters.entries()) matchParameter(deduction, parameters[i], type);
    match(deduction, result, asArgument(special.func.result, special.pos));
  });
  const instance = instanceOf(template, deduction);
  const fits =
    instance &&
    hasSameParameters(instance, special) &&
    (instance.func.result === special.func.result || instance.func.result === AUTO);
  return fits ? instance : undefined;
}
