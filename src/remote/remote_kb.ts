/** A KB that another ewankb-server serves, backed by the cache and by a local copy if the entry has one. */

import { KbError, messageOf } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { hasPermission } from "../base/permissions.ts";
import type { CallControl, KbReply, KnowledgeBase, Tier } from "../catalog/knowledge_base.ts";
import type { RegistryEntry } from "../catalog/registry.ts";
import { ALL_KBS } from "../tools/parameters.ts";
import { emptyReport, type KbReport, type WorkerCall } from "../worker/protocol.ts";
import type { AnswerCache, CacheScope } from "./answer_cache.ts";
import { Connection } from "./connection.ts";
import { Outage } from "./outage.ts";
import { extendVia } from "./via.ts";
import { ReplyFilter } from "./reply_filter.ts";
import { hostOf, httpTarget, tokenIn, type UpstreamTokens } from "./target.ts";
import { answerByTier, forgetRefused, invalidatesCache, unavailable } from "./tiers.ts";
import { isRefusal } from "./upstream_errors.ts";
import { UpstreamKb } from "./upstream_kb.ts";

/** Kept free in every reply for the line that names the tier, since any reply may be served from the cache later. */
const NOTE_TOKENS = 40;
const RECHECK_MS = 3_000;
const STATUS_CALL = "status";

export interface RemoteEnvironment {
  tokens: UpstreamTokens;
  cache: AnswerCache;
  openLocal(entry: RegistryEntry): KnowledgeBase;
}

interface Upstream {
  kb: UpstreamKb;
  cache: CacheScope;
  /** The last that the server gave, perhaps before this one restarted. */
  report: KbReport | undefined;
  /** Why the last check of its status failed. */
  failure?: unknown;
  checked: boolean;
  checking?: Promise<void>;
}

/** Throws an Error that says what the entry needs. */
function openUpstream(entry: RegistryEntry, { tokens, cache }: RemoteEnvironment): Upstream {
  const { kb, timeoutSeconds = LIMITS.upstreamSeconds } = entry.remote!;
  if (kb === ALL_KBS) throw new Error(`"kb" must name one KB of the other server, not "${ALL_KBS}"`);
  const target = httpTarget("either", entry.remote!.url, tokenIn(entry.remote!.tokenEnv, tokens));
  const host = hostOf(target.url);
  if (!hasPermission({ name: "net", host })) {
    throw new Error(
      `${host} is outside the hosts that the server may reach, which are fixed at start. ` +
        `Restart the server, or start it with --allow-upstream ${host}`,
    );
  }
  const url = new URL(target.url);
  if (url.pathname === "/") url.pathname = "/mcp";
  url.search += `${url.search ? "&" : ""}structured=1`;
  const connection = new Connection({ ...target, url: url.href }, timeoutSeconds * 1000);
  const scope = cache.scope([target.url, target.headers, kb, entry.key, entry.exclude, entry.maskSecrets]);
  const report = scope.get<KbReport>(STATUS_CALL)?.value;
  return { kb: new UpstreamKb(connection, kb, new ReplyFilter(entry)), cache: scope, report, checked: false };
}

