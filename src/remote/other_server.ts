/** Another MCP server, of any kind, some of whose tools this one offers as its own. */

import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { KbError, messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";
import type { CallControl } from "../catalog/knowledge_base.ts";
import type { AnswerCache, CacheScope } from "./answer_cache.ts";
import { Connection } from "./connection.ts";
import { Outage } from "./outage.ts";
import type { OfferedTool, ServerConfig } from "./server_config.ts";
import type { Session } from "./session.ts";
import { answerByTier, type Tiered } from "./tiers.ts";
import { offeredNames } from "./tool_names.ts";

const DEFINITIONS_CALL = "tools";
const RELIST_MS = 60_000;
const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 30_000;
/** A client that connects as we start waits this long for tools that are not known yet. After that it is notified. */
const FIRST_LIST_MS = 1_500;

export type ForwardedResult = Pick<CallToolResult, "content" | "structuredContent" | "isError"> & Tiered;

export class OtherServer {
  readonly name: string;
  /** The names under which its tools are offered. */
  readonly toolNames: string[];
  /** Each is called when the offered tools change. */
  readonly watchers = new Set<() => void>();
  readonly #offered: OfferedTool[];
  readonly #connection: Connection;
  readonly #cache: CacheScope;
  /** Undefined until the server has been reached, in this run or an earlier one. */
  #definitions: Tool[] | undefined;
  #firstListing: Promise<void> | undefined;
  #nextListing: ReturnType<typeof setTimeout> | undefined;
  #retryMs = FIRST_RETRY_MS;
  #closed = false;

  constructor({ name, target, timeoutSeconds, tools }: ServerConfig, cache: AnswerCache) {
    this.name = name;
    this.#offered = tools;
    this.toolNames = offeredNames(name, tools.map((tool) => tool.name));
    this.#connection = new Connection(target, timeoutSeconds * 1000);
    this.#cache = cache.scope(target);
    this.#definitions = this.#cache.get<Tool[]>(DEFINITIONS_CALL)?.value;
  }

  /** The first call starts listing the server's tools, which then goes on in the background. */
  async tools(): Promise<Tool[]> {
    this.#firstListing ??= Promise.race([this.#relist(), delay(FIRST_LIST_MS, undefined, { ref: false })]);
    if (!this.#definitions) await this.#firstListing;
    return this.#offeredTools();
  }

  #offeredTools(): Tool[] {
    return this.#offered.flatMap((tool, index) => {
      const definition = this.#definitionOf(tool);
      if (this.#definitions && !definition) return [];
      return [{
        name: this.toolNames[index]!,
        title: definition?.title,
        description: definition ? definition.description : `${tool.name} of ${this.name}, which has not answered yet.`,
        inputSchema: definition?.inputSchema ?? { type: "object" },
        annotations: { ...definition?.annotations, readOnlyHint: this.#isReadOnly(tool) },
      }];
    });
  }

  /** `fullName` is one of `toolNames`. Throws a KbError; the tool's own failure is a result. */
  call(fullName: string, args: Record<string, unknown>, control: CallControl): Promise<ForwardedResult> {
    const tool = this.#offered[this.toolNames.indexOf(fullName)]!;
    const { label } = this.#connection.target;
    const readOnly = this.#isReadOnly(tool);
    const forward = async (session: Session): Promise<ForwardedResult> => {
      this.#learn(session);
      if (!session.tools.has(tool.name)) throw new KbError("NOT_SUPPORTED", `${label} has no ${tool.name} tool.`);
      const { content, structuredContent, isError } = await session.call(tool.name, args, control).catch((error) => {
        if (readOnly || !(error instanceof Outage) || error.connection === "unsent") throw error;
        throw new Outage(
          `${error.message}, so the call may or may not have taken effect`,
          error.connection,
          error.detail,
        );
      });
      return { content, structuredContent, isError, source: "live" };
    };
    const { fallback: text } = tool;
    return answerByTier<ForwardedResult>({
      label,
      live: () => this.#connection.use(forward, readOnly),
      cache: readOnly ? { scope: this.#cache, call: [tool.name, args], keeps: ({ isError }) => !isError } : undefined,
      fallback: readOnly && text
        ? {
          what: "a fixed reply from the config",
          answer: () => ({ content: [{ type: "text", text }], source: "fallback" }),
        }
        : undefined,
    });
  }

  close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#nextListing);
    return this.#connection.close();
  }

  #definitionOf({ name }: OfferedTool): Tool | undefined {
    return this.#definitions?.find((definition) => definition.name === name);
  }

  /** Until the server can be asked, a tool with a configured fallback counts as read-only. */
  #isReadOnly(tool: OfferedTool): boolean {
    if (tool.readOnly !== undefined) return tool.readOnly;
    return this.#definitions ? this.#definitionOf(tool)?.annotations?.readOnlyHint === true : Boolean(tool.fallback);
  }

  async #relist(): Promise<void> {
    let waitMs = RELIST_MS;
    try {
      await this.#connection.probe();
      await this.#connection.inspect(async (session) => {
        await session.listTools();
        this.#learn(session);
      });
      this.#retryMs = FIRST_RETRY_MS;
    } catch (error) {
      // The connection reports outages itself.
      if (!(error instanceof Outage) && this.#retryMs === FIRST_RETRY_MS) log.warn(messageOf(error));
      waitMs = this.#retryMs;
      this.#retryMs = Math.min(2 * waitMs, LONGEST_RETRY_MS);
    }
    if (!this.#closed) this.#nextListing = setTimeout(() => this.#relist(), waitMs);
  }

  #learn({ tools }: Session): void {
    const definitions = [...tools.values()];
    if (definitions.length === this.#definitions?.length && definitions[0] === this.#definitions[0]) return;
    const had = this.#definitions?.map(({ name }) => name);
    const before = this.#offeredTools();
    this.#definitions = definitions;
    if (!isDeepStrictEqual(before, this.#offeredTools())) this.watchers.forEach((notify) => notify());
    this.#cache.put(DEFINITIONS_CALL, definitions);
    for (const { name } of this.#offered) {
      if (tools.has(name) || had?.includes(name) === false) continue;
      log.warn(`${this.#connection.target.label} has no ${name} tool. It has: ${[...tools.keys()].join(", ")}`);
    }
  }
}
