import type { Caller } from "../access/caller.ts";
import type { HttpReply } from "../base/http_reply.ts";

/** A request that has passed the guards. */
export interface Incoming {
  request: Request;
  url: URL;
  /** Without a trailing slash. */
  path: string;
  traceId: string;
  caller: Caller;
  /** Checks the same credentials again. Throws once they are revoked. */
  identifyAgain(): Caller;
}

export type RouteHandler = (incoming: Incoming) => HttpReply | Promise<HttpReply>;

/** Path, then method. */
export type Routes = Record<string, Partial<Record<string, RouteHandler>>>;
