// Follows calls to find all that some lowered code reaches.
import type { Func, Variable } from "../tree/declarations.js";
import type { Lowering, Uses } from "./lowering.js";

export class Reach {
  readonly functions = new Set<Func>();
  readonly variables = new Set<Variable>();
  /** Of each function and initialiser. */
  readonly uses: Uses[] = [];

  /** `root` is a lowered function. */
  constructor(
    private readonly lowering: Lowering,
    root: Func,
  ) {
    this.functions.add(root);
    this.add(lowering.usesOf(root));
  }

  /** Everything that `root` calls must have been lowered. */
  add(root: Uses): void {
    const { uses, functions } = this;
    for (let next = uses.push(root) - 1; next < uses.length; next++) {
      for (const variable of uses[next].variables) this.variables.add(variable);
      for (const callee of uses[next].callees) {
        if (functions.has(callee)) continue;
        functions.add(callee);
        uses.push(this.lowering.usesOf(callee));
      }
    }
  }
}
