// Lists of objects, made so that they all have one shape to the engine. Code that meets another is deoptimized.

/** `[]` would be a list of integers. */
export const emptyList = (): never[] => [null as never].slice(1);

/** `Array.map`, whose result would have another shape once its caller is optimized. */
export function mapList<From, To>(list: readonly From[], apply: (item: From, index: number) => To): To[] {
  const results = list.slice() as unknown as To[];
  for (let i = 0; i < list.length; i++) results[i] = apply(list[i], i);
  return results;
}

/** The list with one more item. An empty list is left alone. A short one is made anew, for `push` adds room for 16. */
export function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  if (list.length === 2) return [list[0], list[1], item];
  if (list.length === 3) return [list[0], list[1], list[2], item];
  list.push(item);
  return list;
}

export function repeated<Item>(item: Item, count: number): Item[] {
  let items = [item];
  while (items.length < count) items = appended(items, item);
  return items;
}

export function areSame<Item>(first: readonly Item[], second: readonly Item[]): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}
