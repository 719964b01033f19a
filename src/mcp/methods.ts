/** The MCP methods, free of any SDK or transport, so that every revision answers alike. */

import type { Caller } from "../access/caller.ts";
import { asKbError, quote } from "../base/errors.ts";
import { PRODUCT, VERSION } from "../base/product.ts";
import { parseVia, VIA_KEY } from "../remote/via.ts";
import { describeKb, renderKb } from "../service/list_kbs.ts";
import { ALL_TOOLS, type ToolService } from "../service/tool_service.ts";
import { overview } from "../tools/overview.ts";
import { inputSchema } from "../tools/parameters.ts";
import { instructions, PROMPTS } from "./guidance.ts";
import { INVALID_PARAMS, protocolError, RESOURCE_NOT_FOUND } from "./json_rpc.ts";

export const SERVER_INFO = { name: PRODUCT, version: VERSION };

const RESOURCE_PREFIX = "ewankb://kb/";

/** What a transport knows of the client. */
export interface McpClient {
  service: ToolService;
  /** Asked at each request, since a token's rights can change while a stream is open. */
  caller(): Caller;
  traceId(): string;
  structured: boolean;
}

export interface Params {
  name?: string;
  uri?: string;
  arguments?: Record<string, unknown>;
  _meta?: { progressToken?: string | number; [VIA_KEY]?: unknown };
}

export interface ProgressNotification {
  method: "notifications/progress";
  params: { progressToken: string | number; progress: number; total: number; message: string };
}

export interface RequestControl {
  signal: AbortSignal;
  notify(notification: ProgressNotification): Promise<void>;
}

type Result = Record<string, unknown>;
type Method = (client: McpClient, params: Params, control: RequestControl) => Result | Promise<Result>;

const OUTPUT_SCHEMA = {
  type: "object",
  properties: {
    result: { type: "string" },
    data: { description: "The items behind the text, as in the REST reply." },
    source: { type: "string", enum: ["live", "cache", "fallback"] },
    trace_id: { type: "string" },
  },
  required: ["result"],
  // Makes FastMCP's `.data` the text itself, as it was with the Python server.
  "x-fastmcp-wrap-result": true,
};

const TEXT_TOOLS = ALL_TOOLS.map(({ name, title, description, parameters }) => ({
  name,
  title,
  description,
  inputSchema: inputSchema(parameters),
  annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
}));

const listTools: Method = async ({ service, caller, structured }) => {
  const tools = [...TEXT_TOOLS, ...await service.forwardedTools(caller())];
  return { tools: structured ? tools.map((tool) => ({ ...tool, outputSchema: OUTPUT_SCHEMA })) : tools };
};

function progressReporter(params: Params, control: RequestControl): (share: number, message: string) => void {
  const progressToken = params._meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  return (share, message) => {
    // The protocol wants each value above the last, even while a load stands still.
    progress = Math.max(Math.round(share * 100), Math.round(progress * 100 + 1) / 100);
    const params = { progressToken, progress, total: Math.max(100, progress), message };
    control.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

/** Never rejects: a failure is a result. */
export const callTool: Method = async (client, params, control) => {
  const traceId = client.traceId();
  try {
    const { text, data, source, forwarded } = await client.service.call({
      name: params.name ?? "",
      given: params.arguments ?? {},
      caller: client.caller(),
      wantData: client.structured,
      overRest: false,
      signal: control.signal,
      onProgress: progressReporter(params, control),
      traceId,
      via: parseVia(params._meta?.[VIA_KEY]),
    });
    const { content, isError } = forwarded ?? { content: [{ type: "text", text }], isError: false };
    if (isError || !client.structured) return { content, isError };
    return { content, structuredContent: { result: text, data, source, trace_id: traceId }, isError };
  } catch (thrown) {
    const { code, message } = asKbError(thrown);
    return { content: [{ type: "text", text: `${code}: ${message} (trace_id ${traceId})` }], isError: true };
  }
};

const getPrompt: Method = (_client, { name, arguments: given = {} }) => {
  const prompt = PROMPTS.find((candidate) => candidate.name === name);
  if (!prompt) throw protocolError(INVALID_PARAMS, `Unknown prompt ${quote(name)}.`);
  const missing = prompt.arguments.find((argument) => argument.required && !given[argument.name]);
  if (missing) throw protocolError(INVALID_PARAMS, `The prompt ${prompt.name} needs the argument ${missing.name}.`);
  const text = prompt.text(String(given.question), given.kb ? String(given.kb) : undefined);
  return { description: prompt.description, messages: [{ role: "user", content: { type: "text", text } }] };
};

function resourceUri(key: string): string {
  return RESOURCE_PREFIX + encodeURIComponent(key.toWellFormed());
}

const listResources: Method = ({ service, caller }) => ({
  resources: service.catalog.visibleTo(caller()).map(({ entry }) => ({
    uri: resourceUri(entry.key),
    name: entry.key,
    title: entry.displayName || entry.key,
    description: entry.description || `Overview of the knowledge base ${entry.key}`,
    mimeType: "text/markdown",
  })),
});

const readResource: Method = async ({ service, caller, traceId }, { uri }, { signal }) => {
  const kb = service.catalog.visibleTo(caller()).find(({ entry }) => resourceUri(entry.key) === uri);
  if (!kb) throw protocolError(RESOURCE_NOT_FOUND, `Unknown resource ${quote(uri)}.`);
  const listing = describeKb(kb);
  const domains = listing.domains.map((domain) => `- ${domain}`);
  const request = {
    name: overview.name,
    given: { kb: kb.entry.key },
    caller: caller(),
    wantData: false,
    overRest: false,
  };
  // The listing above says why a KB that is loading, has failed or is an older server's has no overview.
  const summary = listing.state !== "ready"
    ? undefined
    : await service.call({ ...request, signal, onProgress() {}, traceId: traceId(), via: [] }).catch(() => undefined);
  const text = [
    `# ${listing.display_name || listing.name}`,
    renderKb({ ...listing, domains: [] }),
    ...summary ? ["## Overview", summary.text] : [],
    ...(domains.length > 0 ? ["## Business domains", domains.join("\n")] : []),
  ].join("\n\n");
  return { contents: [{ uri, mimeType: "text/markdown", text }] };
};

export const METHODS = {
  "tools/list": listTools,
  "tools/call": callTool,
  "prompts/list": () => ({ prompts: PROMPTS.map(({ text: _text, ...listed }) => listed) }),
  "prompts/get": getPrompt,
  "resources/list": listResources,
  "resources/templates/list": () => ({ resourceTemplates: [] }),
  "resources/read": readResource,
} satisfies Record<string, Method>;

export type MethodName = keyof typeof METHODS;

export function capabilitiesFor(
  { service, caller }: McpClient,
): Record<"tools" | "prompts" | "resources", Record<string, boolean>> {
  return { tools: service.forwardsTools(caller()) ? { listChanged: true } : {}, prompts: {}, resources: {} };
}

export function instructionsFor({ service, caller }: McpClient): string {
  return instructions(service.catalog.visibleTo(caller()));
}
