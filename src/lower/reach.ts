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
    for (let next = uses.push(root) - 1; next < uses.length; next++) {
      for (const variable of uses[next].variables) if (this.isNew(variable)) this.variables.push(variable);
      for (const callee of uses[next].callees) if (this.isNew(callee)) uses.push(this.lowering.usesOf(callee));
    }
  }

  private isNew(reached: Func | Variable): boolean {
    return this.all.size < this.all.add(reached).size;
  }
}
