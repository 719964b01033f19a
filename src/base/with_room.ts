type NumberArray = Uint8Array | Uint16Array | Uint32Array;

/** `array` if it has room for `length` items, or else a copy that has, and is at least twice as long. */
export function withRoom<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Numbers)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}
