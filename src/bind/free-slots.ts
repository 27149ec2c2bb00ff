// Keeps track of the bindings that are taken in one descriptor set.
import { lastAtOrBefore } from "../base/search.js";

export class FreeSlots {
  /** The runs of taken bindings, in order, none touching the next: a run's first, then the one past its last. */
  private readonly bounds: number[] = [];

  isFree(binding: number, count: number): boolean {
    const at = this.countUpTo(binding);
    return at % 2 === 0 && (at === this.bounds.length || this.bounds[at] >= binding + count);
  }

  take(binding: number, count: number): void {
    const { bounds } = this;
    // Most bindings come after all the others.
    const last = bounds.length - 1;
    if (last < 0 || binding > bounds[last]) bounds.push(binding, binding + count);
    else if (binding === bounds[last]) bounds[last] += count;
    else this.takeAmongOthers(binding, count);
  }

  private takeAmongOthers(binding: number, count: number): void {
    const first = this.countUpTo(binding - 1);
    const last = this.countUpTo(binding + count);
    const added = first % 2 === 0 ? [binding] : [];
    if (last % 2 === 0) added.push(binding + count);
    this.bounds.splice(first, last - first, ...added);
  }

  /** Takes the first `count` free bindings in a row at or after `from`. */
  takeFirst(from: number, count: number): number {
    let binding = from;
    while (!this.isFree(binding, count)) binding = this.endOfNextRun(binding);
    this.take(binding, count);
    return binding;
  }

  /** The end of the run that holds `binding`, or else of the first run after it. */
  private endOfNextRun(binding: number): number {
    const at = this.countUpTo(binding);
    return this.bounds[at % 2 === 0 ? at + 1 : at];
  }

  /** How many bounds are at most `binding`. That is odd inside a run. */
  private countUpTo(binding: number): number {
    return lastAtOrBefore(this.bounds, binding) + 1;
  }
}
