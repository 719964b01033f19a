/** Works `derive` out once for each index, and forgets it with the index. */
export function perIndex<Index extends object, Value>(derive: (index: Index) => Value): (index: Index) => Value {
  const values = new WeakMap<Index, Value>();
  return (index) => values.getOrInsertComputed(index, derive);
}
