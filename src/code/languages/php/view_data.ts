/** The types of a Blade view's variables, by what the code that shows the view passes to it. */

import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { type Type, unionOf, UNKNOWN } from "../../resolving/types.ts";

const MAX_CALLS = 12;

export class ViewData {
  /** By repository and view name. */
  readonly #calls = new Map<string, Expression[]>();
  readonly #types = new Map<string, Type>();

  constructor(resolver: Resolver) {
    const includes = resolver.program.filesIn("template").flatMap(({ declared }) => declared)
      .filter(({ symbol }) => symbol.language === "php")
      .flatMap((view) =>
        view.symbol.uses?.flatMap(({ name }, use) => name === "view" ? resolver.expression(use, view) : []) ?? []
      );
    for (const call of [...resolver.uses.find(["php"], "call", ["view", "make", "markdown"]), ...includes]) {
      const name = call.argument(0)?.value;
      if (typeof name !== "string") continue;
      addTo(this.#calls, `${call.scope.file.repository} ${name.replace(/^.*::/, "").replaceAll("/", ".")}`, call);
    }
  }

  typeOf(view: Declared, parameter: number): Type {
    return this.#variable(view, view.symbol.parameters![parameter]!.name);
  }

  #variable(view: Declared, name: string): Type {
    const key = `${view.id} ${name}`;
    if (this.#types.has(key)) return this.#types.get(key)!;
    this.#types.set(key, UNKNOWN);
    const { repository, outline: { path } } = view.file;
    const viewName = path.replace(/^.*\/views\/|\.blade\.php$/gi, "").replaceAll("/", ".");
    const type = unionOf(
      (this.#calls.get(`${repository} ${viewName}`) ?? []).slice(0, MAX_CALLS).map((call) => {
        const given = call.argument(1)?.entry(name) ??
          call.continuations.map((next) =>
            next.argument(0)?.constant === name ? next.argument(1) : next.argument(0)?.entry(name)
          ).find(Boolean);
        // An included view also sees the variables of the one that includes it.
        return given?.type ?? (call.scope.symbol.language ? this.#variable(call.scope, name) : UNKNOWN);
      }),
    );
    this.#types.set(key, type);
    return type;
  }
}
