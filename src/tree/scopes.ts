// The lexical scopes of a function's body, as a debugger shows them.
import type { Position } from "../base/position.js";
import type { Sources } from "../base/sources.js";
import type { Variable } from "./declarations.js";

/** A function's body, a block, a loop or switch with its head, or an `if` whose condition declares a variable. */
export interface LexicalScope {
  /** Its first and last tokens. */
  readonly start: Position;
  readonly end: Position;
  /** In order of declaration, with constants and statics. Those of a body start with the named parameters. */
  readonly variables: readonly Variable[];
  /** The scopes directly inside it, in order. */
  readonly children: readonly LexicalScope[];
}

/** The scopes around `pos`, from `body` inward. */
export function scopesAround(body: LexicalScope, pos: Position, sources: Sources): LexicalScope[] {
  const chain: LexicalScope[] = [];
  for (let scope: LexicalScope | undefined = body; scope !== undefined; ) {
    chain.push(scope);
    scope = scope.children.find(({ start, end }) => sources.isBetween(pos, start, end));
  }
  return chain;
}
