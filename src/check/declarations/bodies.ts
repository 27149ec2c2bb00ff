// Checks a function's body.

import { NO_POSITION, type Position } from "../../base/position.js";
import type { BlockSyntax } from "../../syntax/ast.js";
import { sequence } from "../../tree/nodes.js";
import { ERROR_TYPE, VOID } from "../../tree/types.js";
import type { Body, Checker } from "../checker.js";
import { recordScope } from "../lexical-scopes.js";
import { lintFunction } from "../lint/functions.js";
import { declare } from "../lookup.js";
import * as messages from "../messages.js";
import { ScopeKind, SymbolScope } from "../scope.js";
import { canComplete } from "../statements/flow.js";
import { checkStatements } from "../statements/statements.js";
import { type Overload, variableEntity } from "../symbols.js";
import { AUTO, requireComplete } from "../types.js";

/** `pos` is the call that needs the body of a template's function. */
export function checkBody(checker: Checker, overload: Overload, pos: Position): void {
  const block = overload.syntax.body;
  if (block === null) return;
  overload.pending = false;
  if (checker.observer?.wantsBody(overload) === false && overload.func.result !== AUTO) return;
  const { chainDepth, initializing, deferredMethods, isUnreachable, isUnevaluated } = checker;
  checker.isUnevaluated = false;
  checker.chainDepth = 0;
  checker.isUnreachable = false;
  checker.initializing = null;
  checker.deferredMethods = null;
  const scope = new SymbolScope(ScopeKind.Block, overload.scope);
  const work = (): void => checkDefinition(checker, overload, block);
  if (overload.onDemand) checker.instantiating(overload.func.name, pos, scope, work);
  else checker.within(scope, work);
  checker.chainDepth = chainDepth;
  checker.isUnreachable = isUnreachable;
  checker.isUnevaluated = isUnevaluated;
  checker.initializing = initializing;
  checker.deferredMethods = deferredMethods;
}

function checkDefinition(checker: Checker, overload: Overload, block: BlockSyntax): void {
  const { func } = overload;
  const self = overload.owner === null ? null : func.parameters[0];
  const body: Body = { overload, self, loops: 0, breakables: 0, exits: false };
  checker.body = body;
  declareParameters(checker, overload);
  if (func.result !== AUTO && !requireComplete(checker, func.result, func.pos)) func.result = ERROR_TYPE;
  const errors = checker.session.diagnostics.errorCount;
  func.body = sequence(checkStatements(checker, block).operands, NO_POSITION);
  func.bodyPos = block.pos;
  if (checker.closedScopes !== null) func.scope = recordScope(checker, checker.closedScopes, block.pos, block.end);
  if (func.result === AUTO) func.result = VOID;
  checker.declarations.push(func);
  checker.overloads.push(overload);
  const isSound = !block.damaged && checker.session.diagnostics.errorCount === errors && func.result !== ERROR_TYPE;
  if (isSound && checker.lints) lintFunction(checker, func, func.body);
  if (!isSound || func.result === VOID || !canComplete(func.body)) return;
  if (body.exits) overload.returnsOnSomePaths = true;
  else checker.report(messages.missingReturn, block.end, func.name).note(func.pos, "it is declared here");
}

function declareParameters(checker: Checker, { func, syntax, owner }: Overload): void {
  const first = owner === null ? 0 : 1;
  for (let i = first; i < func.parameters.length; i++) {
    const variable = func.parameters[i];
    const name = syntax.parameters[i - first].declarator.name;
    if (!requireComplete(checker, variable.type, variable.pos)) variable.type = ERROR_TYPE;
    if (name.text !== "") declare(checker, name, variableEntity(variable));
  }
}
