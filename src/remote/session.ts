/** One MCP connection to another server. It brings in the SDK's client, so it is imported only when needed. */

import {
  type CallToolResult,
  Client,
  type Progress,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { KbError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { PRODUCT, VERSION } from "../base/product.ts";
import type { CallControl } from "../catalog/knowledge_base.ts";
import { boundedReply } from "./bounded_reply.ts";
import { HttpFailure } from "./http_failure.ts";
import { networkFailure } from "./network_failure.ts";
import { Outage } from "./outage.ts";
import { ProgramTransport } from "./program_transport.ts";
import { type HttpTarget, redact, type Target } from "./target.ts";
import { VIA_KEY } from "./via.ts";

const MOST_TOOL_PAGES = 100;
const END_SESSION_MS = 1_000;
export const STATELESS_REVISION = "2026-07-28";
/** What a server answers to the first request of a protocol that it does not speak. */
const WRONG_PROTOCOL = [400, 404, 405, 406];

/** The revisions that begin with `initialize`, the one that does not, and the old HTTP+SSE transport. */
type Protocol = "handshake" | "stateless" | "sse";

/** In the order to try. Most servers speak the first, and some older ones fail on any other opening. */
function protocolsOf(target: Target): Protocol[] {
  if (target.type !== "either") return target.type === "sse" ? ["sse"] : ["handshake", "stateless"];
  const sseFirst = /\/sse\/?$/.test(new URL(target.url).pathname);
  return sseFirst ? ["sse", "handshake", "stateless"] : ["handshake", "stateless", "sse"];
}

export class Session {
  /** By name, as last listed. */
  tools = new Map<string, Tool>();
  closed = false;
  readonly #client: Client;
  readonly #protocol: Protocol;
  #transport: Transport | undefined;
  #closing: Promise<void> | undefined;
  readonly #target: Target;
  readonly #timeoutMs: number;
  #established = false;
  /** The SDK hides why a stream or its first request failed. */
  #openingFailure: unknown;
  /** Why this side ended the connection, which the SDK reports only as lost. */
  #abandoned: Outage | undefined;

  private constructor(target: Target, protocol: Protocol, timeoutMs: number) {
    const mode = protocol === "stateless" ? { pin: STATELESS_REVISION } : "legacy";
    this.#client = new Client({ name: PRODUCT, version: VERSION }, { versionNegotiation: { mode } });
    this.#protocol = protocol;
    this.#target = target;
    this.#timeoutMs = timeoutMs;
    this.#client.onclose = () => this.closed = true;
    // The SDK leaves the calls on a broken stream waiting for their deadline. Closing fails them now.
    this.#client.onerror = (error) => {
      if (error instanceof SseError || error.message.startsWith("SSE stream disconnected")) this.close();
    };
  }

  /** Throws an Outage, or a KbError if the server refuses. `signal` gives up. */
  static async open(target: Target, timeoutMs: number, signal: AbortSignal): Promise<Session> {
    let first: Outage | KbError | undefined;
    for (const protocol of protocolsOf(target)) {
      const session = new Session(target, protocol, timeoutMs);
      try {
        await session.#connect(signal);
        return session;
      } catch (thrown) {
        const error = session.#openingFailure ?? thrown;
        const failure = session.#explain(error);
        await session.close();
        if (!session.#isWrongProtocol(error)) throw failure;
        first ??= failure;
      }
    }
    throw first;
  }

  async listTools(): Promise<void> {
    const tools: Tool[] = [];
    let cursor: string | undefined;
    for (let page = 0; page === 0 || (cursor && page < MOST_TOOL_PAGES); page++) {
      const request = { method: "tools/list" as const, params: { cursor } };
      const listed = await this.#client.request(request, { timeout: this.#timeoutMs })
        .catch((error) => Promise.reject(this.#explain(error)));
      tools.push(...listed.tools);
      cursor = listed.nextCursor;
    }
    this.tools = new Map(redact(tools, this.#target).map((tool) => [tool.name, tool]));
  }

  /** Throws an Outage or a KbError. Progress puts the deadline off. */
  async call(name: string, args: Record<string, unknown>, control: CallControl): Promise<CallToolResult> {
    const onprogress = ({ progress, total, message = "" }: Progress): void =>
      control.onProgress(total ? Math.min(1, progress / total) : 0, redact(message, this.#target));
    // The SDK never takes its listener off a signal, and would cancel a call that has long been answered.
    const pending = new AbortController();
    const cancel = (): void => pending.abort("The caller cancelled.");
    control.signal.addEventListener("abort", cancel);
    try {
      control.signal.throwIfAborted();
      const params = { name, arguments: args, _meta: { [VIA_KEY]: control.via } };
      const result = await this.#client.callTool(params, {
        // The definition says which arguments are repeated in headers. Results are passed on unchecked.
        toolDefinition: { name, inputSchema: this.tools.get(name)?.inputSchema ?? { type: "object" } },
        signal: pending.signal,
        onprogress,
        timeout: this.#timeoutMs,
        resetTimeoutOnProgress: true,
        maxTotalTimeout: this.#timeoutMs + LIMITS.loadWaitMs + LIMITS.callMs,
      });
      return redact(result, this.#target);
    } catch (error) {
      throw control.signal.aborted ? new KbError("CANCELLED", "The call was cancelled.") : this.#explain(error);
    } finally {
      control.signal.removeEventListener("abort", cancel);
    }
  }

  close(): Promise<void> {
    this.closed = true;
    // The transport's own `close` reports back here, so it must not run before `#closing` is set.
    return this.#closing ??= Promise.resolve().then(() => this.#client.close()).then(() => this.#endSession());
  }

  /** Lets the server free what it keeps for the session. It need not agree, or be there. */
  async #endSession(): Promise<void> {
    const [transport, target] = [this.#transport, this.#target];
    if (!(transport instanceof StreamableHTTPClientTransport) || !transport.sessionId || target.type === "stdio") {
      return;
    }
    const headers = {
      ...target.headers,
      "mcp-session-id": transport.sessionId,
      ...transport.protocolVersion && { "mcp-protocol-version": transport.protocolVersion },
    };
    await fetch(target.url, {
      method: "DELETE",
      headers,
      redirect: "manual",
      signal: AbortSignal.timeout(END_SESSION_MS),
    })
      .then(({ body }) => body?.cancel())
      .catch(() => {});
  }

  #isWrongProtocol(error: unknown): boolean {
    if (error instanceof HttpFailure) return WRONG_PROTOCOL.includes(error.status);
    return error instanceof ProtocolError ||
      (error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed);
  }

  async #connect(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const target = this.#target;
    const transport = this.#transport = target.type === "stdio" ? new ProgramTransport(target) : this.#overHttp(target);
    const { promise: givenUp, reject } = Promise.withResolvers<never>();
    const giveUp = (): void => reject(this.#timedOut());
    const deadline = setTimeout(giveUp, this.#timeoutMs);
    signal.addEventListener("abort", giveUp);
    try {
      const connected = this.#client.connect(transport, { timeout: this.#timeoutMs });
      await Promise.race([connected.then(() => this.listTools()), givenUp]);
      this.#established = true;
    } finally {
      clearTimeout(deadline);
      signal.removeEventListener("abort", giveUp);
    }
  }

  #overHttp({ url, headers }: HttpTarget): Transport {
    const overSse = this.#protocol === "sse";
    const request = async (to: string | URL, init: RequestInit = {}): Promise<Response> => {
      const opensStream = init.method !== "POST";
      // Nothing that a server sends unasked is of use here, and that stream's failures are not those of a call.
      if (opensStream && !overSse && !new Headers(init.headers).has("last-event-id")) {
        return new Response(null, { status: 405 });
      }
      try {
        const response = await fetch(to, init);
        if (response.status < 400) return boundedReply(response, (outage) => this.#abandon(outage));
        throw await HttpFailure.read(response, this.#target);
      } catch (error) {
        if (!this.#established) this.#openingFailure = error;
        throw error;
      }
    };
    const Transport = overSse ? SSEClientTransport : StreamableHTTPClientTransport;
    return new Transport(new URL(url), { requestInit: { headers }, fetch: request });
  }

  #abandon(outage: Outage): void {
    this.#abandoned = outage;
    this.close();
  }

  #timedOut(): Outage {
    return new Outage(`it did not answer within ${this.#timeoutMs / 1000} s`);
  }

  #explain(error: unknown): Outage | KbError {
    const { label } = this.#target;
    const transport = this.#transport;
    if (error instanceof Outage || error instanceof KbError) return error;
    if (this.#abandoned) return this.#abandoned;
    if (error instanceof HttpFailure) {
      return error.explain(label, this.#established && (this.#protocol === "sse" || Boolean(transport?.sessionId)));
    }
    if (error instanceof ProtocolError) {
      const code = error.code === ProtocolErrorCode.InvalidParams ? "INVALID_ARGUMENT" : "UPSTREAM_ERROR";
      return new KbError(code, `${label} answered with error ${error.code}: ${redact(error.message, this.#target)}`);
    }
    const code = error instanceof SdkError ? error.code : undefined;
    if (code === SdkErrorCode.RequestTimeout) return this.#timedOut();
    if (code === SdkErrorCode.ConnectionClosed || (this.closed && this.#established)) {
      return transport instanceof ProgramTransport
        ? transport.exited("lost")
        : new Outage("the connection was lost", "lost");
    }
    if (code === SdkErrorCode.UnsupportedResultType || code === SdkErrorCode.CapabilityNotSupported) {
      return new KbError("NOT_SUPPORTED", `${label} needs something of its client that a gateway cannot give.`);
    }
    return error instanceof TypeError
      ? networkFailure(error)
      : new Outage("its reply is not MCP; check the URL, and any redirect");
  }
}
