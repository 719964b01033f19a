/** The one way to call a tool, for every transport: checks the arguments and limits, picks the KB, and logs. */

import type { ContentBlock, Tool } from "@modelcontextprotocol/client";
import { type Caller, isGranted } from "../access/caller.ts";
import { asKbError, type ErrorCode, KbError, quote } from "../base/errors.ts";
import { log } from "../base/log.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { CallControl, KbReply, Tier } from "../catalog/knowledge_base.ts";
import type { OtherServer } from "../remote/other_server.ts";
import type { Rewriter } from "../remote/rewriter.ts";
import { clipToTokens, estimateTokens } from "../text/budget.ts";
import { formatBytes } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { textOf } from "../tools/content.ts";
import { ALL_KBS, parseArguments } from "../tools/parameters.ts";
import { CONSOLE_TOOLS, findTool, KB_TOOLS } from "../tools/table.ts";
import type { KbTool, ToolDescription } from "../tools/tool.ts";
import { askAcross } from "./across_kbs.ts";
import { Admission } from "./admission.ts";
import { kbList, listKbs, renderKbList } from "./list_kbs.ts";
import { Unanswered } from "./unanswered.ts";
import { unknownArgumentsNote } from "./unknown_arguments.ts";

export const ALL_TOOLS: readonly ToolDescription[] = [...KB_TOOLS, listKbs];
export const REST_TOOLS: readonly ToolDescription[] = [...ALL_TOOLS, ...CONSOLE_TOOLS];

export interface ToolRequest extends CallControl {
  name: string;
  given: Record<string, unknown>;
  caller: Caller;
  wantData: boolean;
  overRest: boolean;
}

export interface ToolResult {
  text: string;
  data: unknown;
  source: Tier;
  /** The key of the KB that answered. */
  kb: string | undefined;
  /** From another MCP server, whose reply may hold more than text, or be its tool's own failure. */
  forwarded?: { content: ContentBlock[]; isError: boolean };
}

/** A finished call, for whoever counts them. */
export interface CallRecord {
  tool: string;
  kb: string | undefined;
  outcome: "OK" | ErrorCode;
  elapsedMs: number;
}

export function restName(parameter: string): string {
  return parameter === "query_text" ? "text" : parameter;
}

/** Tools cut at whole items; this holds the bound when it is too small even for their closing note. */
function boundedText({ text, note }: KbReply, maxTokens: number): string {
  if (!note) return clipToTokens(text, maxTokens);
  const closing = `\n[${printable(note)}]`;
  return clipToTokens((clipToTokens(text, maxTokens - estimateTokens(closing)) + closing).trimStart(), maxTokens);
}

async function forward(server: OtherServer, request: ToolRequest): Promise<ToolResult> {
  const { content: given, structuredContent = null, isError = false, source, note } = await server.call(
    request.name,
    request.given,
    request,
  );
  const texts = [
    given.length === 0 && structuredContent !== null && JSON.stringify(structuredContent),
    note && `[${printable(note)}]`,
  ];
  const content = [...given, ...texts.flatMap((text) => text ? [{ type: "text" as const, text }] : [])];
  return { text: textOf({ content }), data: structuredContent, source, kb: undefined, forwarded: { content, isError } };
}

export class ToolService {
  readonly catalog: Catalog;
  readonly unanswered = new Unanswered();
  readonly admission = new Admission();
  readonly #otherServers: OtherServer[];
  readonly #rewriter: Rewriter | undefined;
  readonly #onCall: (record: CallRecord) => void;

  constructor(
    catalog: Catalog,
    otherServers: OtherServer[] = [],
    onCall: (record: CallRecord) => void = () => {},
    rewriter?: Rewriter,
  ) {
    this.#rewriter = rewriter;
    this.catalog = catalog;
    this.#otherServers = otherServers;
    this.#onCall = onCall;
  }

