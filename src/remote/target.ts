/** Where another server is. Only a target's `label` may be shown, since the rest can hold credentials. */

import { unescape } from "node:querystring";
import { nameStrength } from "../files/masking/names.ts";
import { looksRandom, MASK } from "../files/masking/values.ts";

export const TOKEN_PREFIX = "EWANKB_UPSTREAM_";
const SHORTEST_SECRET = 6;
/** A URL may have a host such as `a..b` or `*`, which a permission refuses or reads as a pattern. */
const HOST_NAME = /^([\w-]+(\.[\w-]+)*\.?|\[.+\])$/;

interface Labelled {
  label: string;
  /** Redacted from whatever the server sends back. */
  secrets: string[];
}

export interface HttpTarget extends Labelled {
  /** "either" tries both transports. */
  type: "http" | "sse" | "either";
  url: string;
  headers: Record<string, string>;
}

export interface ProgramTarget extends Labelled {
  type: "stdio";
  command: string;
  args: string[];
  env: Record<string, string>;
}

export type Target = HttpTarget | ProgramTarget;

/** The values of the variables whose names begin with TOKEN_PREFIX. */
export type UpstreamTokens = Record<string, string | undefined>;

/** As a network permission names it. Undefined unless the URL is one of HTTP. */
export function hostOf(url: string): string | undefined {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol) || !HOST_NAME.test(parsed.hostname)) return undefined;
  return `${parsed.hostname}:${parsed.port || (parsed.protocol === "https:" ? 443 : 80)}`;
}

/** Throws an Error that says what is wrong without repeating the URL or the token. */
export function httpTarget(type: HttpTarget["type"], address: string, token: string | undefined): HttpTarget {
  if (!hostOf(address)) throw new Error('"url" must be an address such as http://host:22902/mcp');
  if (token && !/^[ -~]+$/.test(token)) throw new Error("its token holds characters that an HTTP header cannot carry");
  const url = new URL(address);
  const [user, password] = [unescape(url.username), unescape(url.password)];
  const basic = user || password ? Buffer.from(`${user}:${password}`).toString("base64") : "";
  const headers: Record<string, string> = basic ? { authorization: `Basic ${basic}` } : {};
  if (token) Object.assign(headers, basic ? { "x-mcp-api-key": token } : { authorization: `Bearer ${token}` });
  const secrets = [token ?? "", password || user, basic, ...secretValues(url.searchParams)];
  url.username = url.password = "";
  return { type, url: url.href, headers, label: url.origin, secrets };
}

export function tokenIn(variable: string | undefined, tokens: UpstreamTokens): string | undefined {
  if (!variable) return undefined;
  // Otherwise whoever can edit the registry could have any of the server's variables sent to a host of their own.
  if (!variable.startsWith(TOKEN_PREFIX)) {
    throw new Error(`"token_env" must name a variable that begins ${TOKEN_PREFIX}`);
  }
  const token = tokens[variable]?.trim();
  if (!token) throw new Error(`${variable} was not set when this server started. Set it, and restart the server`);
  return token;
}

export function secretValues(settings: Iterable<[string, string]>): string[] {
  const isSecret = (name: string, value: string): boolean =>
    /certain|likely/.test(nameStrength(name)) || /key$/i.test(name) || looksRandom(value);
  return [...settings].flatMap(([name, value]) => isSecret(name, value) ? [value] : []);
}

/** A copy of JSON data without the target's secrets. */
export function redact<Value>(value: Value, { secrets }: Target): Value {
  const forms = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())]);
  if (forms.length === 0) return value;
  const mask = (text: string): string => forms.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  return JSON.parse(JSON.stringify(value), (_key, field) => typeof field === "string" ? mask(field) : field);
}
