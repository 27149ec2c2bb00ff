// Picks the initialisers of statics that matter: those of a variable in use, and those that may change something else.

import { NONE } from "../base/lists.js";
import { remember } from "../base/maps.js";
import { hasEffects } from "../tree/build.js";
import { isPathStep } from "../tree/categories.js";
import { Func, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { type Lowering, Uses } from "./lowering.js";
import type { Reach } from "./reach.js";
import { lowerPending } from "./rewrite.js";

/** The variable that a statement sets, if it does nothing else. */
function onlyTarget(statement: Node): Variable | undefined {
  if (statement.kind !== Kind.Assign || statement.operands.some(hasEffects)) return undefined;
  let target = statement.operands[0];
  while (isPathStep(target)) target = target.operands[0];
  return target.kind === Kind.Variable ? target.data : undefined;
}

/** The statements that initialise the statics of one declaration. */
interface Initializer {
  /** The source's node, until it is lowered. */
  node: Node;
  /** Null until it is lowered. */
  uses: Uses | null;
}

export class Initializers {
  /** In the source's order. */
  readonly all: Initializer[] = [];
  /** The initialisers of each variable. The key `undefined` has those with other effects, which always run. */
  private readonly byTarget = new Map<Variable | undefined, Initializer[]>();

  constructor(private readonly lowering: Lowering) {
    for (const node of lowering.program.declarations) {
      if (node instanceof Func || node instanceof Variable) continue;
      const initializer = { node, uses: null };
      this.all.push(initializer);
      for (const statement of node.operands) {
        const target = onlyTarget(statement);
        (this.byTarget.get(target) ?? remember(this.byTarget, target, [])).push(initializer);
      }
    }
  }

  /** The lowered initialisers that must run before the code of `reach`, which grows by what they reach. */
  neededBy(reach: Reach, keepUnused: boolean): readonly Node[] {
    if (this.all.length === 0) return NONE;
    const needed = new Set<Initializer>();
    const keep = (initializer: Initializer): void => {
      if (!needed.has(initializer)) reach.add(this.lower(initializer));
      needed.add(initializer);
    };
    (keepUnused ? this.all : this.byTarget.get(undefined))?.forEach(keep);
    // The loop also visits the variables that the initialisers kept in it add.
    for (const variable of reach.variables) this.byTarget.get(variable)?.forEach(keep);
    return this.all.filter((each) => needed.has(each)).map((each) => each.node);
  }

  lower(initializer: Initializer): Uses {
    const { lowering } = this;
    if (!initializer.uses) {
      initializer.uses = new Uses();
      lowering.uses = initializer.uses;
      initializer.node = lowering.rewrite(initializer.node);
      lowerPending(lowering);
    }
    return initializer.uses;
  }
}
