// Instances of struct, alias and variable templates. Each checks the template's syntax anew, with its own arguments.

import { mapWith } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import type { Position } from "../../base/position.js";
import { type Path, type TemplateArgumentSyntax as Pattern, Syntax, type Template } from "../../syntax/ast.js";
import { ERROR_TYPE, Type, TypeKind } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { checkDeclaration } from "../declarations/declarations.js";
import { defineStruct, defineWhenNeeded, registerType } from "../declarations/structs.js";
import * as messages from "../messages.js";
import { ScopeKind, SymbolScope } from "../scope.js";
import {
  type Entity,
  Meaning,
  type TemplateArgument,
  type TemplateEntity,
  type TypeInfo,
  typeEntity,
} from "../symbols.js";
import { findBuiltinType } from "../types.js";
import {
  argumentsKey,
  type BoundArguments,
  bindArguments,
  describeParameters,
  instanceName,
  parameterScope,
  resolveAnyArgument,
  resolveTemplateArguments,
  specializationKey,
} from "./arguments.js";
import { compareSpecializations, type Specialization } from "./ordering.js";
import { matchAll, parameterIndex, startDeduction } from "./patterns.js";

/** Binds the arguments that follow the template's name. Undefined after an error. */
export function bindWrittenArguments(
  checker: Checker,
  entity: TemplateEntity,
  path: Pick<Path, "templateArgs" | "pos">,
): BoundArguments | undefined {
  const { template, name } = entity;
  const given = resolveTemplateArguments(checker, path, resolveAnyArgument);
  const binding = given && bindArguments(checker, entity, given);
  if (given !== undefined && binding === undefined) {
    const report = checker.report(messages.templateArguments, path.pos, name.text, describeParameters(template));
    report.note(entity.pos, "it is declared here");
  }
  return binding;
}

/** What `path`, which names the template, stands for. Undefined after an error. */
export function instantiate(
  checker: Checker,
  entity: TemplateEntity,
  path: Pick<Path, "templateArgs" | "pos">,
): Entity | undefined {
  if (entity.builtin !== null)
    return findBuiltinType(checker, { ...entity.builtin, templateArgs: path.templateArgs, pos: path.pos });
  const binding = bindWrittenArguments(checker, entity, path);
  if (binding === undefined) return undefined;
  const key = argumentsKey(checker, binding.args);
  const instance = entity.instances.get(key) ?? create(checker, entity, binding, path.pos);
  if (instance !== undefined) entity.instances.set(key, instance);
  return instance;
}

function create(checker: Checker, entity: TemplateEntity, binding: BoundArguments, pos: Position): Entity | undefined {
  const name = instanceName(entity.scope.prefix + entity.name.text, binding.args);
  if (entity.template.declaration.kind === Syntax.Struct) return createStruct(checker, entity, binding, name, pos);
  const { template, scope } = choosePattern(checker, entity, binding);
  const home = new SymbolScope(ScopeKind.Namespace, scope);
  const declare = (): void => checkDeclaration(checker, template.declaration);
  if (entity.meaning === Meaning.TypeTemplate) checker.substituting(name, pos, home, declare);
  else checker.instantiating(name, pos, home, declare);
  const instance = home.own(entity.name, false);
  // An alias that failed is not kept, since its error may have been dropped.
  return instance?.meaning === Meaning.Type && instance.type === ERROR_TYPE ? undefined : instance;
}

function createStruct(
  checker: Checker,
  entity: TemplateEntity,
  binding: BoundArguments,
  name: string,
  pos: Position,
): Entity {
  const { args } = binding;
  const type = new Type(TypeKind.Struct, name);
  const instance = typeEntity(type, Modifier.None, entity.pos);
  const parameters = new SymbolScope(ScopeKind.Template, entity.scope);
  const info = registerType(checker, type, parameters);
  info.origin = { template: entity, args };
  defineWhenNeeded(info, () => {
    // The template may have been declared again since, with other names for its parameters.
    const { template, scope } = choosePattern(checker, entity, bindArguments(checker, entity, args) ?? binding);
    const syntax = template.declaration;
    if (syntax.kind !== Syntax.Struct || syntax.members === null) return;
    info.define = null;
    parameters.adopt(scope);
    parameters.set(entity.name, instance);
    checker.instantiating(name, pos, parameters, () => defineStruct(checker, syntax, type, info));
    for (const definition of entity.definitions) defineMember(checker, definition, info, pos);
  });
  return instance;
}

