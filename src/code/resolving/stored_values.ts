/** What a field or a top-level variable holds: its first value, with the texts that `+=` adds to it. */

import { has } from "../outline.ts";
import type { Expression } from "./expression.ts";
import type { Declared } from "./program.ts";
import type { Resolver } from "./resolver.ts";

/** More than a URL or a key takes. Such a variable collects a page or a report. */
const MAX_ADDITIONS = 8;

export class StoredValues {
  readonly #resolver: Resolver;
  readonly #values = new Map<Declared, Expression | undefined>();
  readonly #writesAtTop = new Map<Declared, Map<string, Expression[]>>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** Undefined if it declares no value, and is not given one in exactly one place. */
  of(data: Declared): Expression | undefined {
    if (this.#values.has(data)) return this.#values.get(data);
    const { owner, symbol: { value, name } } = data;
    const assigned = owner ? this.#resolver.members.assignments(owner, name) : [];
    const [only, other] = assigned.length === 1 ? assigned : assigned.filter((each) => !addsTo(each, name));
    const first = value !== undefined ? this.#resolver.expression(value, data) : other ? undefined : only;
    // An addition may be made from the variable itself.
    this.#values.set(data, first);
    const additions = [...owner ? this.#writesAtTopOf(owner).get(name) ?? [] : [], ...assigned]
      .filter((each) => each !== first && addsTo(each, name));
    if (!first || additions.length === 0 || !/^str(ing)?$/i.test(first.type.name)) return first;
    const added = additions.length > MAX_ADDITIONS ? null : additions.map(addedText).join("");
    // The outline does not show whether, or when, an addition runs.
    const extended = first.sibling({ anyOf: [{ parts: [first.value, added] }, first.value] });
    this.#values.set(data, extended);
    return extended;
  }

  /** By name: what the code of a file or class assigns outside any function. */
  #writesAtTopOf(owner: Declared): Map<string, Expression[]> {
    return this.#writesAtTop.getOrInsertComputed(owner, () => this.#resolver.members.assignmentsIn([owner]));
  }
}

/** `name += …` is recorded as a sum that starts with the name, or after a dot with an unknown value. */
function addsTo({ value, scope }: Expression, name: string): boolean {
  if (!has(value, "parts") || !value.isSum) return false;
  const [first] = value.parts;
  const read = typeof first === "number" ? scope.symbol.uses![first] : undefined;
  return first === null ||
    (read?.form === "read" && read.name === name && (read.on === undefined || has(read.on, "self")));
}

function addedText(addition: Expression): string {
  const { value } = addition;
  return has(value, "parts") ? addition.sibling({ parts: value.parts.slice(1) }).text : "";
}
