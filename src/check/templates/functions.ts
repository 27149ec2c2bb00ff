// Function templates: their declarations, their instances and their explicit specializations.

import { appended } from "../../base/lists.js";
import { isLiteral } from "../../base/scalar.js";
import type { FunctionSyntax, Template } from "../../syntax/ast.js";
import type { Node } from "../../tree/nodes.js";
import { reference } from "../../tree/nodes.js";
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
import { asArgument, type Binding, bindArguments, instanceName, keyOf, resolveTemplateArguments } from "./arguments.js";
import { matchParameter, matchWeakly, spellPatterns, spellSignature, startDeduction } from "./patterns.js";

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
    specificity: undefined,
    instances: new Map(),
  };
  const earlier = set.templates.find((each) => isSameTemplate(each, declared));
  if (earlier === undefined) {
    set.templates = appended(set.templates, declared);
  } else if (syntax.body !== null) {
    earlier.template = template;
    earlier.syntax = syntax;
    earlier.scope = scope;
    defineInstances(checker, earlier);
  }
}

/** Two definitions are never taken for one: they may differ in conditions that their spellings leave out. */
function isSameTemplate(a: FunctionTemplate, b: FunctionTemplate): boolean {
  if (a.syntax.body !== null && b.syntax.body !== null) return false;
  return a.template.parameters.length === b.template.parameters.length && spellSignature(a) === spellSignature(b);
}

/** Gives their bodies to the instances that were made while the template was only declared. */
function defineInstances(checker: Checker, template: FunctionTemplate): void {
  for (const instance of template.instances.values()) {
    if (instance === null || instance.overload.syntax.body !== null) continue;
    const binding = bindArguments(checker, template, instance.args);
    if (binding !== undefined) adoptDefinition(checker, instance.overload, substitute(checker, template, binding));
  }
}

function substitute(checker: Checker, { syntax, owner }: FunctionTemplate, { scope, args }: Binding): Overload {
  const name = instanceName(scope.prefix + syntax.path.name.text, args);
  return makeOverload(checker, scope, syntax, name, owner);
}

/** The instance whose parameters suit these arguments, if there is one. Its body waits until it is chosen. */
export function instanceFor(
  checker: Checker,
  template: FunctionTemplate,
  explicit: readonly TemplateArgument[],
  args: readonly Node[],
): Overload | undefined {
  const { parameters } = template.syntax;
  if (args.length > parameters.length) return undefined;
  const deduction = startDeduction(checker, template.template, explicit);
  checker.within(template.scope, () => {
    for (let i = 0; i < args.length; i++) {
      if (!isLiteral(args[i].type.scalar)) matchParameter(deduction, parameters[i], args[i].type);
    }
    for (let i = 0; i < args.length; i++) {
      if (isLiteral(args[i].type.scalar)) matchWeakly(deduction, parameters[i], concrete(args[i]).type);
    }
  });
  const binding = checker.attempt(() => bindArguments(checker, template, deduction.args));
  if (binding === undefined) return undefined;
  const key = keyOf(checker, binding.args);
  if (!template.instances.has(key)) {
    template.instances.set(key, null);
    const overload = checker.attempt(() => substitute(checker, template, binding));
    if (overload !== undefined) template.instances.set(key, { overload, args: binding.args });
  }
  return template.instances.get(key)?.overload;
}

/** `template <> float twice<float>(float x) { ... }` replaces the body of one instance. */
export function specializeFunction(checker: Checker, syntax: FunctionSyntax): void {
  const { path } = syntax;
  const home = homeOf(checker, path.qualifier);
  const explicit = resolveTemplateArguments(checker, path);
  if (home === null || explicit === undefined) return;
  const scope = path.qualifier === null ? checker.scope : home;
  const special = makeOverload(checker, scope, syntax, path.name.text, null);
  const args = special.parameters.map((parameter) => reference(parameter, path.pos));
  const { templates, overloads } = functionsNamed(checker, home, path);
  const instances = templates.map((template) =>
    instanceFor(checker, template, withResult(template, explicit, special), args),
  );
  const instance = [...instances, ...overloads].find((each) => each?.onDemand && hasSameParameters(each, special));
  if (instance === undefined) checker.report(messages.undeclaredMember, path.pos, path.name.text);
  else if (instance.func.body !== null) reportRedefinition(checker, instance.func.name, path.pos, instance.pos);
  else adoptDefinition(checker, instance, special);
}

/** A specialization may leave a first parameter to be deduced from its result. */
function withResult(
  template: FunctionTemplate,
  explicit: readonly TemplateArgument[],
  special: Overload,
): readonly TemplateArgument[] {
  const isResult = explicit.length === 0 && spellPatterns([template.syntax.result], template.template) === "#0";
  return isResult ? [asArgument(special.func.result, special.pos)] : explicit;
}
