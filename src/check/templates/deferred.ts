// As in C++, the body of a function template's instance is checked at the end of the file, so that it finds the
// specializations and the structs that are defined after the call.

import type { Position } from "../../base/position.js";
import type { Checker, Instantiation } from "../checker.js";
import { checkBody } from "../declarations/bodies.js";
import type { CallEdge, Overload } from "../symbols.js";

export interface DeferredInstance {
  readonly overload: Overload;
  /** The call. */
  readonly pos: Position;
  /** The instances that the call is in, for the notes of a diagnostic and the limit on depth. */
  readonly instantiations: readonly Instantiation[];
}

export function deferInstance(checker: Checker, overload: Overload, pos: Position): void {
  checker.deferredInstances.push({ overload, pos, instantiations: checker.instantiations.slice() });
}

/** Checks the deferred bodies from the `first` on, and those that they call. Going depth first finds the limit soon. */
export function checkDeferredInstances(checker: Checker, first = 0): void {
  const { instantiations: outer, deferredInstances } = checker;
  if (deferredInstances.length === first) return;
  for (const { overload, pos, instantiations } of deferredInstances.splice(first)) {
    if (!overload.pending) continue;
    checker.instantiations = instantiations.slice();
    checkBody(checker, overload, pos);
    checkDeferredInstances(checker, first);
  }
  checker.instantiations = outer;
}

/** Checks the body of an instance, and of those that it calls, without waiting for the end of the file. */
export function checkInstanceNow(checker: Checker, overload: Overload, pos: Position): void {
  const first = checker.deferredInstances.length;
  deferInstance(checker, overload, pos);
  checkDeferredInstances(checker, first);
}

/** For a call in a static's initialiser. The statics of the instances that it reaches must be initialised before it. */
export function checkInstancesReached(checker: Checker, callee: Overload, pos: Position): void {
  const edges: CallEdge[] = [{ callee, pos }];
  for (const edge of edges) {
    if (checker.reachedByInitializers.has(edge.callee)) continue;
    checker.reachedByInitializers.add(edge.callee);
    if (edge.callee.pending && edge.callee.onDemand) checkInstanceNow(checker, edge.callee, edge.pos);
    for (const next of edge.callee.calls) edges.push(next);
  }
}
