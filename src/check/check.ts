// The checker: from the syntax tree to the typed tree, with names resolved, conversions explicit and constants folded.
// An expression with an error becomes INVALID, which everything accepts in silence, so one mistake gives one message.

import { NO_POSITION } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { SourceUnit } from "../syntax/ast.js";
import type { Program } from "../tree/declarations.js";
import { checkCallGraph } from "./call-graph.js";
import { Checker } from "./checker.js";
import { checkDeclaration, openNamespace } from "./declarations/declarations.js";
import { closeBlock } from "./declarations/globals.js";
import type { CheckerObserver } from "./observer.js";

export { isBuiltinType } from "./types.js";

export function check(unit: SourceUnit, session: Session, observer: CheckerObserver | null = null): Program {
  const checker = new Checker(session, unit, observer);
  observer?.started(checker);
  openNamespace(checker, { name: unit.intern("vk"), pos: NO_POSITION });
  for (let i = 0; i < unit.declarations.length; i++) checkDeclaration(checker, unit.declarations[i]);
  if (checker.globalBlock !== null) closeBlock(checker.globalBlock);
  if (unit.skippedNames.size === 0) checkCallGraph(checker);
  return { declarations: checker.declarations, types: checker.types };
}
