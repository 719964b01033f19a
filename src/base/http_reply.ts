/** What a route answers. It becomes a `Response` once it has all its headers, since those are slow to change. */
export interface HttpReply {
  status: number;
  /** By their names in lower case. */
  headers: Record<string, string>;
  body: string | ReadableStream<Uint8Array> | null;
}

export function json(value: unknown, status = 200): HttpReply {
  return { status, headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
}

export function noBody(status: number): HttpReply {
  return { status, headers: {}, body: null };
}
