/** Works `derive` out once for each object, such as an index or an outline, and forgets it with the object. */
export function weakMemo<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => values.getOrInsertComputed(key, derive);
}
