/** Keeps a port open. `Deno.serve` closes it for good when one `accept` fails, as it does without a free descriptor. */

import { setTimeout as delay } from "node:timers/promises";
import { hostAndPort } from "../base/address.ts";
import { messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";

const REOPEN_MS = 100;
const WARN_EVERY_MS = 10_000;

type Handler = (request: Request, peer: string) => Promise<Response>;

export class HttpListener {
  readonly port: number;
  readonly #listen: (port: number) => Deno.HttpServer<Deno.NetAddr>;
  #server: Deno.HttpServer<Deno.NetAddr>;
  #closing = false;
  #quietUntil = 0;

  /** Throws, with the reason, if the port cannot be opened. */
  constructor(hostname: string, port: number, handle: Handler) {
    this.#listen = (port) =>
      Deno.serve({ hostname, port, onListen() {} }, (request, { remoteAddr }) => handle(request, remoteAddr.hostname));
    try {
      this.#server = this.#listen(port);
    } catch (error) {
      const busy = error instanceof Deno.errors.AddrInUse;
      const reason = busy ? "the port is in use. Stop what holds it, or choose another with --port" : messageOf(error);
      throw new Error(`Cannot listen on ${hostAndPort(hostname, port)}: ${reason}`);
    }
    this.port = this.#server.addr.port;
    this.#server.finished.catch((error) => this.#reopen(error));
  }

  /** Takes no more connections, and resolves when those with a request under way have ended. */
  close(): Promise<void> {
    this.#closing = true;
    return this.#server.shutdown().catch(() => {});
  }

  async #reopen(cause: unknown): Promise<void> {
    // This ends the idle connections, which frees their descriptors. Calls and streams go on.
    this.#server.shutdown().catch(() => {});
    while (!this.#closing) {
      this.#warn(cause);
      await delay(REOPEN_MS);
      if (this.#closing) return;
      try {
        this.#server = this.#listen(this.port);
        this.#server.finished.catch((error) => this.#reopen(error));
        return;
      } catch (error) {
        cause = error;
      }
    }
  }

  #warn(cause: unknown): void {
    if (performance.now() < this.#quietUntil) return;
    this.#quietUntil = performance.now() + WARN_EVERY_MS;
    log.warn(
      `Cannot take connections: ${messageOf(cause)}. Idle ones are closed, and the port is opened again. ` +
        "If this recurs, raise the limit on open files (ulimit -n, or LimitNOFILE).",
    );
  }
}
