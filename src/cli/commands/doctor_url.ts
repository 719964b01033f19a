/** Walks through what a client does with an MCP server, this one or any other, and stops at the step that fails. */

import * as stateless from "@modelcontextprotocol/client";
// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/sse"
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
// @ts-types="@modelcontextprotocol/sdk/client/streamableHttp"
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Tool } from "@modelcontextprotocol/sdk/types";
import { setTimeout as delay } from "node:timers/promises";
import { HOW_TO_ADMIT } from "../../access/access_mode.ts";
import { messageOf, quote } from "../../base/errors.ts";
import { PRODUCT, VERSION } from "../../base/product.ts";
import { STATELESS_REVISION } from "../../remote/session.ts";
import { plural } from "../../text/format.ts";
import { DoctorReport } from "../doctor_report.ts";
import type { Invocation } from "../command.ts";
import { authorization, connectFix, parseServerUrl } from "../rest_client.ts";
import { environment } from "../settings.ts";

const CLIENT_INFO = { name: `${PRODUCT} doctor`, version: VERSION };
const STEP_LIMIT_MS = 15_000;
const DETAIL_CHARS = 300;
const BAD_GATEWAY = [502, 503, 504];

class StepFailure extends Error {
  constructor(readonly step: string, problem: string, readonly fix: string) {
    super(problem);
  }
}

interface Target {
  url: URL;
  headers: Record<string, string>;
}

function brief(text: string): string {
  return text.replace(/\s+/g, " ").trim().slice(0, DETAIL_CHARS).toWellFormed();
}

function reasonOf(error: unknown): string {
  return brief(messageOf(error instanceof Error && error.cause ? error.cause : error));
}

async function step<Result>(name: string, work: Promise<Result>, fix: (reason: string) => string): Promise<Result> {
  const late = delay(STEP_LIMIT_MS, undefined, { ref: false }).then(() => {
    throw new Error(`No answer within ${STEP_LIMIT_MS / 1000} s.`);
  });
  try {
    return await Promise.race([work, late]);
  } catch (error) {
    throw new StepFailure(name, reasonOf(error), fix(reasonOf(error)));
  }
}

/** A ping changes nothing on any server, and meets the same guards as every other message. */
function ping({ url, headers }: Target): Promise<Response> {
  const sent = fetch(url, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
    redirect: "manual",
  });
  return step("connect", sent, connectFix);
}

/** The URL may be anyone's server, so $EWANKB_TOKEN goes only to one that asks for it in this program's words. */
async function targetOf(url: URL, givenToken: string): Promise<Target> {
  const ownToken = environment("EWANKB_TOKEN");
  if (givenToken || !ownToken) return { url, headers: authorization(givenToken) };
  const response = await ping({ url, headers: {} });
  const refusal = response.status === 401 ? await step("connect", response.text(), connectFix) : "";
  if (!response.bodyUsed) await response.body?.cancel();
  return { url, headers: authorization(refusal.includes('"code":"UNAUTHORIZED","trace_id"') ? ownToken : undefined) };
}

async function checkConnectAndAuth(target: Target, report: DoctorReport): Promise<void> {
  const { url, headers } = target;
  const response = await ping(target);
  const { status } = response;
  const moved = status >= 300 && status < 400 && response.headers.get("location");
  if (moved) {
    const fix = `Many clients do not follow redirects. Use ${
      URL.parse(moved, url) ?? moved
    }, unless it is a login page.`;
    throw new StepFailure("connect", `HTTP ${status}, a redirect.`, fix);
  }
  if (BAD_GATEWAY.includes(status)) {
    throw new StepFailure("connect", `HTTP ${status}.`, `A proxy cannot reach the server. ${connectFix("")}`);
  }
  report.ok("connect", `${url.origin} answers`);

  if (status !== 401 && status !== 403) {
    await response.body?.cancel();
    return report.ok("authenticate", headers.authorization ? "not refused, with the token" : "no token is asked for");
  }
  const body = brief(await step("authenticate", response.text(), connectFix));
  const fix = body.includes("has no token")
    ? `On the server: ${HOW_TO_ADMIT}`
    : status === 403
    ? "The server or a proxy refuses this caller or host name. For a domain name, see the server's --allowed-hosts."
    : headers.authorization
    ? `The token is wrong or revoked, or a proxy drops the header. Get a new one with \`${PRODUCT} token add\`.`
    : "Give a token with --token or $EWANKB_TOKEN. Clients send it as Authorization: Bearer TOKEN.";
  throw new StepFailure("authenticate", `HTTP ${status} ${body}`, fix);
}

