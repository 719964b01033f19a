/** Cuts a stdio client's input into messages. The SDK would close the connection for good at one that is too long. */

const LINE_FEED = 0x0a;
const EDGE_BYTES = 256;
const ID = String.raw`"id"\s*:\s*(-?\d+|"[\w.:-]*")`;
/** Clients write the id either before the parameters or after them. */
const ID_AT_START = new RegExp(String.raw`^\s*\{[^{[]*?${ID}\s*,`);
const ID_AT_END = new RegExp(String.raw`${ID}[^{}[\]]*\}\s*$`);

/** A line with its line feed, or what is known of one that was too long to keep. */
export type MessageLine = { bytes: Uint8Array } | { tooLongId: string | number | null };

function idOf(head: Buffer, tail: Buffer): string | number | null {
  const text = (ID_AT_START.exec(head.toString()) ?? ID_AT_END.exec(tail.toString()))?.[1];
  return text === undefined ? null : text.startsWith('"') ? text.slice(1, -1) : Number(text);
}

export async function* messageLines(input: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<MessageLine> {
  let parts: Uint8Array[] = [];
  let size = 0;
  let head: Buffer | undefined;

  function add(part: Uint8Array): void {
    parts.push(part);
    size += part.length;
    if (size <= maxBytes) return;
    const kept = Buffer.concat(parts);
    head ??= kept.subarray(0, EDGE_BYTES);
    parts = [kept.subarray(-EDGE_BYTES)];
  }
  function take(): MessageLine {
    const bytes = Buffer.concat([...parts, Uint8Array.of(LINE_FEED)]);
    const line = head ? { tooLongId: idOf(head, bytes) } : { bytes };
    [parts, size, head] = [[], 0, undefined];
    return line;
  }

  for await (const chunk of input) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) !== -1; start = end + 1) {
      add(chunk.subarray(start, end));
      yield take();
    }
    add(chunk.subarray(start));
  }
  if (size > 0) yield take();
}