  /** The tools of other MCP servers that the caller may use. */
  async forwardedTools(caller: Caller): Promise<Tool[]> {
    return (await Promise.all(this.#serversFor(caller).map((server) => server.tools()))).flat();
  }

  forwardsTools(caller: Caller): boolean {
    return this.#serversFor(caller).length > 0;
  }

  /** Calls `notify` at each change of the forwarded tools, until the returned function is called. No caller means any. */
  watchTools(caller: Caller | undefined, notify: () => void): () => void {
    const servers = caller ? this.#serversFor(caller) : this.#otherServers;
    for (const { watchers } of servers) watchers.add(notify);
    return () => servers.forEach(({ watchers }) => watchers.delete(notify));
  }

  /** Throws a KbError. */
  async call(request: ToolRequest): Promise<ToolResult & { elapsedMs: number }> {
    const started = performance.now();
    const found = findTool(request.name);
    const tool = found && (request.overRest || KB_TOOLS.includes(found)) ? found : undefined;
    const servers = tool ? [] : this.#serversFor(request.caller);
    const server = servers.find(({ toolNames }) => toolNames.includes(request.name));
    if (!tool && !server && request.name !== listKbs.name) {
      const names = [...ALL_TOOLS.map(({ name }) => name), ...servers.flatMap(({ toolNames }) => toolNames)].join(", ");
      throw new KbError("NOT_FOUND", `Unknown tool ${quote(request.name)}. The tools are: ${names}.`);
    }
    const record: CallRecord = { tool: request.name, kb: undefined, outcome: "OK", elapsedMs: 0 };
    const spelling = request.overRest ? restName : undefined;
    // Unknown arguments are named after the answer, or after the complaint that they cause.
    const note = server ? "" : unknownArgumentsNote((tool ?? listKbs).parameters, request.given, spelling);
    const closing = note && `\n[${note}]`;
    let output = "";
    let release: (() => void) | undefined;
    try {
      release = this.admission.admit(request.caller.name);
      const result = tool
        ? await this.#askKb(tool, request, record, estimateTokens(closing))
        : server
        ? await forward(server, request)
        : this.#listKbs(request.caller);
      const { data, source, kb, forwarded } = result;
      output = result.text + closing;
      return { text: output, data, source, kb, forwarded, elapsedMs: performance.now() - started };
    } catch (thrown) {
      const cause = asKbError(thrown);
      const error = note && cause.status < 500 ? new KbError(cause.code, `${cause.message} ${note}`) : cause;
      record.outcome = error.code;
      output = error.message;
      throw error;
    } finally {
      release?.();
      record.elapsedMs = performance.now() - started;
      this.#finish(record, request, output);
    }
  }

  #serversFor(caller: Caller): OtherServer[] {
    return this.#otherServers.filter(({ name }) => isGranted(caller.servers, name));
  }

  #listKbs(caller: Caller): ToolResult {
    const data = kbList(this.catalog, caller);
    return { text: renderKbList(data), data, source: "live", kb: undefined };
  }

  async #askKb(tool: KbTool, request: ToolRequest, record: CallRecord, noteTokens: number): Promise<ToolResult> {
    const { given, caller, overRest, wantData } = request;
    const args = parseArguments(tool.parameters, given, overRest ? restName : undefined);
    if (overRest && tool.wholeOverRest && !given.max_tokens) args.max_tokens = Infinity;
    args.max_tokens = Math.max(1, args.max_tokens as number - noteTokens);
    const across = args.kb === ALL_KBS;
    if (across && !tool.merge) {
      const able = KB_TOOLS.flatMap(({ name, merge }) => merge ? name : []).join(", ");
      throw new KbError("INVALID_ARGUMENT", `${tool.name} asks one KB at a time. These take kb="*": ${able}.`);
    }
    const kb = across ? undefined : this.catalog.find(args.kb as string, caller);
    const key = args.kb = record.kb = kb?.entry.key ?? ALL_KBS;
    if (this.#rewriter && "keywords" in tool.parameters && !String(args.keywords).trim()) {
      args.keywords = await this.#rewriter.keywordsFor(args.query_text as string, kb?.entry.description ?? "");
    }
    if (request.signal.aborted) throw new KbError("CANCELLED", "The call was cancelled.");
    const reply = kb
      ? await kb.call({ tool: tool.name, args, wantData }, request)
      : await askAcross(this.catalog.visibleTo(caller), tool, args, request);
    // A question kept to one domain or folder may find nothing in a KB that has the answer.
    if (tool.foundNothing && !args.domain && !args.path) {
      if (reply.foundNothing) this.unanswered.record(key, tool.name, args.query_text as string);
      else this.unanswered.forget(key, tool.name, args.query_text as string);
    }
    return { text: boundedText(reply, args.max_tokens as number), data: reply.data, source: reply.source, kb: key };
  }

  #finish(record: CallRecord, { caller, traceId }: ToolRequest, output: string): void {
    const { tool, kb, outcome, elapsedMs } = record;
    const fields = { kb, error: outcome === "OK" ? undefined : outcome, user: caller.name, trace_id: traceId };
    log.info(`${tool} | time=${elapsedMs.toFixed(1)}ms output=${formatBytes(Buffer.byteLength(output))}`, fields);
    if (outcome === "INTERNAL") log.error(output, fields);
    this.#onCall(record);
  }
}
