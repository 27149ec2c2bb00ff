// The global variables that the source's resources become.
import type { Variable } from "../../tree/declarations.js";
import type { Lowering } from "../lowering.js";

export class Resources {
  constructor(private readonly lowering: Lowering) {}

  /** The lowered variables that stand for one global of the source, in order. Ask once every body is lowered. */
  variablesOf(source: Variable): readonly Variable[] {
    return [this.lowering.replacements.get(source) ?? source];
  }
}
