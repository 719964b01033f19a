/** The buffers of the typed arrays in a message, which can then move to another thread without a copy. */
export function buffersIn(message: unknown): ArrayBuffer[] {
  const found = new Set<ArrayBuffer>();
  function visit(value: unknown): void {
    if (ArrayBuffer.isView(value)) {
      // A view of part of a buffer may share it with the runtime's own pool.
      if (value.byteLength === value.buffer.byteLength) found.add(value.buffer as ArrayBuffer);
    } else if (typeof value === "object" && value !== null) {
      for (const item of Object.values(value)) visit(item);
    }
  }
  visit(message);
  return [...found];
}
