import type { HttpReply } from "../base/http_reply.ts";
import { LIMITS } from "../base/limits.ts";

const KEEP_ALIVE_MS = 15_000;
const encoder = new TextEncoder();

/** A server-sent event stream that survives idle proxies, and drops a client that does not read. */
export class EventStream {
  readonly #body: ReadableStream<Uint8Array>;
  readonly #keepAlive = setInterval(() => this.#write(": keep-alive\n\n"), KEEP_ALIVE_MS);
  readonly #onEnd: () => void;
  #controller!: ReadableStreamDefaultController<Uint8Array>;
  #open = true;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
    this.#body = new ReadableStream<Uint8Array>({
      start: (controller) => void (this.#controller = controller),
      cancel: () => this.#end(() => {}),
    }, new ByteLengthQueuingStrategy({ highWaterMark: LIMITS.streamBacklogBytes }));
  }

  reply(): HttpReply {
    return {
      status: 200,
      body: this.#body,
      headers: {
        "content-type": "text/event-stream; charset=utf-8",
        // no-transform also keeps the runtime from compressing, which would hold events back.
        "cache-control": "no-cache, no-transform",
        "x-accel-buffering": "no",
      },
    };
  }

  /** `data` must be one line. */
  send(event: string, data: string): void {
    this.#write(`event: ${event}\ndata: ${data}\n\n`);
  }

  /** Sends a first byte, so that the runtime notices when the client hangs up. */
  begin(): void {
    this.#write(": working\n\n");
  }

  close(): void {
    this.#end(() => this.#controller.close());
  }

  #write(text: string): void {
    if (!this.#open) return;
    if (this.#controller.desiredSize! > 0) this.#controller.enqueue(encoder.encode(text));
    else this.#end(() => this.#controller.error(new Error("The client does not read its stream.")));
  }

  #end(finishBody: () => void): void {
    if (!this.#open) return;
    this.#open = false;
    clearInterval(this.#keepAlive);
    finishBody();
    this.#onEnd();
  }
}
