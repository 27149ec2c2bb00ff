// Records the scopes of a body as they close, for debug information and for an editor.
import type { Position } from "../base/position.js";
import type { Statement } from "../syntax/ast.js";
import { endOfStatement } from "../syntax/span.js";
import type { Variable } from "../tree/declarations.js";
import type { LexicalScope } from "../tree/scopes.js";
import type { Checker } from "./checker.js";
import type { SymbolScope } from "./scope.js";
import { Meaning } from "./symbols.js";

/** For each open scope, those inside it that have closed. */
export type ClosedScopes = Map<SymbolScope, LexicalScope[]>;

/** Goes back to `outer`. The scopes that this leaves cover `statement`. */
export function closeScopes(checker: Checker, outer: SymbolScope, statement: Statement): void {
  const closed = checker.closedScopes;
  while (closed !== null && checker.scope !== outer && checker.scope.parent !== null) {
    const { parent } = checker.scope;
    const siblings = closed.get(parent) ?? [];
    siblings.push(recordScope(checker, closed, statement.pos, endOfStatement(statement)));
    closed.set(parent, siblings);
    checker.scope = parent;
  }
  checker.scope = outer;
}

/** Describes the current scope, whose statements are all checked. */
export function recordScope(checker: Checker, closed: ClosedScopes, start: Position, end: Position): LexicalScope {
  const { scope } = checker;
  checker.observer?.closedScope(start, end);
  const variables: Variable[] = [];
  for (const name of scope.names()) {
    const entity = scope.own(name, false);
    // A loop's variable that outlives the loop is already in the loop's scope.
    if (entity?.meaning === Meaning.Variable && !entity.provisional) variables.push(entity.variable);
  }
  const children = closed.get(scope) ?? [];
  closed.delete(scope);
  return { start, end, variables, children };
}
