/** Go's rules for names: packages, imports, methods that stand apart from their types, and embedding. */

import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { foreign, type Meaning } from "../../resolving/meanings.ts";
import { type Accepts, asMember, type Member } from "../../resolving/members.ts";
import { type Declared, isType } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { elementOf, type Type, UNKNOWN } from "../../resolving/types.ts";
import { linkLocalFunctions, linkRedefinitions } from "../../resolving/link_definitions.ts";
import { linkInterfaces } from "./interfaces.ts";
import { libraryResult, libraryValue } from "./library.ts";
import { Packages } from "./packages.ts";

const BUILT_IN = /^(len|cap|copy|delete|close|clear|panic|recover|print|println|min|max|new|make|append)$/;

export class GoScoping implements Scoping {
  readonly #resolver: Resolver;
  readonly #packages: Packages;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#packages = resolver.shared(Packages);
    for (const file of resolver.program.filesIn("go")) {
      for (const declared of file.declared) {
        const { kind, receiver, type } = declared.symbol;
        const name = receiver?.split("<")[0] ?? (kind === "constant" ? type : undefined);
        const named = name ? this.#packages.of(file).members.get(name)?.filter(isType) ?? [] : [];
        // Files for different platforms each declare the type.
        const owner = named.find((each) => each.file === file) ?? named[0];
        if (owner) resolver.program.adopt(owner, declared);
      }
    }
  }

  findType(name: string, scope: Declared): Declared | undefined {
    const [first, second] = name.split(".") as [string, string?];
    const [imported] = second ? this.#packages.imported(scope.file, first) : [];
    const named = second ? typeof imported === "object" && imported.members.get(second) : this.#visible(name, scope);
    const declared = (named || []).find(isType);
    if (!declared || !hasModifier(declared.symbol, "alias")) return declared;
    const [aliased] = this.#resolver.bounded([], () => this.#resolver.types.writtenSupertypes(declared));
    return aliased?.declared && aliased.arguments.length === 0 ? aliased.declared : declared;
  }

  libraryType(name: string, scope: Declared): Type | undefined {
    const [first, second] = name.split(".") as [string, string?];
    const library = second && this.#packages.libraryCalled(scope.file, first);
    return library ? { name: second!, library, arguments: [] } : undefined;
  }

  findName(name: string, scope: Declared, accepts: Accepts): Member[] {
    const [imported] = this.#packages.imported(scope.file, name);
    if (imported) return typeof imported === "string" ? [] : [asMember(imported.file.declared[0]!)];
    return this.#visible(name, scope).filter(accepts).map(asMember);
  }

  membersOf(owner: Declared, name: string): readonly Declared[] {
    const members = owner.symbol.kind === "module" ? this.#packages.of(owner.file).members : owner.members;
    return members?.get(name) ?? [];
  }

  undeclared(site: Expression, receiver: Type | undefined): Meaning | undefined {
    if (!receiver) {
      const library = this.#packages.libraryCalled(site.scope.file, site.name);
      if (library) return foreign({ name: "package", library, arguments: [] });
      return BUILT_IN.test(site.name) ? foreign() : undefined;
    }
    const owner = this.#resolver.types.lineage(receiver).find(({ library }) => library);
    return owner && foreign(() => libraryResult(site, owner));
  }

  lambdaParameter(call: Expression): Type {
    return elementOf(call.argument(0)?.type ?? UNKNOWN);
  }

  evaluate(site: Expression): Expression | undefined {
    const { target } = site;
    if (!target) return libraryValue(site);
    // An exported field may also be filled by a decoder.
    if (target.symbol.kind === "field" && /^\p{Lu}/u.test(target.symbol.name)) return undefined;
    const [only, other] = this.#resolver.shared(Flow).assignedTo(target);
    return other ? undefined : only;
  }

  link(): void {
    const { program } = this.#resolver;
    const files = program.filesIn("go").filter(({ declared }) => declared.length > 0);
    linkInterfaces(this.#resolver);
    linkLocalFunctions(program, files);
    for (const { members } of new Set(files.map((file) => this.#packages.of(file)))) {
      for (const [name, declared] of members) {
        if (name !== "init" && name !== "main") linkRedefinitions(program, declared);
      }
    }
  }

  #visible(name: string, scope: Declared): readonly Declared[] {
    for (let owner: Declared | undefined = scope; owner?.parent; owner = owner.parent) {
      const local = owner.symbol.kind === "class" ? undefined : owner.members?.get(name)?.filter(isType);
      if (local?.length) return local;
    }
    const { file } = scope;
    const own = this.#packages.of(file).members.get(name);
    // Each program in a folder of scripts has its own `main` and helpers.
    if (own) return own.length > 1 ? own.toSorted((a, b) => Number(b.file === file) - Number(a.file === file)) : own;
    return this.#packages.imported(file, "*").flatMap((each) =>
      typeof each === "string" ? [] : each.members.get(name) ?? []
    );
  }
}
