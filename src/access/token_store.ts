/** Follows tokens.json. Each check costs one `stat`, and the file is read only when it has changed. */

import { existsSync } from "node:fs";
import { messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";
import type { Caller } from "./caller.ts";
import { readTokens, type TokenRecord } from "./token_file.ts";

const CLOCK_TICK_MS = 50;
const RETRY_UNREADABLE_MS = 1_000;
const CONFIRM_ABSENT_MS = 100;
/** The stamp when not even the folder can be looked into. */
const UNKNOWN = "unknown";

export interface KnownToken {
  digest: Uint8Array;
  caller: Caller;
}

function knownToken({ name, sha256, admin, kbs, servers }: TokenRecord): KnownToken {
  const caller = { name, id: `token:${sha256.slice(0, 16)}`, authenticated: true, admin, kbs, servers };
  return { digest: Buffer.from(sha256, "hex"), caller };
}

/** Undefined only when the file is known to be absent. A link that leads nowhere is present. */
function stampOf(path: string): string | undefined {
  let own: Deno.FileInfo | undefined;
  try {
    own = Deno.lstatSync(path);
    const { ino, size, mtime, ctime } = own.isSymlink ? Deno.statSync(path) : own;
    // A second write within the clock's tick would leave the same times, so a fresh file is read every time.
    const isFresh = Math.abs(Date.now() - (mtime?.getTime() ?? 0)) < CLOCK_TICK_MS;
    return isFresh ? crypto.randomUUID() : `${ino}:${size}:${mtime?.getTime()}:${ctime?.getTime()}`;
  } catch (error) {
    const missing = error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
    return own ? "unreadable" : missing ? undefined : UNKNOWN;
  }
}

export class TokenStore {
  readonly #path: string;
  #stamp: string | undefined;
  #tokens: KnownToken[] = [];
  #problem: string | undefined;
  #retryAt = Infinity;
  #absentUntil = 0;
  #seen = false;

  constructor(path: string) {
    this.#path = path;
    this.current();
  }

  /**
   * Undefined only while there has never been a file. One that cannot be read admits nobody, and nor does one that has
   * gone: an unmounted HOME must not open the server.
   */
  current(): KnownToken[] | undefined {
    // `existsSync` is far cheaper than a failing `stat`, and misses only a dangling link or an unreadable folder.
    if (performance.now() < this.#absentUntil && !existsSync(this.#path)) return undefined;
    const stamp = stampOf(this.#path) ?? (this.#seen ? "gone" : undefined);
    this.#seen ||= stamp !== undefined && stamp !== UNKNOWN;
    this.#absentUntil = stamp === undefined ? performance.now() + CONFIRM_ABSENT_MS : 0;
    if (stamp !== undefined && (stamp !== this.#stamp || Date.now() >= this.#retryAt)) this.#read();
    this.#stamp = stamp;
    return stamp === undefined ? undefined : this.#tokens;
  }

  #read(): void {
    try {
      const tokens = readTokens(this.#path);
      if (!tokens) throw new Error(`${this.#path} has gone. The server stays closed until it restarts`);
      this.#tokens = tokens.map(knownToken);
      [this.#problem, this.#retryAt] = [undefined, Infinity];
    } catch (error) {
      const problem = `${messageOf(error)}. Its tokens are refused until it can be read again.`;
      if (problem !== this.#problem) log.error(problem);
      [this.#tokens, this.#problem, this.#retryAt] = [[], problem, Date.now() + RETRY_UNREADABLE_MS];
    }
  }
}
