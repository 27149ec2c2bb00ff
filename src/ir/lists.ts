// The IR's short lists, made at their size and with the hidden class that base/lists.ts explains.
import { blankList } from "../base/lists.js";

export function mapList<From, To>(list: readonly From[], apply: (item: From, index: number) => To): To[] {
  const results = blankList<To>(list.length);
  for (let i = 0; i < list.length; i++) results[i] = apply(list[i], i);
  return results;
}

/** The list with one more item. A short one is left alone, and made anew. */
export function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  if (list.length === 2) return [list[0], list[1], item];
  if (list.length === 3) return [list[0], list[1], list[2], item];
  list.push(item);
  return list;
}

/** A new list: `first`, then `second` from `start` on. */
export function joined<Item>(first: readonly Item[], second: readonly Item[], start: number): Item[] {
  const items = blankList<Item>(first.length + second.length - start);
  for (let i = 0; i < items.length; i++) items[i] = i < first.length ? first[i] : second[start + i - first.length];
  return items;
}

export function repeated<Item>(item: Item, count: number): Item[] {
  const items = blankList<Item>(count);
  for (let i = 0; i < count; i++) items[i] = item;
  return items;
}

export function areSame<Item>(first: readonly Item[], second: readonly Item[]): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}
