import { LIMITS } from "../base/limits.ts";
import { formatBytes } from "../text/format.ts";
import { Outage } from "./outage.ts";

/** A blank line, after LF or CRLF line ends. */
const EVENT_ENDS = ["\n\n", "\n\r\n"];

/** The same reply, whose body fails once one message in it passes the limit. A stream of events may be endless. */
export function boundedReply(
  response: Response,
  onExcess: (outage: Outage) => void,
  limit: number = LIMITS.upstreamReplyBytes,
): Response {
  if (!response.body) return response;
  const hasEvents = response.headers.get("content-type")?.includes("text/event-stream");
  let unfinished = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
      unfinished = hasEvents && EVENT_ENDS.some((end) => bytes.includes(end)) ? 0 : unfinished + chunk.length;
      if (unfinished <= limit) return controller.enqueue(chunk);
      const outage = new Outage(`it sent a reply of more than ${formatBytes(limit)}`);
      onExcess(outage);
      throw outage;
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
