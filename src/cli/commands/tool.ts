/** Runs a tool on a server, and prints its reply. */

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { setTimeout as delay } from "node:timers/promises";
import { isLoopback } from "../../base/address.ts";
import { LIMITS } from "../../base/limits.ts";
import { formatBytes } from "../../text/format.ts";
import type { Invocation } from "../command.ts";
import { findServer, pidFilePath } from "../pid_file.ts";
import { withProgress } from "../progress.ts";
import { askServer, type Endpoint, parseServerUrl, ServerRefusal } from "../rest_client.ts";
import { endpointOf, notRunning, serverUrl } from "../running_server.ts";
import { environment, resolveSettings } from "../settings.ts";
import { terminalText } from "../terminal.ts";
import { UsageError } from "../usage_error.ts";

const RETRY_MS = 500;
/** The server's flags that say where it is, or that change no answer. */
const HARMLESS_FLAG = /^(home|state-dir|config|host|port|log-.*)$/;

/** The parameter that a tool's command takes as its operand. */
export interface MainParameter {
  /** As REST spells it. */
  name: string;
  required: boolean;
  /** Joins several words. Without it, only one may be given. */
  separator: string | undefined;
}

function tooLarge(): Error {
  return new Error(`The input is over ${formatBytes(LIMITS.bodyBytes)}, the most that a request holds. Send a part.`);
}

async function readInput(): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    if ((size += chunk.length) > LIMITS.bodyBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return legacyHookDecode(Buffer.concat(chunks), "utf-8").replace(/\r?\n$/, "");
}

async function argumentsOf(main: MainParameter | undefined, { operands, parameters }: Invocation): Promise<object> {
  const given = Object.fromEntries(
    Object.entries(parameters).map(([flag, value]) => [flag.replaceAll("-", "_"), value]),
  );
  if (!main) return given;
  const operand = main.name.toUpperCase();
  if (main.name in given && operands.length > 0) throw new UsageError(`Give ${operand} once, without its flag.`);
  const typed = operands.length > 0 ? operands.join(main.separator) : undefined;
  if (typed === undefined && (main.name in given || !main.required)) return given;
  const fromInput = typed === "-" || (typed === undefined && !Deno.stdin.isTerminal());
  const value = fromInput ? await readInput() : typed;
  if (!value && main.required) {
    throw new UsageError(`${operand} is missing${fromInput ? ", and the input is empty" : ""}.`);
  }
  return { ...given, [main.name]: value };
}

/** Takes the address that people have at hand: the console's, or that of an MCP client. */
function endpointAt(typed: string, token: string | undefined): Endpoint {
  const { origin, pathname, protocol, hostname } = parseServerUrl(typed);
  const url = origin + pathname.replace(/(\/mcp|\/sse)?\/?$/, "");
  return { url, token, direct: protocol === "http:" && isLoopback(hostname) };
}

function chooseServer({ options, given }: Invocation): Endpoint {
  const stray = Object.keys(given).find((name) => !HARMLESS_FLAG.test(name));
  if (stray) throw new UsageError(`--${stray} is for starting a server. A tool asks one that is running.`);
  const token = options.token.trim() || environment("EWANKB_TOKEN");
  // Flags that name a server here beat the variable.
  const url = options.url.trim() ||
    (Object.keys(given).every((name) => name.startsWith("log-")) && environment("EWANKB_URL"));
  if (url) return endpointAt(url, token);

  const { flags } = resolveSettings(given);
  const pidFile = pidFilePath(flags["state-dir"]);
  const found = findServer(pidFile);
  const here = found.state === "running" ? found.record : undefined;
  const isElsewhere = given.host && !isLoopback(new URL(serverUrl(flags)).hostname) && flags.host !== here?.host;
  if (here && !isElsewhere && (!given.port || flags.port === here.port)) {
    return { ...endpointOf(here), ...options.token.trim() && { token } };
  }
  if (given.port || isElsewhere) return endpointAt(serverUrl(flags), token);
  throw new Error(`${notRunning(pidFile).message} For a server elsewhere, give --url.`);
}

/** The server waits only so long for a KB that is loading. A person would rather wait on than type the line again. */
async function askOnceLoaded(server: Endpoint, route: string, body: object): Promise<{ result: string }> {
  while (true) {
    try {
      return await askServer(server, route, { body });
    } catch (error) {
      if (!(error instanceof ServerRefusal) || error.reply.code !== "KB_LOADING") throw error;
    }
    await delay(RETRY_MS);
  }
}

/** Escaped controls are JSON's own notation, so this is the same data. */
function printJson(value: unknown): void {
  console.log(terminalText(JSON.stringify(value, null, 2)));
}

export async function callTool(route: string, main: MainParameter | undefined, call: Invocation): Promise<number> {
  const body = await argumentsOf(main, call);
  if (Buffer.byteLength(JSON.stringify(body)) > LIMITS.bodyBytes) throw tooLarge();
  const server = chooseServer(call);
  try {
    const reply = await withProgress(server, askOnceLoaded(server, route, body));
    if (call.options.json) printJson(reply);
    else console.log(terminalText(reply.result));
    return 0;
  } catch (error) {
    if (!(error instanceof ServerRefusal)) throw error;
    if (call.options.json) printJson(error.reply);
    if (error.reply.code === "INVALID_ARGUMENT") throw new UsageError(error.message);
    if (error.reply.code === "UNAUTHORIZED") {
      throw new Error("A valid token is needed. Give --token, or set $EWANKB_TOKEN.");
    }
    throw error;
  }
}
