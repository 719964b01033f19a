/** The streams that stay open for as long as their client likes: SSE sessions and subscriptions. */

import type { Caller } from "../access/caller.ts";
import { KbError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";

const RECHECK_TOKEN_MS = 2_000;

export class OpenStreams {
  size = 0;
  readonly #heldBy = new Map<string, number>();

  /**
   * Counts a stream until the returned function is called, and calls `close` once `identify` refuses its caller.
   * The reserved slots go only to callers with few streams. A fixed limit for each caller would turn away a team behind one proxy.
   */
  admit(identify: () => Caller, close: () => void): () => void {
    const { name } = identify();
    const held = this.#heldBy.get(name) ?? 0;
    const advice = "Close some, or use Streamable HTTP at /mcp.";
    if (this.size >= LIMITS.sseStreams) throw new KbError("BUSY", `${this.size} streams are open. ${advice}`);
    if (this.size >= LIMITS.sseStreams - LIMITS.reservedStreams && held >= LIMITS.reservedStreamsPerCaller) {
      throw new KbError("RATE_LIMITED", `You have ${held} streams open, and the rest are kept for others. ${advice}`);
    }
    this.#count(name, 1);
    const recheck = setInterval(() => {
      try {
        identify();
      } catch {
        close();
      }
    }, RECHECK_TOKEN_MS);
    return () => {
      clearInterval(recheck);
      this.#count(name, -1);
    };
  }

  #count(name: string, by: number): void {
    const held = (this.#heldBy.get(name) ?? 0) + by;
    if (held === 0) this.#heldBy.delete(name);
    else this.#heldBy.set(name, held);
    this.size += by;
  }
}
