// Checks a declaration of any kind. Namespaces, typedefs and `using` are handled here.

import { appended } from "../../base/lists.js";
import { Modifier } from "../../base/modifier.js";
import {
  type DeclarationSyntax,
  type Namespace,
  type StaticAssert,
  Syntax,
  type Typedef,
  type Using,
} from "../../syntax/ast.js";
import { Subject } from "../../tree/attributes.js";
import { Kind } from "../../tree/nodes.js";
import { BOOL } from "../../tree/types.js";
import type { Checker } from "../checker.js";
import { convert } from "../conversions.js";
import { checkConstant } from "../expressions/expressions.js";
import { declare, findEntity, scopeOf } from "../lookup.js";
import * as messages from "../messages.js";
import { ScopeKind, SymbolScope } from "../scope.js";
import { type FunctionsEntity, Meaning, typeEntity } from "../symbols.js";
import { declareTemplate } from "../templates/declarations.js";
import { findBuiltinType, resolveType, withDimensions } from "../types.js";
import { reportUnknown } from "../unknown-names.js";
import { checkAttributes } from "./attributes.js";
import { declareBuffer } from "./blocks.js";
import { declareEnum } from "./enums.js";
import { checkNamespaceMember } from "./footprint.js";
import { addOverload, declareFunction, functionsNamed } from "./functions.js";
import { declareGlobals } from "./globals.js";
import { declareStruct } from "./structs.js";

/** Variables that come here are globals or static members. */
export function checkDeclaration(checker: Checker, syntax: DeclarationSyntax): void {
  checker.session.diagnostics.current = syntax.pos;
  switch (syntax.kind) {
    case Syntax.Variables:
      declareGlobals(checker, syntax, null);
      break;
    case Syntax.Function:
      declareFunction(checker, syntax);
      break;
    case Syntax.Struct:
      declareStruct(checker, syntax);
      break;
    case Syntax.Enum:
      declareEnum(checker, syntax);
      break;
    case Syntax.Typedef:
      declareTypedef(checker, syntax);
      break;
    case Syntax.Template:
      declareTemplate(checker, syntax);
      break;
    case Syntax.Buffer:
      if (isInNamespace(checker, syntax, "a constant buffer")) declareBuffer(checker, syntax);
      break;
    case Syntax.Namespace:
      if (isInNamespace(checker, syntax, "a namespace")) declareNamespace(checker, syntax);
      break;
    case Syntax.StaticAssert:
      checkAssertion(checker, syntax);
      break;
    case Syntax.UsingNamespace:
      useNamespace(checker, syntax);
      break;
    case Syntax.Using:
      useName(checker, syntax);
      break;
  }
}

function isInNamespace(checker: Checker, { pos }: DeclarationSyntax, what: string): boolean {
  if (checker.scope.kind !== ScopeKind.Namespace) checker.report(messages.misplacedDeclaration, pos, what);
  return checker.scope.kind === ScopeKind.Namespace;
}

function declareTypedef(checker: Checker, syntax: Typedef): void {
  const named = resolveType(checker, syntax.type);
  checker.types.addAttributes(named.type, checkAttributes(checker, syntax.attributes, Subject.Alias));
  const modifiers = named.modifiers & ~Modifier.Static;
  for (const { name, pos, dimensions } of syntax.declarators) {
    const type = withDimensions(checker, named.type, dimensions, pos);
    const earlier = checker.scope.home.own(name, true);
    if (earlier?.meaning !== Meaning.Type || earlier.type !== type)
      declare(checker, name, typeEntity(type, modifiers, pos));
  }
}

/** The namespace of this name in the current one, which is made if there is none yet. */
export function openNamespace(checker: Checker, { name, pos }: Pick<Namespace, "name" | "pos">): SymbolScope {
  const outer = checker.scope;
  const earlier = outer.own(name, true);
  if (earlier?.meaning === Meaning.Namespace) return earlier.scope;
  const scope = new SymbolScope(
    ScopeKind.Namespace,
    outer,
    name.text === "" ? outer.prefix : `${outer.prefix}${name.text}::`,
  );
  declare(checker, name, { meaning: Meaning.Namespace, pos, scope });
  if (name.text === "") outer.import(scope);
  return scope;
}

function declareNamespace(checker: Checker, syntax: Namespace): void {
  const scope = openNamespace(checker, syntax);
  checker.seesVulkanNames ||= scope.prefix === "vk::";
  checker.within(scope, () => {
    for (const member of syntax.members) checkNamespaceMember(checker, member);
  });
}

function useNamespace(checker: Checker, { path }: Using): void {
  const scope = scopeOf(checker, path);
  if (scope === null) return;
  checker.seesVulkanNames ||= scope.prefix === "vk::";
  checker.scope.import(scope);
}

function useName(checker: Checker, { path }: Using): void {
  const entity = findEntity(checker, path, false);
  if (entity === null || (entity !== undefined && checker.scope.own(path.name, false) === entity)) return;
  if (entity?.meaning === Meaning.Functions) {
    useFunctions(functionsNamed(checker, checker.scope, path), entity);
  } else if (entity !== undefined) {
    declare(checker, path.name, entity);
  } else if (path.qualifier?.name.text === "vk") {
    checker.seesVulkanNames = true;
  } else if (findBuiltinType(checker, path) === undefined) {
    reportUnknown(checker, path, "a value");
  }
}

function useFunctions(set: FunctionsEntity, { overloads, templates }: FunctionsEntity): void {
  for (const overload of overloads) if (!set.overloads.includes(overload)) addOverload(set, overload);
  for (const template of templates)
    if (!set.templates.includes(template)) set.templates = appended(set.templates, template);
}

function checkAssertion(checker: Checker, { condition, text, pos }: StaticAssert): void {
  const value = convert(checker, checkConstant(checker, condition, "a static assertion"), BOOL);
  if (value.kind === Kind.Constant && !value.data[0]) checker.report(messages.staticAssertion, pos, text);
}
