/** Sets an entry and gives its value, as in `map.get(key) ?? remember(map, key, make())`. */
export function remember<K, V>(map: Map<K, V>, key: K, value: NoInfer<V>): V {
  map.set(key, value);
  return value;
}
