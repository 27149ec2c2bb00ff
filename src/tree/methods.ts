/** An operation on an object, or a primitive that lowering expands one into. */
export interface Method {
  readonly name: string;
  /** What the tree dump calls it. */
  readonly label: string;
  readonly hasEffects: boolean;
}
