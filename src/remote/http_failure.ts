/** What an HTTP error from another server means. */

import { KbError } from "../base/errors.ts";
import { isRecord, parseObject } from "../base/json_file.ts";
import { Outage } from "./outage.ts";
import { redact, type Target } from "./target.ts";

const MOST_BYTES = 16_384;
const MESSAGE_CHARS = 400;
const BODY_WAIT_MS = 1_000;

export class HttpFailure extends Error {
  private constructor(
    readonly status: number,
    /** The server's own words, without credentials. May be empty. */
    readonly reason: string,
    /** The body is a JSON-RPC error that answers the request, so the server itself is working. */
    readonly isReply: boolean,
  ) {
    super(`HTTP ${status}${reason && `: ${reason}`}`);
  }

  static async read(response: Response, target: Target): Promise<HttpFailure> {
    const text = await startOfBody(response);
    const { error, message, detail, id } = parseObject(text) ?? { message: /^\s*</.test(text) ? "" : text };
    const given = [isRecord(error) ? error.message : error, message, detail].find((part) => typeof part === "string");
    const wait = /^\d{1,6}$/.exec(response.headers.get("retry-after") ?? "");
    // A server may repeat the URL, whose path can be a credential.
    const reason = redact(given ?? "", target).replace(/https?:\/\/\S+/g, "…").replace(/\s+/g, " ").trim();
    const advice = wait ? ` (retry after ${wait[0]} s)` : "";
    const shown = (reason.slice(0, MESSAGE_CHARS).toWellFormed() + advice).trim().replace(/\.$/, "");
    return new HttpFailure(response.status, shown, isRecord(error) && (id ?? null) !== null);
  }

  /** `inSession` says that the request named a session, which a server that has restarted no longer knows. */
  explain(label: string, inSession: boolean): Outage | KbError {
    const { status, message } = this;
    if (status === 401) {
      return new KbError("UNAUTHORIZED", `${label} needs a valid token from this server (HTTP 401); see "token_env".`);
    }
    if (status === 403) return new KbError("FORBIDDEN", `${label} refuses this server (${message}).`);
    if (status === 413) return new KbError("TOO_LARGE", `${label} refuses a request of this size (HTTP 413).`);
    if (status === 429) return new KbError("RATE_LIMITED", `${label} is limiting this server's calls (${message}).`);
    if (status === 404 && inSession) return new Outage(`it answered ${message}`, "unsent");
    if (status === 404 && !this.isReply) {
      return new KbError("NOT_FOUND", `${label} has no MCP endpoint at that "url" (HTTP 404).`);
    }
    // Some servers say this with 400, against the specification. That is no promise that the call did not run.
    if (status === 400 && inSession && /session|protocol version/i.test(this.reason)) {
      return new Outage(`it answered ${message}`, "lost");
    }
    if (!this.isReply && (status >= 500 || status === 408)) return new Outage(`it answered ${message}`);
    return new KbError(status === 400 ? "INVALID_ARGUMENT" : "UPSTREAM_ERROR", `${label} answered ${message}.`);
  }
}

async function startOfBody({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const collector = new WritableStream<Uint8Array>({
    write(chunk, controller): void {
      chunks.push(chunk);
      if ((size += chunk.length) > MOST_BYTES) controller.error();
    },
  });
  await body?.pipeTo(collector, { signal: AbortSignal.timeout(BODY_WAIT_MS) }).catch(() => {});
  return Buffer.concat(chunks).subarray(0, MOST_BYTES).toString();
}
