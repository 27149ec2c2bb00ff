// The checker: from the syntax tree to the typed tree, with names resolved, conversions explicit and constants folded.
// An expression with an error becomes INVALID, which everything accepts in silence, so one mistake gives one message.

import { NO_POSITION, type Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { SourceUnit } from "../syntax/ast.js";
import type { Program } from "../tree/declarations.js";
import { checkCallGraph } from "./call-graph.js";
import { Checker } from "./checker.js";
import { closeBlock } from "./declarations/blocks.js";
import { openNamespace } from "./declarations/declarations.js";
import { checkNamespaceMember } from "./declarations/footprint.js";
import type { CheckerObserver } from "./observer.js";
import { checkDeferredInstances } from "./templates/deferred.js";

export { isBuiltinType } from "./types.js";

/** If given, `inertDeclarations` is told whether each declaration is inert. */
export function check(
  unit: SourceUnit,
  session: Session,
  observer: CheckerObserver | null = null,
  inertDeclarations?: Map<Position, boolean>,
): Program {
  const checker = new Checker(session, unit, observer, inertDeclarations);
  observer?.started(checker);
  openNamespace(checker, { name: unit.intern("vk"), pos: NO_POSITION });
  for (let i = 0; i < unit.declarations.length; i++) checkNamespaceMember(checker, unit.declarations[i]);
  checkDeferredInstances(checker);
  if (checker.globalBlock !== null) closeBlock(checker.globalBlock);
  if (unit.skippedNames.size === 0) checkCallGraph(checker);
  return { declarations: checker.declarations, types: checker.types };
}
