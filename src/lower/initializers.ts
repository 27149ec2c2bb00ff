// Picks the initialisers of statics that matter: those of a variable in use, and those that may change something else.
import { hasEffects } from "../tree/build.js";
import { Func, Variable } from "../tree/declarations.js";
import { Kind, type Node } from "../tree/nodes.js";
import { isPathStep, type Lowering, type Uses } from "./lowering.js";
import type { Reach } from "./reach.js";
import { lowerInitializer, lowerPending } from "./rewrite.js";

/** The variable that a statement sets, if it does nothing else. */
function onlyTarget(statement: Node): Variable | undefined {
  if (statement.kind !== Kind.Assign || statement.operands.some(hasEffects)) return undefined;
  let target = statement.operands[0];
  while (isPathStep(target)) target = target.operands[0];
  return target.kind === Kind.Variable ? target.data : undefined;
}

export class Initializers {
  /** By the source's node. */
  readonly lowered = new Map<Node, { readonly node: Node; readonly uses: Uses }>();
  /** The source's initialisers, in order. */
  private readonly all: Node[] = [];
  private readonly withEffects: Node[] = [];
  private readonly byTarget = new Map<Variable, Node[]>();

  constructor(private readonly lowering: Lowering) {
    for (const declaration of lowering.program.declarations) {
      if (declaration instanceof Func || declaration instanceof Variable) continue;
      this.all.push(declaration);
      for (const statement of declaration.operands) {
        const target = onlyTarget(statement);
        if (!target) this.withEffects.push(declaration);
        else if (!this.byTarget.get(target)?.push(declaration)) this.byTarget.set(target, [declaration]);
      }
    }
  }

  /** The lowered initialisers that must run before the code of `reach`, which grows by what they reach. */
  neededBy(reach: Reach, keepUnused: boolean): Node[] {
    if (this.all.length === 0) return [];
    const needed = new Set<Node>();
    const keep = (initializer: Node): void => {
      if (!needed.has(initializer)) reach.add(this.lower(initializer).uses);
      needed.add(initializer);
    };
    (keepUnused ? this.all : this.withEffects).forEach(keep);
    // The loop also visits the variables that the initialisers kept in it add.
    for (const variable of reach.variables) this.byTarget.get(variable)?.forEach(keep);
    return this.all.filter((each) => needed.has(each)).map((each) => this.lower(each).node);
  }

  lowerAll(): void {
    for (const initializer of this.all) this.lower(initializer);
  }

  private lower(initializer: Node): { readonly node: Node; readonly uses: Uses } {
    let lowered = this.lowered.get(initializer);
    if (!lowered) {
      lowered = lowerInitializer(this.lowering, initializer);
      this.lowered.set(initializer, lowered);
      lowerPending(this.lowering);
    }
    return lowered;
  }
}
