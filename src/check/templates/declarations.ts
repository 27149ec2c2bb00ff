// Records templates. Nothing in one is checked until an instance needs it.

import type { Name } from "../../base/name.js";
import type { Position } from "../../base/position.js";
import { type Path, Syntax, type Template } from "../../syntax/ast.js";
import type { Checker } from "../checker.js";
import { checkDeclaration } from "../declarations/declarations.js";
import { declare, findEntity, homeOf, rebase, reportRedefinition } from "../lookup.js";
import * as messages from "../messages.js";
import { Meaning, type TemplateEntity, templateEntity } from "../symbols.js";
import { specializationKey } from "./arguments.js";
import { declareFunctionTemplate, specializeFunction } from "./functions.js";
import { bindWrittenArguments, defineMember, ownerPattern, patternsOf, qualifierOf } from "./instances.js";
import { spellPattern } from "./spelling.js";

export function declareTemplate(checker: Checker, template: Template): void {
  const { declaration, parameters } = template;
  checker.horizons.set(template, Math.min(checker.declarationOrder, checker.scope.nearestHorizon));
  const owner = ownerPattern(template);
  if (owner !== null) {
    recordDefinition(checker, template, owner);
  } else if (declaration.kind === Syntax.Function) {
    if (parameters.length === 0) specializeFunction(checker, template, declaration);
    else declareFunctionTemplate(checker, template, declaration);
  } else if (definesMemberOfInstance(template)) {
    checkDeclaration(checker, declaration);
  } else if (declaration.kind === Syntax.Struct && declaration.path !== null) {
    record(checker, template, Meaning.TypeTemplate, declaration.path);
  } else if (declaration.kind === Syntax.Typedef) {
    record(checker, template, Meaning.TypeTemplate, declaration.declarators[0]);
  } else if (declaration.kind === Syntax.Variables && declaration.declarators.length === 1) {
    record(checker, template, Meaning.VariableTemplate, declaration.declarators[0]);
  } else {
    checker.report(messages.misplacedDeclaration, template.pos, "a template");
  }
  checker.declarationOrder++;
}

/** `template <> int Box<int>::count = 1;` and the like declare no template of their own. */
function definesMemberOfInstance(template: Template): boolean {
  if (qualifierOf(template) === null) return false;
  return (
    template.declaration.kind === Syntax.Template || (template.parameters.length === 0 && patternsOf(template) === null)
  );
}

function record(
  checker: Checker,
  template: Template,
  meaning: TemplateEntity["meaning"],
  { name, pos, qualifier }: { name: Name; pos: Position; qualifier: Path | null },
): void {
  const home = homeOf(checker, qualifier);
  if (home === null) return;
  const isSpecialization = patternsOf(template) !== null;
  const wantType = meaning === Meaning.TypeTemplate;
  const earlier = isSpecialization ? home.lookUp(name, wantType) : home.own(name, wantType);
  if (earlier?.meaning === meaning) {
    if (isSpecialization) specialize(checker, earlier, template, pos);
    else if (!isDefinition(earlier.template)) {
      earlier.template = template;
      earlier.scope = rebase(checker.scope, home);
    } else if (isDefinition(template) && !isSameAlias(earlier.template, template)) {
      reportRedefinition(checker, name.text, pos, earlier.pos);
    }
  } else if (isSpecialization) {
    checker.report(messages.notTemplate, pos, name.text);
  } else {
    declare(checker, name, templateEntity(meaning, name, pos, template, checker.scope), home);
  }
}

function specialize(checker: Checker, entity: TemplateEntity, template: Template, pos: Position): void {
  if (template.parameters.length > 0) {
    entity.partialSpecializations.push(template);
    return;
  }
  const binding = bindWrittenArguments(checker, entity, { templateArgs: patternsOf(template), pos });
  if (binding === undefined) return;
  const key = specializationKey(checker, binding.args);
  const earlier = entity.fullSpecializations.get(key);
  if (earlier === undefined || !isDefinition(earlier)) entity.fullSpecializations.set(key, template);
  else if (isDefinition(template)) reportRedefinition(checker, entity.name.text, pos, earlier.pos);
}

function isSameAlias(a: Template, b: Template): boolean {
  if (a.declaration.kind !== Syntax.Typedef || b.declaration.kind !== Syntax.Typedef) return false;
  return (
    a.parameters.length === b.parameters.length &&
    spellPattern(a.declaration.type, a) === spellPattern(b.declaration.type, b)
  );
}

const isDefinition = ({ declaration }: Template): boolean =>
  declaration.kind !== Syntax.Struct || declaration.members !== null;

/** `template <typename T> T Box<T>::get() { ... }` holds for each instance of `Box`, made or to come. */
function recordDefinition(checker: Checker, definition: Template, qualifier: Path): void {
  const entity = findEntity(checker, qualifier, true);
  if (entity?.meaning !== Meaning.TypeTemplate) {
    if (entity !== null) checker.report(messages.notTemplate, qualifier.pos, qualifier.name.text);
    return;
  }
  entity.definitions.push(definition);
  for (const instance of [...entity.instances.values()]) {
    const info = instance.meaning === Meaning.Type ? checker.typeInfos.get(instance.type) : undefined;
    if (info?.complete) defineMember(checker, definition, info, definition.pos);
  }
}
