// Keeps track of the bindings that are taken in one descriptor set.
export class FreeSlots {
  /** For a taken binding, a later one with none free between them. Following these keeps a search short. */
  private readonly skips = new Map<number, number>();

  isFree(binding: number, count: number): boolean {
    for (let i = 0; i < count; i++) if (this.skips.has(binding + i)) return false;
    return true;
  }

  take(binding: number, count: number): void {
    for (let i = 0; i < count; i++) this.skips.set(binding + i, binding + count);
  }

  /** Takes the first `count` free bindings in a row at or after `from`. */
  takeFirst(from: number, count: number): number {
    let binding = this.nextFree(from);
    while (!this.isFree(binding, count)) binding = this.nextFree(binding + 1);
    this.take(binding, count);
    return binding;
  }

  private nextFree(from: number): number {
    let binding = from;
    for (let next = this.skips.get(binding); next !== undefined; next = this.skips.get(binding)) binding = next;
    if (binding !== from) this.skips.set(from, binding);
    return binding;
  }
}
