/** The live tier of a remote KB: its tools and its status, as the other server gives them now, filtered. */

import type { CallToolResult } from "@modelcontextprotocol/client";
import { isDeepStrictEqual } from "node:util";
import { KbError } from "../base/errors.ts";
import { isRecord } from "../base/json_file.ts";
import { LIMITS } from "../base/limits.ts";
import type { CallControl, KbReply, Tier } from "../catalog/knowledge_base.ts";
import { normalisePath } from "../files/paths.ts";
import { textOf } from "../tools/content.ts";
import { searchSource, type SourceMatch } from "../tools/search_source.ts";
import { findTool, KB_TOOLS } from "../tools/table.ts";
import type { KbTool } from "../tools/tool.ts";
import type { KbReport, WorkerCall } from "../worker/protocol.ts";
import type { Connection } from "./connection.ts";
import { type Ask, locate, readWhole } from "./inquiries.ts";
import { Outage } from "./outage.ts";
import { askPython, SUPPLIED_ARGUMENTS } from "./python_tools.ts";
import { type ReplyFilter, stillMatches } from "./reply_filter.ts";
import type { Session } from "./session.ts";
import { isRefusal, missingKb, ToolFailure, upstreamError } from "./upstream_errors.ts";
import { reportFromListing, reportFromText } from "./upstream_report.ts";

type Args = Record<string, unknown>;

function structuredOf({ structuredContent }: CallToolResult): Args {
  return isRecord(structuredContent) ? structuredContent : {};
}

function parametersOf(session: Session, tool: string): Args {
  return session.tools.get(tool)?.inputSchema.properties ?? {};
}

function isPython(session: Session): boolean {
  return ![...session.tools.keys()].some((tool) => "max_tokens" in parametersOf(session, tool));
}

/** A server that has no `keywords` gets them as part of the question. */
function withKeywordsFor(session: Session, tool: string, args: Args): Args {
  if (!args.keywords || "keywords" in parametersOf(session, tool)) return args;
  return { ...args, query_text: `${args.query_text} ${args.keywords}`, keywords: "" };
}

/** A line that matched only in what is now masked would confirm a guess at the secret. */
async function dropMaskedMatches(data: Args, { query_text, regex }: Args): Promise<void> {
  const matches = data.matches as SourceMatch[];
  const given = query_text as string;
  const query = regex ? (await import("../source/regex.ts")).compileRegex(given, "The regex") : given;
  const kept = data.matches = matches.filter(({ text }) => stillMatches(text, query));
  if (typeof data.total === "number") data.total -= matches.length - kept.length;
}

export class UpstreamKb {
  readonly connection: Connection;
  readonly #from: { label: string; kb: string; filter: ReplyFilter };
  /** Whether the server has said that it masks this KB's files. */
  #isMasked = false;

  /** `kb` is the name on the other server. */
  constructor(connection: Connection, kb: string, filter: ReplyFilter) {
    this.connection = connection;
    this.#from = { label: connection.target.label, kb, filter };
  }

  /** Throws an Outage or a KbError. */
  call({ tool: name, args: given }: WorkerCall, control: CallControl): Promise<KbReply> {
    const tool = findTool(name)!;
    const { filter } = this.#from;
    if (typeof given.path === "string") filter.refuseIfHidden(normalisePath(given.path));
    return this.connection.use(async (session) => {
      const args = withKeywordsFor(session, name, given);
      this.#requireSupport(session, tool, args);
      if (!isPython(session)) return this.#askOurs(session, tool, args, control);
      const ask = async (name: string, args: Args): Promise<string> => {
        const result = await this.#ask(session, name, args, control);
        if (structuredOf(result).trace_id) throw new Outage("it was replaced by another kind of server", "unsent");
        return textOf(result);
      };
      return { ...await askPython({ ask, filter }, name, args), data: null, source: "live" };
    });
  }

