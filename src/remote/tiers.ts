/** The order of the tiers: the server itself, its last answer to the same call, then a fallback. */

import { KbError, messageOf } from "../base/errors.ts";
import type { Tier } from "../catalog/knowledge_base.ts";
import { formatAge } from "../text/format.ts";
import type { CacheScope } from "./answer_cache.ts";
import { Outage } from "./outage.ts";
import { isRefusal } from "./upstream_errors.ts";

export interface Tiered {
  source: Tier;
  note?: string;
}

export interface Tiers<Answer extends Tiered> {
  /** Names the server. */
  label: string;
  live(): Promise<Answer>;
  /** Absent when the call may not be answered from the cache. */
  cache?: { scope: CacheScope; call: unknown; keeps?(answer: Answer): boolean };
  fallback?: { what: string; answer(): Answer | Promise<Answer> };
}

/** A clause that says why a server gave no answer. */
export function unavailable(label: string, error: unknown): string {
  return `${label} is unavailable: ${messageOf(error).replace(/\.$/, "")}`;
}

/** After such a refusal, nothing that the server said earlier may be shown. */
export function invalidatesCache(error: unknown): boolean {
  return error instanceof KbError && ["UNAUTHORIZED", "FORBIDDEN", "KB_NOT_FOUND"].includes(error.code);
}

export function forgetRefused(scope: CacheScope, call: unknown, refusal: KbError): void {
  if (invalidatesCache(refusal)) scope.clear();
  else if (refusal.code !== "CANCELLED") scope.remove(call);
}

/** Throws a KbError: the server's refusal, or UPSTREAM_UNAVAILABLE when no tier has an answer. */
export async function answerByTier<Answer extends Tiered>(tiers: Tiers<Answer>): Promise<Answer> {
  const { label, cache, fallback } = tiers;
  let failure: Outage | KbError;
  try {
    const answer = await tiers.live();
    if (cache?.keeps?.(answer) === false) cache.scope.remove(cache.call);
    else if (answer.source === "live") cache?.scope.put(cache.call, answer);
    return answer;
  } catch (error) {
    if (cache && isRefusal(error)) forgetRefused(cache.scope, cache.call, error);
    if (isRefusal(error) || !(error instanceof Outage || error instanceof KbError)) throw error;
    failure = error;
  }
  const isLimited = failure instanceof KbError && failure.code === "RATE_LIMITED";
  const cause = isLimited ? failure.message.replace(/\.$/, "") : unavailable(label, failure);
  const cached = cache?.scope.get<Answer>(cache.call);
  if (cached) {
    return { ...cached.value, source: "cache", note: `source: cache, ${formatAge(cached.ageSeconds)} old. ${cause}` };
  }
  if (!fallback && isLimited) throw failure;
  if (!fallback) throw new KbError("UPSTREAM_UNAVAILABLE", `${cause}. There is no cached answer and no fallback.`);
  try {
    return { ...await fallback.answer(), source: "fallback", note: `source: fallback, ${fallback.what}. ${cause}` };
  } catch (error) {
    const detail = `${cause}. From ${fallback.what}: ${messageOf(error)}`;
    throw new KbError(isRefusal(error) ? error.code : "UPSTREAM_UNAVAILABLE", detail);
  }
}
