/** A built-in function, or a primitive that lowering expands one into. */
export interface Intrinsic {
  readonly name: string;
  /** What the tree dump calls it. */
  readonly label: string;
  readonly hasEffects: boolean;
}
