// Follows calls to find all that some lowered code reaches.
import type { Func, Variable } from "../tree/declarations.js";
import type { Lowering, Uses } from "./lowering.js";

export class Reach {
  /** The functions and the variables. */
  readonly all = new Set<Func | Variable>();
  readonly variables: Variable[] = [];
  /** Of each function and initialiser. */
  readonly uses: Uses[] = [];

  /** `root` is a lowered function. */
  constructor(
    private readonly lowering: Lowering,
    root: Func,
  ) {
    this.all.add(root);
    this.add(lowering.usesOf(root));
  }

  /** Everything that `root` calls must have been lowered. */
  add(root: Uses): void {
    const { uses } = this;
    const first = uses.length;
    uses.push(root);
    // The list is its own queue: it grows as new callees are found.
    for (let next = first; next < uses.length; next++) {
      for (const variable of uses[next].variables) if (this.addIfNew(variable)) this.variables.push(variable);
      for (const callee of uses[next].callees) if (this.addIfNew(callee)) uses.push(this.lowering.usesOf(callee));
    }
  }

  /** Adds it to `all`, and tells whether it was missing. */
  private addIfNew(reached: Func | Variable): boolean {
    if (this.all.has(reached)) return false;
    this.all.add(reached);
    return true;
  }
}
