// Helpers for the short lists that hot code makes. V8 gives `[]`, `map`, `new Array(n)` and a literal each a hidden class
// of its own, and deoptimizes code that meets a second one, so these make every list from a literal. They also size it
// exactly, whereas `push` on an empty list allocates room for 17 items.
//
// One operand list from `map`, or from `concat` with an item, is enough: V8 gives its class to every list that the same
// code then meets, and compiles the whole optimizer again.

/** A list of exactly this length, for the caller to fill. */
export function blankList<T>(length: number): T[] {
  const blank = undefined as T;
  if (length === 1) return [blank];
  if (length === 2) return [blank, blank];
  if (length === 3) return [blank, blank, blank];
  const list = [blank, blank, blank, blank];
  if (length === 0) return list.slice(0, 0);
  while (list.length < length) list.push(blank);
  return list;
}

export const NONE: readonly never[] = blankList(0);

/** As `items.map`. Passing `context` along spares the caller a closure. */
export function mapWith<C, T, U>(context: C, items: readonly T[], make: (context: C, item: T) => U): U[] {
  const list = blankList<U>(items.length);
  for (let i = 0; i < list.length; i++) list[i] = make(context, items[i]);
  return list;
}

/** The empty list that `appended` starts from. It is shared, so nothing may be pushed onto it. */
export const NO_ITEMS: never[] = blankList(0);

/**
 * As `list.push(item)`, but the caller must store the result in place of `list`, and own the list: a short one is
 * copied, so that it has no spare room, and a longer one is changed in place.
 */
export function appended<T>(list: T[], item: T): T[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  if (list.length === 2) return [list[0], list[1], item];
  if (list.length === 3) return [list[0], list[1], list[2], item];
  list.push(item);
  return list;
}

export function mapList<T, U>(list: readonly T[], apply: (item: T, index: number) => U): U[] {
  const results = blankList<U>(list.length);
  for (let i = 0; i < list.length; i++) results[i] = apply(list[i], i);
  return results;
}

/** A new list: `first`, then `second` from `start` on. */
export function joined<T>(first: readonly T[], second: readonly T[], start: number): T[] {
  const items = blankList<T>(first.length + second.length - start);
  for (let i = 0; i < items.length; i++) items[i] = i < first.length ? first[i] : second[start + i - first.length];
  return items;
}

export function repeated<T>(item: T, count: number): T[] {
  const items = blankList<T>(count);
  for (let i = 0; i < count; i++) items[i] = item;
  return items;
}

export function areSame<T>(first: readonly T[], second: readonly T[]): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}
