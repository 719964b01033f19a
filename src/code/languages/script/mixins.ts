/** Links components to their mixins, which is inheritance in all but name. */

import type { Member } from "../../resolving/members.ts";
import { addTo, type Declared, isCallable, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType } from "../../resolving/types.ts";
import { SCRIPT_LANGUAGES } from "./names.ts";
import { Options } from "./options.ts";

/** Vue runs a mixin's hooks beside the component's own, and not instead of them. */
const HOOK =
  /^(before[A-Z]\w+|created|mounted|updated|(de)?activated|destroyed|unmounted|on(Load|Show|Ready|Hide|Unload))$/;
const MAX_HOSTS = 8;

export class Mixins {
  readonly #resolver: Resolver;
  /** The components that take in each mixin, at any height. */
  readonly #hosts = new Map<Declared, Declared[]>();
  readonly #inHosts = new Map<string, Member[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  link(): void {
    const { program, types, members } = this.#resolver;
    const options = this.#resolver.shared(Options);
    for (const host of program.symbolsIn(...SCRIPT_LANGUAGES)) {
      const mixins = isType(host) || isCallable(host) ? [] : options.mixinsOf(host);
      if (mixins.length === 0) continue;
      for (const { declared } of mixins) program.link(host, declared!, "extends", host.symbol.line);
      for (const { declared: mixin } of types.lineage(ownType(host))) {
        if (!mixin || mixin.file === host.file) continue;
        addTo(this.#hosts, mixin, host);
        for (
          const method of membersIn(host).filter(({ symbol }) => symbol.kind === "method" && !HOOK.test(symbol.name))
        ) {
          const [replaced] = members.own(mixin, method.symbol.name, ({ symbol }) => symbol.kind === "method");
          if (replaced && !method.symbol.modifiers) program.link(method, replaced, "overrides", method.symbol.line);
        }
      }
    }
  }

  /** The methods that a mixin may mean by a name which only its components have. */
  inHostsOf(mixin: Declared, name: string): Member[] {
    return this.#inHosts.getOrInsertComputed(`${mixin.id} ${name}`, () => {
      const found = (this.#hosts.get(mixin) ?? [])
        .flatMap((host) => this.#resolver.members.find(ownType(host), name, isCallable).slice(0, 1));
      const distinct = [...new Map(found.map((member) => [member.declared, member])).values()];
      return distinct.length > MAX_HOSTS ? [] : distinct;
    });
  }
}
