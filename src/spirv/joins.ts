// What the writer keeps of a construct while it is inside it.
import type { Inst } from "../ir/instruction.js";

/** A block that branches lead to. */
export class BranchTarget {
  /** For each branch, the ids of the values that it passes, then the label of the block that it leaves. */
  readonly edges: number[] = [];

  /** `params` receive the values. A `label` of 0 is chosen by the first branch. */
  constructor(
    public label: number,
    readonly params: readonly Inst[],
  ) {}
}

export class Construct {
  /** A loop's continuing block, or the next block of a switch. */
  next: BranchTarget;
  /** A loop's header. */
  header = 0;
  /** Where in the code a loop's first phi is. */
  phisAt = 0;
  /** Where in the code the continue target of its LoopMerge is, once that is written. */
  continueAt = 0;
  /** Whether the continuing block carries on in the block where the body ended. */
  fused = false;

  constructor(
    readonly inst: Inst,
    readonly merge: BranchTarget,
  ) {
    this.next = merge;
  }
}
