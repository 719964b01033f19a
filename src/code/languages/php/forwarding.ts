/** Where a call goes that its class does not declare: through `__call` to a held object, a facade's subject, or a mixin. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, isData } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { type Type, UNKNOWN } from "../../resolving/types.ts";
import { Globals } from "./globals.ts";
import { DYNAMIC_METHOD } from "./names.ts";

export class Forwarding {
  readonly #resolver: Resolver;
  readonly #targets = new Map<Declared, Type[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** The types that answer for `receiver`, likeliest first. */
  targetsOf(receiver: Type): Type[] {
    if (!receiver.declared) return [];
    let targets = this.#targets.get(receiver.declared);
    if (targets) return targets;
    this.#targets.set(receiver.declared, []);
    const facade = this.#methods(receiver, "getFacadeAccessor", "getFacadeClass")
      .map((method) =>
        this.#resolver.shared(Globals).made(this.#resolver.expression(method.symbol.value ?? null, method))
      );
    const held = this.#methods(receiver, "__call", "__callStatic").flatMap((method) => this.#forwardedTo(method))
      .map((object) => this.#typeFor(object, receiver));
    targets = [
      ...facade,
      ...held,
      ...this.documented(receiver, "@mixin"),
      ...facade.length > 0 ? this.documented(receiver, "@see") : [],
    ]
      .filter(({ declared }) => declared && declared !== receiver.declared);
    this.#targets.set(receiver.declared, targets);
    return targets;
  }

  /** The types that the docblocks of a class and its ancestors give under a tag. */
  documented(receiver: Type, tag: string): Type[] {
    const { types } = this.#resolver;
    return types.lineage(receiver).flatMap(({ declared }) =>
      declared?.symbol.locals?.filter(({ name }) => name === tag).map(({ type }) => types.resolve(type, declared)) ?? []
    );
  }

  #methods(receiver: Type, ...names: string[]): Declared[] {
    return names.flatMap((name) => this.#resolver.members.find(receiver, name, isCallable)[0]?.declared ?? []);
  }

  #forwardedTo(magic: Declared): Expression[] {
    return (magic.symbol.uses ?? []).flatMap((_, use) => {
      const call = this.#resolver.expression(use, magic);
      if (call.name === DYNAMIC_METHOD) return call.receiver ?? [];
      if (call.name === "forwardCallTo") return call.argument(0) ?? [];
      return /^(call_user_func|forward_static_call)/.test(call.name) ? call.argument(0)?.items[0] ?? [] : [];
    });
  }

  /** `$this->dao` and `$this->model()` are what the receiver's own class makes them. */
  #typeFor(object: Expression, receiver: Type): Type {
    const { members } = this.#resolver;
    if (!has(object.receiver?.value, "self")) return object.namedType;
    const isCall = object.use!.form === "call";
    const assigned = isCall ? UNKNOWN : members.assignedType(receiver, object.name);
    const [member] = members.find(receiver, object.name, isCall ? isCallable : isData);
    return assigned.declared || !member ? assigned : members.resultOf(member);
  }
}
