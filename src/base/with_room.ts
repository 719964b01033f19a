type NumberArray = Uint8Array | Uint16Array | Uint32Array | Int32Array;

/** `array` if it has room for `length` items, or else a copy that has, and is at least twice as long. */
export function withRoom<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Numbers)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** Frees an array's memory now, and not at some later collection. The array and all its views become empty. */
export function discard(array: NumberArray): void {
  (array.buffer as ArrayBuffer).transfer(0);
}

/** As `withRoom`, for a large array that has no other views. */
export function regrown<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  const larger = withRoom(array, length);
  if (larger !== array) discard(array);
  return larger;
}
