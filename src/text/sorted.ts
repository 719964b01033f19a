/** The first place from `low` up to `high` that holds `value` or more, or `high`. */
export function firstAtLeast(sorted: Float64Array | Uint32Array, value: number, low = 0, high = sorted.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
