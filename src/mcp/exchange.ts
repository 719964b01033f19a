import type { Transport } from "@modelcontextprotocol/sdk/shared/transport";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/sdk/types";
import { type HttpReply, json } from "../base/http_reply.ts";
import { whenSlow } from "../base/when_slow.ts";
import { EventStream } from "./event_stream.ts";
import { REQUEST_CANCELLED } from "./json_rpc.ts";

const STREAM_AFTER_MS = 1_000;

/**
 * The transport of one Streamable HTTP POST. A quick answer is plain JSON. A slow one, or one with progress,
 * becomes an event stream if the client takes one.
 */
export class Exchange implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Called at its end, whether or not all was answered. */
  onEnd?: () => void;

  readonly #request: Request;
  readonly #isBatch: boolean;
  readonly #unanswered: Set<RequestId>;
  readonly #answers: JSONRPCMessage[] = [];
  readonly #reply = Promise.withResolvers<HttpReply>();
  readonly #stopWaiting = whenSlow(() => this.#watch());
  #stream: EventStream | undefined;
  #streamTimer: ReturnType<typeof setTimeout> | undefined;
  #cancelled = false;
  #closed = false;

  constructor(request: Request, requestIds: RequestId[], isBatch: boolean) {
    this.#request = request;
    this.#unanswered = new Set(requestIds);
    this.#isBatch = isBatch;
  }

  get reply(): Promise<HttpReply> {
    return this.#reply.promise;
  }

  start(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (this.#closed) return Promise.resolve();
    const isAnswer = !("method" in message);
    if (this.#stream || (!isAnswer && this.#acceptsStream())) {
      this.#openStream().send("message", JSON.stringify(message));
    } else if (isAnswer) this.#answers.push(message);
    if (isAnswer) this.#unanswered.delete(message.id!);
    return this.#unanswered.size === 0 ? this.close() : Promise.resolve();
  }

  /** The SDK sends nothing for a cancelled request, but its POST still has to end. */
  cancel(id: RequestId): void {
    if (!this.#unanswered.has(id)) return;
    this.#cancelled = true;
    this.onmessage?.({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: id } });
    this.send({ jsonrpc: "2.0", id, error: { code: REQUEST_CANCELLED, message: "The request was cancelled." } });
  }

  close(): Promise<void> {
    if (this.#closed) return Promise.resolve();
    this.#closed = true;
    this.#stopWaiting();
    if (this.#streamTimer) clearTimeout(this.#streamTimer);
    if (this.#stream) this.#stream.close();
    else this.#reply.resolve(json(this.#isBatch ? this.#answers : this.#answers[0] ?? null));
    // This aborts the handlers, which only matters if some are still running.
    if (this.#unanswered.size > 0 || this.#cancelled) this.onclose?.();
    this.onEnd?.();
    return Promise.resolve();
  }

  #acceptsStream(): boolean {
    return this.#request.headers.get("accept")?.includes("text/event-stream") ?? false;
  }

  #watch(): void {
    this.#request.signal.addEventListener("abort", () => this.close());
    if (this.#acceptsStream()) this.#streamTimer = setTimeout(() => this.#openStream().begin(), STREAM_AFTER_MS);
  }

  /** A stream notices a hang-up by itself. */
  #openStream(): EventStream {
    if (this.#stream) return this.#stream;
    this.#stopWaiting();
    const stream = this.#stream = new EventStream(() => this.close());
    for (const answer of this.#answers) stream.send("message", JSON.stringify(answer));
    this.#reply.resolve(stream.reply());
    return stream;
  }
}
