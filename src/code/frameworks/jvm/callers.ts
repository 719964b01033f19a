/** Follows a library's call out of the project's own wrapper methods, to the callers that supply its arguments. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { UNKNOWN_TEXT } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared } from "../../resolving/program.ts";

const MAX_DEPTH = 3;
const MAX_CALLERS = 500;

type Texts = (string | undefined)[];

export interface Supplied {
  /** The outermost call that was needed. */
  site: Expression;
  texts: Texts;
}

/** Calls that reach a method through a framework and pass it their arguments, as publishing does a listener. */
export class IndirectCalls {
  readonly byMethod = new Map<Declared, Expression[]>();

  add(method: Declared, call: Expression): void {
    addTo(this.byMethod, method, call);
  }
}

/**
 * The texts that `read` takes from a call. While a part is unknown, the call is read again as each caller of its
 * function runs it. A caller is listed if it makes more of the texts known.
 */
export function textsAtCallers(call: Expression, read: (call: Expression) => Texts): Supplied[] {
  const { resolver } = call;
  const found: Supplied[] = [];
  let visits = 0;
  const visit = (chain: Expression[], before?: Texts): void => {
    const site = chain.at(-1)!;
    const texts = read(chain.reduceRight((caller, inner) => inner.calledFrom(caller)));
    if (!before || texts.some((text, index) => text !== before[index])) found.push({ site, texts });
    const { scope } = site;
    if (chain.length > MAX_DEPTH || !scope.symbol.parameters || !texts.some((text) => text?.includes(UNKNOWN_TEXT))) {
      return;
    }
    for (
      const caller of [
        ...resolver.uses.callsOf(scope, JVM_LANGUAGES),
        ...resolver.shared(IndirectCalls).byMethod.get(scope) ?? [],
      ]
    ) {
      if (++visits <= MAX_CALLERS) visit([...chain, caller], texts);
    }
  };
  visit([call]);
  return found;
}

export function isKnown(text: string | undefined): text is string {
  return Boolean(text) && !text!.includes(UNKNOWN_TEXT);
}
