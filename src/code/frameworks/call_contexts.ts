/** Follows a call in a wrapper, such as `get(url)` or `setting(key)`, out to the callers that supply its arguments. */

import type { Expression } from "../resolving/expression.ts";

export interface CallContext<Result> {
  result: Result;
  /** The wrapped call, with the parameters around it bound. */
  call: Expression;
  /** The outermost call, which supplies what the wrapper lacks. */
  site: Expression;
}

const MAX_WRAPPERS = 3;
const MAX_CONTEXTS = 2_000;

/** What `read` makes of a call: as it stands, or else as each caller of its function runs it. */
export function inCallContexts<Result>(
  call: Expression,
  read: (call: Expression, site: Expression) => Result | undefined,
): CallContext<Result>[] {
  const found: CallContext<Result>[] = [];
  const chains = [[call]];
  for (const chain of chains) {
    const site = chain.at(-1)!;
    const bound = chain.reduceRight((caller, inner) => inner.calledFrom(caller));
    const result = read(bound, site);
    if (result !== undefined) found.push({ result, call: bound, site });
    else if (chain.length <= MAX_WRAPPERS && site.scope.symbol.parameters) {
      const callers = call.resolver.uses.callsOf(site.scope).slice(0, Math.max(0, MAX_CONTEXTS - chains.length));
      for (const caller of callers) {
        if (!chain.some(({ scope }) => scope === caller.scope)) chains.push([...chain, caller]);
      }
    }
  }
  return found;
}
