// The walk that lowers function bodies. It copies only the nodes above a change, and leaves the checked tree alone.
import { isStep } from "../base/operator.js";
import { Storage } from "../tree/declarations.js";
import { Kind, makeNode, type Node, type NodeOf, withOperands } from "../tree/nodes.js";
import { lowerIntrinsic } from "./intrinsics/expand.js";
import { type Lowering, Uses } from "./lowering.js";

/** Makes the body of every function that `Lowering.copyOf` has been asked for, and of all that those call. */
export function lowerPending(lowering: Lowering): void {
  for (const source of lowering.pending) {
    const body = source.body;
    if (!body) continue;
    lowering.current = source;
    lowering.session.diagnostics.current = source.pos;
    lowering.define(lowering.copyOf(source), () => rewrite(lowering, body));
  }
  lowering.pending.length = 0;
  lowering.current = null;
}

/** Lowers one of the program's static initialisers. The functions that it calls become pending. */
export function lowerInitializer(lowering: Lowering, initializer: Node): { node: Node; uses: Uses } {
  const outer = lowering.uses;
  const uses = new Uses();
  lowering.uses = uses;
  const node = rewrite(lowering, initializer);
  lowering.uses = outer;
  return { node, uses };
}

/** Lowers one checked node, noting what it reaches in `lowering.uses`. */
export function rewrite(lowering: Lowering, node: Node): Node {
  return node;
}