  /** Throws an Outage or a KbError. */
  status(control: CallControl): Promise<KbReport> {
    const { label, kb } = this.#from;
    return this.connection.inspect(async (session) => {
      await session.listTools();
      if (!session.tools.has("list_kbs")) throw new KbError("NOT_SUPPORTED", `${label} is not an ewankb-server.`);
      const result = await this.#ask(session, "list_kbs", {}, control);
      const listed = (structuredOf(result).data as { kbs?: Args[] } | undefined)?.kbs;
      const listing = listed?.find(({ name }) => name === kb);
      const report = listed ? listing && reportFromListing(listing) : reportFromText(textOf(result), kb);
      if (!report) throw missingKb(label, kb);
      this.#isMasked = listing?.secrets_masked === true;
      const { filter } = this.#from;
      report.warnings = report.warnings.map((text) => filter.text(text)).filter(Boolean);
      report.domains = report.domains.filter((domain) => !filter.hides(`domains/${domain}`));
      report.repos = report.repos?.filter(({ name }) => !filter.hides(`repos/${name}`));
      if (!listing?.remote) return report;
      // A listing is answered from memory, so only a real call shows whether another gateway leads back here.
      await this.#ask(session, "list_source", { max_results: 1 }, control).catch((error) => {
        if (error instanceof KbError && error.code === "LOOP_DETECTED") throw error;
      });
      return report;
    });
  }

  #requireSupport(session: Session, { name, parameters }: KbTool, args: Args): void {
    const server = `${this.#from.label}${isPython(session) ? ", a Python ewankb-server," : ""}`;
    if (!session.tools.has(name)) {
      const offered = KB_TOOLS.map((tool) => tool.name).filter((tool) => session.tools.has(tool));
      throw new KbError("NOT_SUPPORTED", `${server} has no ${name} tool. For this KB use: ${offered.join(", ")}.`);
    }
    const known = [...Object.keys(parametersOf(session, name)), ...isPython(session) ? SUPPLIED_ARGUMENTS : []];
    const lacking = Object.keys(args).filter((key) =>
      !known.includes(key) && args[key] !== parameters[key]!.schema.default
    );
    if (lacking.length === 0) return;
    throw new KbError("NOT_SUPPORTED", `${server} has no ${lacking.join(" or ")} for ${name}. Ask without it.`);
  }

  async #ask(session: Session, tool: string, args: Args, control: CallControl): Promise<CallToolResult> {
    const known = parametersOf(session, tool);
    const max_tokens = args.max_tokens === Infinity ? LIMITS.replyTokens : args.max_tokens;
    const given = Object.entries({ ...args, max_tokens, kb: this.#from.kb }).filter(([name]) => name in known);
    const result = await session.call(tool, Object.fromEntries(given), control);
    if (result.isError) throw upstreamError(textOf(result), this.#from);
    return result;
  }

  /** The text is made again from the filtered data, so that it names the KB as callers of this server know it. */
  async #askOurs(session: Session, tool: KbTool, args: Args, control: CallControl): Promise<KbReply> {
    const { label, filter } = this.#from;
    const ask: Ask = async (name, args) => structuredOf(await this.#ask(session, name, args, control)).data;
    const inquiries = {
      locate: (name: string) => locate(ask, name),
      read: this.#isMasked ? undefined : (path: string) => readWhole(ask, path),
    };
    const result = await this.#ask(session, tool.name, args, control).catch(async (error) => {
      if (!isRefusal(error) || !(error instanceof ToolFailure)) throw error;
      throw new KbError(error.code, await filter.message(error.message, args, inquiries.locate));
    });
    const { data: given, source: stated } = structuredOf(result);
    const source: Tier = stated === "cache" || stated === "fallback" ? stated : "live";
    const text = textOf(result);
    const note = source === "live"
      ? undefined
      : /\[(source: .*)\]$/.exec(text)?.[1] ?? `source: ${source}, on ${label}`;
    const data = isRecord(given) ? await filter.data(given, args, inquiries) : undefined;
    try {
      if (tool.name === searchSource.name) await dropMaskedMatches(data!, args);
      return { text: tool.render(data, args), data, foundNothing: tool.foundNothing?.(data) ?? false, source, note };
    } catch {
      // Another release's data may have another shape. Its own text will do, if there is nothing in it to hide.
      if (!data || !isDeepStrictEqual(data, given)) {
        throw new KbError("NOT_SUPPORTED", `This ${tool.name} reply cannot be filtered. Run this release on ${label}.`);
      }
      return { text: text.replace(`\n[${note}]`, ""), data: null, foundNothing: false, source, note };
    }
  }
}
