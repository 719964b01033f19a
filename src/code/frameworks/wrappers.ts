/** A project often wraps a library's call in a function of its own, whose callers supply the path, topic or model. */

import type { Expression } from "../resolving/expression.ts";
import { Flow } from "../resolving/flow.ts";

export interface Instance<Result> {
  result: Result;
  /** The library's call, with the parameters around it bound. */
  call: Expression;
  /** The outermost call, which supplied what was missing. */
  site: Expression;
}

const MAX_WRAPPERS = 3;
const MAX_INSTANCES = 2_000;

/** What `read` makes of a call: as it stands, or where it gives undefined, as each caller of its function runs it. */
export function instancesOf<Result>(
  start: Expression,
  read: (call: Expression, site: Expression) => Result | undefined,
): Instance<Result>[] {
  const found: Instance<Result>[] = [];
  const chains = [[start]];
  for (const chain of chains) {
    const site = chain.at(-1)!;
    const call = chain.reduceRight((outer, inner) => inner.calledFrom(outer));
    const result = read(call, site);
    if (result !== undefined) found.push({ result, call, site });
    else if (chain.length <= MAX_WRAPPERS && site.scope.symbol.parameters) {
      const callers = start.resolver.shared(Flow).callersOf(site.scope).slice(0, MAX_INSTANCES - chains.length);
      for (const caller of callers) if (caller.scope !== site.scope) chains.push([...chain, caller]);
    }
  }
  return found;
}
