// Lists of one kind. V8 gives `[]`, `map`, `new Array(n)` and a literal each its own hidden class, and code that has
// been optimized for one of them starts over when it meets another. `push` on an empty list allocates room for 17.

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

/** `list` with one more item, to be stored in its place. A short list may be shared, so it is made anew. */
export function appended<T>(list: readonly T[], item: T): T[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  if (list.length === 2) return [list[0], list[1], item];
  if (list.length === 3) return [list[0], list[1], list[2], item];
  const grown = list as T[];
  grown.push(item);
  return grown;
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
