/** A lasting connection to another server: connects on demand, reconnects, and stops asking a server that keeps failing. */

import { setTimeout as delay } from "node:timers/promises";
import { KbError } from "../base/errors.ts";
import { log } from "../base/log.ts";
import { Breaker } from "./breaker.ts";
import { Outage } from "./outage.ts";
import type { Session } from "./session.ts";
import type { Target } from "./target.ts";

/** A server that is back connects within this, and a dead one costs a caller no more. */
const PROBE_WAIT_MS = 250;
/** Lets a cancellation leave before its connection is closed. */
const LINGER_MS = 200;

type Work<Result> = (session: Session) => Promise<Result>;

export class Connection {
  readonly target: Target;
  readonly #timeoutMs: number;
  readonly #breaker = new Breaker();
  readonly #ending = new AbortController();
  /** Each open session, with the number of calls on it. Only the current one gets new calls. */
  readonly #calls = new Map<Session, number>();
  #current: Session | undefined;
  #opening: Promise<Session> | undefined;
  #callers = 0;
  #down = false;

  constructor(target: Target, timeoutMs: number) {
    this.target = target;
    this.#timeoutMs = timeoutMs;
  }

  /**
   * For a caller's call. Throws an Outage or a KbError. `work` runs again on a new connection if the old one was
   * stale, unless it is not `repeatable` and the server may have acted on it.
   */
  async use<Result>(work: Work<Result>, repeatable = true): Promise<Result> {
    this.#callers++;
    try {
      const result = await this.#run(work, repeatable);
      this.#breaker.answered();
      return result;
    } catch (error) {
      if (error instanceof KbError && error.code !== "CANCELLED") this.#breaker.answered();
      throw error;
    } finally {
      this.#callers--;
    }
  }

  /** For our own questions. A server may answer these and still hang on calls, so they do not clear its failures. */
  inspect<Result>(work: Work<Result>): Promise<Result> {
    return this.#run(work, true);
  }

  /** Ends a pause if the server takes a connection now. */
  async probe(): Promise<void> {
    if (this.#breaker.cause === undefined) return;
    try {
      await this.#session();
    } catch (error) {
      if (error instanceof Outage) return this.#breaker.probeFailed(error.message);
    }
    this.#breaker.connected();
  }

  /** Lets callers' calls finish. */
  async close(): Promise<void> {
    while (this.#callers > 0) await delay(LINGER_MS);
    this.#ending.abort();
    await this.#opening?.catch(() => {});
    await Promise.all([...this.#calls.keys()].map((session) => session.close()));
  }

  async #run<Result>(work: Work<Result>, repeatable: boolean): Promise<Result> {
    await this.#waitOutPause();
    const reused = this.#current?.closed === false;
    try {
      const result = await this.#attempt(work).catch((error) => {
        const connection = reused && error instanceof Outage ? error.connection : undefined;
        if (connection === "unsent" || (connection === "lost" && repeatable)) return this.#attempt(work);
        throw error;
      });
      if (this.#down) log.info(`${this.target.label} answers again`);
      this.#down = false;
      return result;
    } catch (error) {
      if (error instanceof Outage) this.#failed(error);
      throw error;
    }
  }

  async #waitOutPause(): Promise<void> {
    if (this.#breaker.cause !== undefined && this.#breaker.probeIsDue() && !this.#opening) {
      await Promise.race([this.probe(), delay(PROBE_WAIT_MS)]);
    }
    if (this.#breaker.cause !== undefined) throw new Outage(this.#breaker.cause);
  }

  async #attempt<Result>(work: Work<Result>): Promise<Result> {
    const session = await this.#session();
    this.#calls.set(session, (this.#calls.get(session) ?? 0) + 1);
    try {
      return await work(session);
    } catch (error) {
      if (error instanceof Outage && error.connection) this.#retire(session);
      throw error;
    } finally {
      this.#calls.set(session, this.#calls.get(session)! - 1);
      if (session !== this.#current) this.#retire(session);
    }
  }

  #session(): Promise<Session> {
    if (this.#current?.closed === false) return Promise.resolve(this.#current);
    if (this.#current) this.#retire(this.#current);
    return this.#opening ??= this.#open().finally(() => this.#opening = undefined);
  }

  async #open(): Promise<Session> {
    const { Session } = await import("./session.ts");
    this.#current = await Session.open(this.target, this.#timeoutMs, this.#ending.signal);
    this.#calls.set(this.#current, 0);
    return this.#current;
  }

  /** Gives a session no new calls, and closes it once it has none. */
  #retire(session: Session): void {
    if (session === this.#current) this.#current = undefined;
    setTimeout(() => {
      if (this.#calls.get(session) === 0) session.close().finally(() => this.#calls.delete(session));
    }, LINGER_MS);
  }

  #failed({ message, detail }: Outage): void {
    if (this.#ending.signal.aborted) return;
    this.#breaker.failed(message);
    if (this.#breaker.cause !== undefined && this.#current) this.#retire(this.#current);
    if (!this.#down) log.warn(`${this.target.label} is unavailable: ${message}${detail && ` (${detail})`}`);
    this.#down = true;
  }
}
