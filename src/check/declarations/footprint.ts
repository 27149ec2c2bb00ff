// Tells whether checking a declaration did anything but declare its names. One that did not is inert, and a later
// compile that does not use those names may leave it out: see reuse/checked-code.ts.
import { Modifier } from "../../base/modifier.js";
import { type DeclarationSyntax, Syntax } from "../../syntax/ast.js";
import { type Declaration, Func, findAttribute, Storage, Variable } from "../../tree/declarations.js";
import type { Checker } from "../checker.js";
import { checkDeclaration } from "./declarations.js";

/** Checks a declaration of the file or of a namespace. */
export function checkNamespaceMember(checker: Checker, syntax: DeclarationSyntax): void {
  const { inertDeclarations, declarations, seesVulkanNames, choicesByStage, types } = checker;
  if (inertDeclarations === undefined || syntax.kind === Syntax.Namespace) return checkDeclaration(checker, syntax);
  const { reports } = checker.session.diagnostics;
  const reportCount = reports.length;
  const declarationCount = declarations.length;
  const { samplesLegacy, attributeCount } = types;
  const deferredCount = checker.deferredInstances.length;
  const looseUniforms = checker.globalBlock?.fields.length;
  // The flag is cleared, so that it also tells of a declaration that is not the first to set it.
  types.samplesLegacy = false;
  checkDeclaration(checker, syntax);
  const isInert =
    reports.length === reportCount &&
    !types.samplesLegacy &&
    types.attributeCount === attributeCount &&
    checker.seesVulkanNames === seesVulkanNames &&
    checker.choicesByStage === choicesByStage &&
    checker.globalBlock?.fields.length === looseUniforms &&
    checker.deferredInstances.length === deferredCount &&
    syntax.kind !== Syntax.Buffer &&
    declarations.slice(declarationCount).every(mattersOnlyIfUsed);
  types.samplesLegacy ||= samplesLegacy;
  inertDeclarations.set(syntax.pos, isInert && inertDeclarations.get(syntax.pos) !== false);
}

function mattersOnlyIfUsed(declaration: Declaration): boolean {
  if (declaration instanceof Variable) return declaration.storage === Storage.Constant;
  if (!(declaration instanceof Func)) return false;
  const { modifiers, attributes } = declaration.traits;
  return !(modifiers & Modifier.Export) && !findAttribute(attributes, "shader");
}
