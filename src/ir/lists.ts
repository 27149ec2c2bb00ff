// Lists of objects, made so that they all have one shape to the engine. Code that meets another is deoptimized.

/** `[]` would be a list of integers. */
export const emptyList = (): never[] => [null as never].slice(1);

/** `Array.map`, whose result would have another shape once its caller is optimized. */
export function mapList<From, To>(list: readonly From[], apply: (item: From, index: number) => To): To[] {
  const results: To[] = emptyList();
  for (let i = 0; i < list.length; i++) results.push(apply(list[i], i));
  return results;
}

export function repeated<Item>(item: Item, count: number): Item[] {
  const items = [item, item, item, item];
  while (items.length < count) items.push(item);
  return count < items.length ? items.slice(0, count) : items;
}

export function areSame<Item>(first: readonly Item[], second: readonly Item[]): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}