/** The arguments that a specialization is for, or that an outside definition gives its struct. */
export function patternsOf({ declaration }: Template): readonly Pattern[] | null {
  if (declaration.kind === Syntax.Struct) return declaration.path?.templateArgs ?? null;
  return declaration.kind === Syntax.Variables ? declaration.declarators[0].templateArgs : null;
}

/** The most specialized of the template's forms that fits the arguments, with its parameters bound. */
function choosePattern(
  checker: Checker,
  entity: TemplateEntity,
  binding: BoundArguments,
): { template: Template; scope: SymbolScope } {
  const full = entity.fullSpecializations.get(specializationKey(checker, binding.args));
  if (full !== undefined) return { template: full, scope: parameterScope(checker, full, entity.scope) };
  let best: (Specialization & { scope: SymbolScope }) | undefined;
  for (const template of entity.partialSpecializations) {
    const patterns = patternsOf(template) ?? [];
    const scope = matchPatterns(checker, entity, template, patterns, binding.args);
    if (scope === undefined) continue;
    const candidate = { template, patterns, scope };
    // A later one of equal standing is the definition of an earlier declaration.
    if (best === undefined || compareSpecializations(checker, entity.scope, candidate, best) >= 0) best = candidate;
  }
  return best ?? { template: entity.template, scope: binding.scope };
}

/** The scope in which `template`'s parameters make `patterns` equal to `args`, if there is one. */
function matchPatterns(
  checker: Checker,
  entity: TemplateEntity,
  template: Template,
  patterns: readonly Pattern[],
  args: readonly TemplateArgument[],
): SymbolScope | undefined {
  return checker.attempt(() => {
    const deduction = startDeduction(checker, template);
    checker.within(entity.scope, () => matchAll(deduction, patterns, args));
    const scope = bindArguments(checker, { template, first: template, scope: entity.scope }, deduction.args)?.scope;
    if (scope === undefined) return undefined;
    const substituted = checker.within(scope, () => mapWith(checker, patterns, resolveAnyArgument));
    const completed = bindArguments(checker, entity, substituted);
    return completed && specializationKey(checker, completed.args) === specializationKey(checker, args)
      ? scope
      : undefined;
  });
}

/** What qualifies the name of a member that is defined outside its struct: `Box<T>` in `T Box<T>::get()`. */
export function qualifierOf({ declaration }: Template): Path | null {
  switch (declaration.kind) {
    case Syntax.Function:
    case Syntax.Struct:
      return declaration.path?.qualifier ?? null;
    case Syntax.Variables:
      return declaration.declarators[0].qualifier;
    case Syntax.Template:
      return qualifierOf(declaration);
    default:
      return null;
  }
}

/** The part of that qualifier which the template's parameters are for, if they are not the member's own. */
export function ownerPattern(template: Template): Path | null {
  const mentionsParameter = (pattern: Pattern | null): boolean => {
    if (pattern?.kind === Syntax.Type) return pattern.base.kind === Syntax.Path && mentionsParameter(pattern.base);
    if (pattern?.kind !== Syntax.Path) return false;
    return (
      parameterIndex(template.parameters, pattern) >= 0 || (pattern.templateArgs?.some(mentionsParameter) ?? false)
    );
  };
  let owner: Path | null = null;
  for (let path = qualifierOf(template); path !== null; path = path.qualifier) {
    if (path.templateArgs?.some(mentionsParameter)) owner = path;
  }
  return owner;
}

/** Applies a member's outside definition to one instance of its struct, if it is for that instance. */
export function defineMember(
  checker: Checker,
  definition: Template,
  { origin, scope: members }: TypeInfo,
  pos: Position,
): void {
  const patterns = ownerPattern(definition)?.templateArgs;
  const scope = origin && patterns && matchPatterns(checker, origin.template, definition, patterns, origin.args);
  if (!scope) return;
  checker.instantiating(members.type?.name ?? "", pos, scope, () => checkDeclaration(checker, definition.declaration));
}
