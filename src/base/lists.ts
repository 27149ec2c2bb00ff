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

/** `list` with one more item, to be stored in its place. An empty list may be shared, so it is left as it is. */
export function appended<T>(list: readonly T[], item: T): readonly T[] {
  if (list.length === 0) return [item];
  (list as T[]).push(item);
  return list;
}
