const FAILURES_BEFORE_PAUSE = 3;
const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 30_000;

/** Counts a server's failures in a row, and says when to stop asking it and when to look at it again. */
export class Breaker {
  /** Why calls are paused, while they are. */
  cause: string | undefined;
  #failures = 0;
  #pauseMs = FIRST_PAUSE_MS;
  #probeAt = 0;

  probeIsDue(now: number = Date.now()): boolean {
    return now >= this.#probeAt;
  }

  failed(cause: string, now: number = Date.now()): void {
    if (++this.#failures < FAILURES_BEFORE_PAUSE) return;
    // Calls that were in flight together fail together, and should not each double the pause.
    if (this.cause === undefined) {
      this.#probeAt = now + this.#pauseMs;
      this.#pauseMs = Math.min(this.#pauseMs * 2, LONGEST_PAUSE_MS);
    }
    this.cause = cause;
  }

  /** No caller waits for a probe, so the next may come soon. */
  probeFailed(cause: string, now: number = Date.now()): void {
    [this.cause, this.#probeAt] = [cause, now + FIRST_PAUSE_MS];
  }

  /** The server takes connections again. The breaker is half open: one more failure pauses it for longer. */
  connected(): void {
    this.cause = undefined;
  }

  answered(): void {
    [this.cause, this.#failures, this.#pauseMs] = [undefined, 0, FIRST_PAUSE_MS];
  }
}
