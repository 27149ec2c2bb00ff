// The arguments of the macro calls that are being expanded, and what they expand to. They share one list, since a macro
// library makes hundreds of thousands, and each is dropped before those below it.
import type { TokenList } from "./token.js";
import type { TokenRun } from "./token-run.js";

export const NO_RUN = -1;

/** A run is known by its place in the stack. What is pushed onto `list` belongs to the top one. */
export class RunStack {
  count = 0;
  /** For each run, the one that holds its expansion, once there is one. */
  readonly expansions: number[] = [];
  private readonly starts: number[] = [];

  constructor(readonly list: TokenList) {}

  /** Puts an empty run on top. */
  open(): number {
    this.starts[this.count] = this.list.length;
    this.expansions[this.count] = NO_RUN;
    return this.count++;
  }

  startOf(run: number): number {
    return this.starts[run];
  }

  endOf(run: number): number {
    return run + 1 < this.count ? this.starts[run + 1] : this.list.length;
  }

  isEmpty(run: number): boolean {
    return this.starts[run] === this.endOf(run);
  }

  copyOf(run: number): TokenRun {
    const { tokens, positions } = this.list;
    const copy: TokenRun = [];
    for (let i = this.starts[run], end = this.endOf(run); i < end; i++) copy.push(tokens[i], positions[i]);
    return copy;
  }

  /** Drops the run, and those above it. */
  dropFrom(run: number): void {
    this.list.length = this.starts[run];
    this.count = run;
  }
}
