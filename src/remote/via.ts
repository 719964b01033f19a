/** A call carries the remote KBs that it has come through, so that gateways which point at each other notice. */

import { KbError, quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";

/** In a request's `_meta`. */
export const VIA_KEY = "ewankb/via";

export function parseVia(value: unknown): string[] {
  return Array.isArray(value) ? value.slice(0, LIMITS.gatewayHops).filter((hop) => typeof hop === "string") : [];
}

/** The route with one more hop. Each replica is a hop of its own, so the length is bounded as well. */
export function extendVia(via: readonly string[], hop: string, kb: string): string[] {
  if (!via.includes(hop) && via.length < LIMITS.gatewayHops) return [...via, hop];
  const problem = via.includes(hop) ? "leads back to itself" : `lies past ${LIMITS.gatewayHops} gateways`;
  throw new KbError(
    "LOOP_DETECTED",
    `The KB ${quote(kb)} ${problem}. Point its "url" at the server that has the files.`,
  );
}
