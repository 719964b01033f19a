/** Follows a call in a wrapper, such as `get(url)` or `setting(key)`, out to the callers that supply its arguments. */

import { UNKNOWN_TEXT } from "../resolving/evaluate.ts";
import type { Expression } from "../resolving/expression.ts";
import { addTo, type Declared } from "../resolving/program.ts";

export interface CallContext<Result> {
  result: Result;
  /** The wrapped call, with the parameters around it bound. */
  call: Expression;
  /** The outermost call, which supplies what the wrapper lacks. */
  site: Expression;
}

type Texts = (string | undefined)[];

export interface Supplied {
  /** The outermost call that was needed. */
  site: Expression;
  texts: Texts;
}

const MAX_WRAPPERS = 3;
const MAX_CONTEXTS = 2_000;

/** Calls that reach a method through a framework and pass it their arguments, as publishing does a listener. */
export class IndirectCalls {
  readonly byMethod = new Map<Declared, Expression[]>();

  add(method: Declared, call: Expression): void {
    addTo(this.byMethod, method, call);
  }
}

/** What `read` makes of a call: as it stands, or else as each caller of its function runs it. */
export function inCallContexts<Result>(
  start: Expression,
  read: (call: Expression, site: Expression) => Result | undefined,
): CallContext<Result>[] {
  const found: CallContext<Result>[] = [];
  walkOutwards<true>(start, (call, site) => {
    const result = read(call, site);
    if (result === undefined) return true;
    found.push({ result, call, site });
  });
  return found;
}

/**
 * The texts that `read` takes from a call. While a part is unknown, the call is read again as each caller of its
 * function runs it. A caller is listed if it makes more of the texts known.
 */
export function textsAtCallers(start: Expression, read: (call: Expression) => Texts): Supplied[] {
  const found: Supplied[] = [];
  walkOutwards<Texts>(start, (call, site, before) => {
    const texts = read(call);
    if (!before || texts.some((text, index) => text !== before[index])) found.push({ site, texts });
    return texts.some((text) => text?.includes(UNKNOWN_TEXT)) ? texts : undefined;
  });
  return found;
}

export function isKnown(text: string | undefined): text is string {
  return Boolean(text) && !text!.includes(UNKNOWN_TEXT);
}

/** Goes on to the callers of `site` if `visit` returns something, which their visits are then given. */
function walkOutwards<State>(
  start: Expression,
  visit: (call: Expression, site: Expression, before: State | undefined) => State | undefined,
): void {
  const { resolver } = start;
  const pending: { chain: Expression[]; before?: State }[] = [{ chain: [start] }];
  for (const { chain, before } of pending) {
    const site = chain.at(-1)!;
    const state = visit(chain.reduceRight((caller, inner) => inner.calledFrom(caller)), site, before);
    if (state === undefined || chain.length > MAX_WRAPPERS || !site.scope.symbol.parameters) continue;
    const callers = resolver.uses.callsOf(site.scope).concat(
      resolver.shared(IndirectCalls).byMethod.get(site.scope) ?? [],
    );
    for (const caller of callers.slice(0, Math.max(0, MAX_CONTEXTS - pending.length))) {
      if (!chain.some(({ scope }) => scope === caller.scope)) {
        pending.push({ chain: [...chain, caller], before: state });
      }
    }
  }
}
