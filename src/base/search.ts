// Binary search.

/** The index of the last of the ascending `values` that is at most `limit`, or -1. */
export function lastAtOrBefore(values: readonly number[], limit: number): number {
  let low = -1;
  let high = values.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
