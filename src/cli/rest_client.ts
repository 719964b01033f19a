/** Calls the REST routes of a server: the one that runs here, or one at a URL. */

import { request } from "node:http";
import { text as readText } from "node:stream/consumers";
import { messageOf } from "../base/errors.ts";
import { parseObject } from "../base/json_file.ts";
import { environment } from "./settings.ts";
import { UsageError } from "./usage_error.ts";

export interface Endpoint {
  /** What comes before a route, without a closing slash. */
  url: string;
  token: string | undefined;
  /** On this machine: never through $HTTP_PROXY, and under a Host that is always trusted. */
  direct: boolean;
}

/** A failure that the server itself reported. */
export class ServerRefusal extends Error {
  constructor(readonly reply: Record<string, unknown>) {
    super(String(reply.error));
  }
}

export function parseServerUrl(typed: string): URL {
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new UsageError("Give a URL such as http://kb-host:22902/mcp, and any token with --token.");
}

export function authorization(token: string | undefined): Record<string, string> {
  if (token && /[^ -~]/.test(token)) throw new UsageError("The token has characters that a header cannot carry.");
  return token ? { authorization: `Bearer ${token}` } : {};
}

export function connectFix(reason: string): string {
  const proxy = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"].find(environment);
  const viaProxy = proxy ? ` $${proxy} is set: add the host to $NO_PROXY if it is on your own network.` : "";
  if (/dns|lookup/i.test(reason)) return `Check the host's name, or use its IP address.${viaProxy}`;
  if (/certificate/i.test(reason)) return "Trust your company's authority: set DENO_TLS_CA_STORE=system or DENO_CERT.";
  if (/corrupt message|tls|InvalidContentType/i.test(reason)) return "This port may not speak TLS. Try http://.";
  return `Check that the server runs, on this port, with --host 0.0.0.0, and that no firewall blocks it.${viaProxy}`;
}

interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal | undefined;
}

interface RawReply {
  status: number;
  text: string;
}

function sendDirectly(url: string, { body, headers, ...options }: Outgoing): Promise<RawReply> {
  const ownHeaders = { ...headers, "host": "localhost", "content-length": Buffer.byteLength(body ?? "") };
  return new Promise((resolve, reject) => {
    request(url, { ...options, headers: ownHeaders, agent: false }, (response) => {
      readText(response).then((text) => resolve({ status: response.statusCode!, text }), reject);
    }).on("error", reject).end(body);
  });
}

/** A redirect would turn the POST into a GET without its parameters. */
async function sendByFetch(url: string, outgoing: Outgoing): Promise<RawReply> {
  const response = await fetch(url, { ...outgoing, redirect: "manual" });
  return { status: response.status, text: await response.text() };
}

/** A POST of `body`, or without one a GET. */
export async function askServer<Reply>(
  { url: base, token, direct }: Endpoint,
  route: string,
  { body, signal }: { body?: object; signal?: AbortSignal } = {},
): Promise<Reply> {
  const url = base + route;
  const headers = { ...authorization(token), ...body && { "content-type": "application/json" } };
  const outgoing = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal };
  const { status, text } = await (direct ? sendDirectly : sendByFetch)(url, outgoing).catch((error) => {
    const reason = messageOf(error.cause ?? error);
    throw new Error(`The server does not answer at ${url}: ${reason}${direct ? "" : `\n${connectFix(reason)}`}`);
  });
  const reply = parseObject(text);
  if (status === 200 && reply) return reply as Reply;
  if (status === 405) throw new Error(`${url} takes no POST. The server may be older than this program.`);
  if (typeof reply?.error === "string") throw new ServerRefusal(reply);
  throw new Error(`${url} answered HTTP ${status}, not as this program does. Check the URL, and any proxy.`);
}