export class RemoteKb implements KnowledgeBase {
  entry: RegistryEntry;
  source: Tier | undefined;
  readonly #environment: RemoteEnvironment;
  readonly #hop = crypto.randomUUID();
  /** The error says what is wrong with the entry. */
  #upstream: Upstream | KbError = new KbError("KB_UNAVAILABLE", "This KB is not loaded.");
  #settings = "";
  #copy: KnowledgeBase | undefined;
  #recheck: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(entry: RegistryEntry, environment: RemoteEnvironment) {
    this.entry = entry;
    this.#environment = environment;
  }

  report(): KbReport {
    const upstream = this.#upstream;
    if (upstream instanceof KbError) return emptyReport("failed", [upstream.message]);
    const { report, failure, checked, kb: { connection: { target: { label } } } } = upstream;
    if (isRefusal(failure)) return emptyReport("failed", [failure.message]);
    const copy = this.#copy?.report();
    const canAnswer = (report !== undefined && report.state !== "failed") || copy?.state === "ready";
    return {
      ...report ?? copy ?? emptyReport("failed"),
      // The other server's own load is only a warning: it should not take this server out of a load balancer.
      state: !checked || copy?.state === "loading" ? "loading" : canAnswer ? "ready" : "failed",
      warnings: [
        ...failure ? [`${unavailable(label, failure)}.`] : [],
        ...!failure && report?.state === "loading" ? [`${label} is still loading this KB.`] : [],
        ...report?.warnings.map((warning) => `On ${label}: ${warning}`) ?? [],
        ...copy?.warnings.map((warning) => `In the local copy: ${warning}`) ?? [],
      ],
    };
  }

  async call({ tool, args: given, wantData }: WorkerCall, from: CallControl): Promise<KbReply> {
    const [upstream, copy] = [this.#upstream, this.#copy];
    if (upstream instanceof KbError) throw upstream;
    const control = { ...from, via: extendVia(from.via ?? [], this.#hop, this.entry.key) };
    const maxTokens = given.max_tokens as number;
    const args = { ...given, max_tokens: Math.max(maxTokens - NOTE_TOKENS, Math.ceil(maxTokens / 2)) };
    const call = { tool, args, wantData };
    const reply = await answerByTier({
      label: upstream.kb.connection.target.label,
      live: () => this.#askLive(upstream, call, control),
      cache: { scope: upstream.cache, call: [tool, args] },
      fallback: copy && { what: "the local copy", answer: () => copy.call(call, control) },
    });
    this.source = reply.source;
    return reply;
  }

  async reload(entry: RegistryEntry, thorough: boolean): Promise<void> {
    if (this.#closed) return;
    this.entry = entry;
    this.#followSettings(entry);
    if (entry.dir) this.#copy ??= this.#environment.openLocal(entry);
    else {
      this.#copy?.close();
      this.#copy = undefined;
    }
    await Promise.all([this.#copy?.reload(entry, thorough), this.#reloadStatus(thorough)]);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#copy?.close(), this.#closeUpstream()]);
  }

  /** A call whose outcome disagrees with the last check shows that the status is out of date. */
  async #askLive(upstream: Upstream, call: WorkerCall, control: CallControl): Promise<KbReply> {
    try {
      const reply = await upstream.kb.call(call, control);
      if (upstream.failure) this.#checkSoon(upstream, 0);
      return reply;
    } catch (error) {
      if (!upstream.failure && (error instanceof Outage || invalidatesCache(error))) this.#checkSoon(upstream, 0);
      throw error;
    }
  }

  #followSettings(entry: RegistryEntry): void {
    const settings = JSON.stringify([entry.remote, entry.exclude, entry.maskSecrets]);
    if (settings === this.#settings) return;
    this.#settings = settings;
    this.#closeUpstream();
    this.source = undefined;
    try {
      this.#upstream = openUpstream(entry, this.#environment);
    } catch (error) {
      this.#upstream = new KbError("KB_UNAVAILABLE", `This remote KB cannot be used: ${messageOf(error)}.`);
    }
  }

  async #closeUpstream(): Promise<void> {
    clearTimeout(this.#recheck);
    if (!(this.#upstream instanceof KbError)) await this.#upstream.kb.connection.close();
  }

  async #reloadStatus(thorough: boolean): Promise<void> {
    const upstream = this.#upstream;
    if (upstream instanceof KbError) return;
    if (thorough) await Promise.all([upstream.checking, upstream.kb.connection.probe()]);
    await this.#check(upstream);
  }

  #checkSoon(upstream: Upstream, delayMs: number): void {
    if (this.#closed || upstream !== this.#upstream) return;
    clearTimeout(this.#recheck);
    this.#recheck = setTimeout(() => this.#check(upstream), delayMs);
  }

  #check(upstream: Upstream): Promise<void> {
    return upstream.checking ??= this.#readStatus(upstream).finally(() => upstream.checking = undefined);
  }

  async #readStatus(upstream: Upstream): Promise<void> {
    const control = { signal: new AbortController().signal, onProgress: () => {}, traceId: "", via: [this.#hop] };
    const before = upstream.report?.loadedAt;
    try {
      const report = await upstream.kb.status(control);
      // The age comes in whole seconds, and a time that wavers would be logged as an update.
      if (before && Math.abs(before - (report.loadedAt ?? 0)) < RECHECK_MS) report.loadedAt = before;
      upstream.cache.put(STATUS_CALL, report);
      Object.assign(upstream, { report, failure: undefined });
      this.source = "live";
    } catch (error) {
      upstream.failure = error;
      if (isRefusal(error)) {
        forgetRefused(upstream.cache, STATUS_CALL, error);
        upstream.report = this.source = undefined;
      } else if (this.source === undefined || this.source === "live") {
        this.source = this.#copy ? "fallback" : upstream.report && "cache";
      }
    }
    upstream.checked = true;
    const mayChange = upstream.failure ? !isRefusal(upstream.failure) : upstream.report?.state === "loading";
    if (mayChange) this.#checkSoon(upstream, RECHECK_MS);
  }
}