type Connection = { client: Client; transport: string };

/** The second SDK's client has the same methods as the first, as far as they are used here. */
async function openStatelessClient({ url, headers }: Target): Promise<Connection> {
  const client = new stateless.Client(CLIENT_INFO, { versionNegotiation: { mode: { pin: STATELESS_REVISION } } });
  await client.connect(new stateless.StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  return { client: client as unknown as Client, transport: `Streamable HTTP, revision ${STATELESS_REVISION} only` };
}

async function openClient(target: Target): Promise<Connection> {
  const { url, headers } = target;
  const options = { requestInit: { headers } };
  const client = new Client(CLIENT_INFO);
  try {
    await client.connect(new StreamableHTTPClientTransport(url, options));
    return { client, transport: 'Streamable HTTP ("type": "http")' };
  } catch (streamableError) {
    await client.close();
    const newer = await openStatelessClient(target).catch(() => undefined);
    if (newer) return newer;
    await client.connect(new SSEClientTransport(url, options)).catch((sseError) => {
      throw new Error(`Over SSE: ${reasonOf(sseError)}. Over Streamable HTTP: ${reasonOf(streamableError)}`);
    });
    return { client, transport: 'HTTP+SSE only ("type": "sse")' };
  }
}

async function allTools(client: Client, cursor?: string): Promise<Tool[]> {
  const { tools, nextCursor } = await client.listTools({ cursor });
  return nextCursor ? [...tools, ...await allTools(client, nextCursor)] : tools;
}

/** An unknown server's tools may change things, so only one that says it reads, and needs no input, is called. */
async function callOne(client: Client, tools: Tool[], report: DoctorReport): Promise<void> {
  const fix = (): string => "Look for the cause in the server's log. A proxy in between must not buffer replies.";
  const harmless = tools.find(({ name }) => name === "list_kbs") ??
    tools.find(({ annotations, inputSchema }) => annotations?.readOnlyHint && !inputSchema.required?.length);
  if (!harmless) {
    return report.ok("call", "not tried, since no tool is known to be safe to call");
  }
  const result = await step("call", client.callTool({ name: harmless.name, arguments: {} }), fix);
  const text = brief((result.content as { text?: string }[]).map((part) => part.text ?? "").join(" "));
  if (result.isError) throw new StepFailure("call", `${harmless.name} failed: ${text}`, fix());
  report.ok("call", `${harmless.name} answered ${quote(text)}`);
}

async function walk(target: Target, report: DoctorReport): Promise<void> {
  await checkConnectAndAuth(target, report);
  const { client, transport } = await step("initialize", openClient(target), (reason) => {
    if (reason.startsWith("No answer")) return "A proxy may be buffering the event stream. Turn that off.";
    return `The URL must be the MCP endpoint itself, which usually ends in /mcp or /sse: ${target.url.origin}/mcp`;
  });
  const { name = "a server", version = "of no stated version" } = client.getServerVersion() ?? {};
  report.ok("initialize", `${name} ${version}, over ${transport}`);

  const listFix = "The server offers this caller no usable tools. Check its log, and what the token is granted.";
  const tools = await step("list", allTools(client), () => listFix);
  if (tools.length === 0) throw new StepFailure("list", "0 tools.", listFix);
  report.ok("list", `${plural(tools.length, "tool")}: ${tools.map((tool) => tool.name).join(", ")}`);
  await callOne(client, tools, report);
  await client.close();
}

export async function doctorUrl({ operands, options }: Invocation): Promise<number> {
  const report = new DoctorReport();
  try {
    await walk(await targetOf(parseServerUrl(operands[0]!), options.token.trim()), report);
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    report.fail(error.step, error.message, error.fix);
  }
  return report.finish();
}
