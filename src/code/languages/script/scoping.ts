/** The rules for names in scripts, Vue files and templates: scopes, modules, components' options and globals. */

import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, meaningOfMembers, unlinked, UNRESOLVED } from "../../resolving/meanings.ts";
import { type Accepts, asMember, type Member } from "../../resolving/members.ts";
import { type Declared, isCallable, isType } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { libraryType, ownType, selfOf, type Type, UNKNOWN } from "../../resolving/types.ts";
import { type Global, Globals } from "./globals.ts";
import { BUILT_INS, evaluateLibrary, libraryLambdaParameter, libraryResult, TRANSPARENT_TYPES } from "./library.ts";
import { LookupTables } from "./lookup_tables.ts";
import { Mixins } from "./mixins.ts";
import { Modules, visibleIn } from "./modules.ts";
import { MARKS, OWN_SCRIPT, SCRIPT_LANGUAGES } from "./names.ts";
import { Options, optionsOf, resultOf } from "./options.ts";

/** They have the global properties. `proxy` is the running component in `<script setup>`. */
const INSTANCE = /^(proxy|globalProperties|prototype|window|globalThis|uni)$/;

export class ScriptScoping implements Scoping {
  readonly transparentTypes: RegExp = TRANSPARENT_TYPES;
  readonly lambdaParameter: Scoping["lambdaParameter"] = libraryLambdaParameter;
  readonly #resolver: Resolver;
  readonly #modules: Modules;
  readonly #options: Options;
  readonly #mixins: Mixins;
  readonly #tables = new LookupTables();

  constructor(resolver: Resolver) {
    const { program } = resolver;
    this.#resolver = resolver;
    this.#modules = resolver.shared(Modules);
    this.#options = resolver.shared(Options);
    this.#mixins = new Mixins(resolver);
    for (const member of program.symbolsIn(...SCRIPT_LANGUAGES)) {
      const [owner] = member.symbol.receiver ? visibleIn(member.parent!, member.symbol.receiver) : [];
      if (owner) program.adopt(owner, member);
    }
  }

  findType(name: string, scope: Declared): Declared | undefined {
    const [first, ...inner] = name.split(".");
    let found: readonly Declared[] = this.#visible(first!, scope);
    for (const part of inner) found = found[0] ? this.membersOf(found[0], part) : [];
    return found.find(isType) ?? found[0];
  }

  libraryType(name: string, { file }: Declared): Type | undefined {
    const [imported] = this.#modules.importsOf(file, name.split(".", 1)[0]!);
    return imported && { ...libraryType(name.slice(name.lastIndexOf(".") + 1)), library: imported.from };
  }

  findName(name: string, scope: Declared, accepts: Accepts): Member[] {
    // A name with several imports means them all, which `undeclared` can say.
    if (this.#modules.importsOf(scope.file, name).length > 1 && !name.startsWith("import(")) return [];
    return this.#visible(name, scope).filter(accepts).map(asMember);
  }

  membersOf(owner: Declared, name: string): readonly Declared[] {
    const all = owner.members?.get(name);
    const own = all && all.length > 1
      ? all.slice(0, 8).sort((a, b) => Number(b.symbol.kind === "method") - Number(a.symbol.kind === "method"))
      : all;
    const reachable = own?.filter(({ symbol }) => !hasModifier(symbol, MARKS.watcher)) ?? [];
    if (reachable.length > 0 || all || owner.symbol.kind !== "module") return reachable;
    return this.#modules.exported(owner.file, name);
  }

  supertypesOf(declared: Declared): Type[] {
    const resolver = this.#resolver;
    const { kind, value } = declared.symbol;
    if (isType(declared)) return resolver.types.writtenSupertypes(declared);
    if (kind === "variable") {
      return [...this.#options.mixinsOf(declared), ...resolver.types.writtenSupertypes(declared)];
    }
    if (kind !== "module" && kind !== "component") return [];
    const { file } = declared;
    const script = this.#modules.importsOf(file, OWN_SCRIPT).flatMap((each) => this.#modules.imported(each, file));
    // A class component, or options that have a name of their own.
    const named = file.outline.defaultExport ? this.#modules.topLevel(file, file.outline.defaultExport) : [];
    const literal = kind === "module" && value !== undefined ? [resolver.typeOf(value, declared)] : [];
    return [...[...script, ...named].map(ownType), ...literal, ...this.#options.mixinsOf(declared)];
  }

  undeclared(site: Expression, receiver: Type | undefined): Meaning | undefined {
    return receiver ? this.#property(site, receiver) : this.#bareName(site);
  }

  evaluate(site: Expression): Expression | undefined {
    const { receiver, name } = site;
    const type = receiver && site.use!.form === "read" ? receiver.type : undefined;
    const owner = type?.declared && !isType(type.declared) ? type.declared : undefined;
    const own = owner && (optionsOf(this.#resolver, owner)?.entry(name) ?? this.#options.member(type!, name));
    return own ?? this.#globalProperty(site, type) ?? evaluateLibrary(site);
  }

  link(): void {
    this.#mixins.link();
  }

  #visible(name: string, scope: Declared): Declared[] {
    for (let owner = scope; owner.parent; owner = owner.parent) {
      const found = visibleIn(owner, name);
      if (found.length > 0) return found;
    }
    return this.#modules.topLevel(scope.file, name);
  }

  #bareName(site: Expression): Meaning | undefined {
    const { name, form } = site.use!;
    const { file } = site.scope;
    const imports = this.#modules.importsOf(file, name);
    const found = new Set(imports.slice(0, 8).flatMap((each) => this.#modules.imported(each, file).slice(0, 1)));
    if (found.size > 0) {
      const targets = [...found].map(asMember);
      return { ...meaningOfMembers(site, targets), targets };
    }
    const [imported] = imports;
    if (imported) {
      // The project's own module that lacks the name, or is not indexed, proves nothing about it.
      if (/^(\.|[@~]\/)/.test(imported.from)) return UNRESOLVED;
      return foreign(() =>
        libraryResult(site, undefined) ?? (form === "read" ? { ...libraryType(name), library: imported.from } : UNKNOWN)
      );
    }
    const globals = this.#resolver.shared(Globals);
    const global = form === "render" ? globals.component(name, file) : globals.name(name, file);
    if (global) return meaningOfGlobal(site, global);
    const property = site.scope.symbol.kind === "component" ? globals.property(name, file) : undefined;
    if (property) return meaningOfValue(site, property);
    if (BUILT_INS.test(name)) return foreign(libraryType(name));
    return /^\p{Lu}/u.test(name) ? undefined : unlinked(false, () => libraryResult(site, undefined) ?? UNKNOWN);
  }

  #property(site: Expression, receiver: Type): Meaning | undefined {
    const { name, form, on } = site.use!;
    const { declared } = receiver;
    if (form === "render" && on === null) return foreign();
    if (form === "render" && declared && has(on, "self")) return this.#tag(site, receiver);
    const value = (declared && !isType(declared) ? this.#options.member(receiver, name) : undefined) ??
      this.#globalProperty(site, receiver);
    if (value) return meaningOfValue(site, value);
    const targets = form === "call" ? this.#guesses(site, receiver) : [];
    if (targets.length > 0) return { ...meaningOfMembers(site, targets), targets, certainty: "guessed" };
    if (declared && /^(call|apply)$/.test(name) && receiver.name === "->") return foreign();
    const result = receiver.name ? libraryResult(site, receiver) : undefined;
    if (result) return foreign(result);
    // A component or an object may get a member at run time.
    return declared && !isType(declared) && !name.startsWith("$")
      ? unlinked(false, () => this.#resolver.members.assignedType(receiver, name))
      : undefined;
  }

  /** The methods that a call may reach where only the running program knows its receiver. */
  #guesses(site: Expression, { declared, isSelf }: Type): Member[] {
    const { members, types } = this.#resolver;
    if (declared && isSelf) return this.#mixins.inHostsOf(declared, site.name);
    return this.#tables.typesOf(site.receiver!).flatMap((type) => {
      const listed = types.lineage(type).map(({ literal }) => literal?.entry(site.name)?.target).find(Boolean);
      return listed ? asMember(listed) : members.find(type, site.name, isCallable).slice(0, 1);
    });
  }

  #tag(site: Expression, component: Type): Meaning {
    const { name } = site.use!;
    const { file } = site.scope;
    const registered = this.#options.component(component, name);
    if (registered) return meaningOfValue(site, resultOf(registered));
    const global = this.#resolver.shared(Globals).component(name, file);
    if (global) return meaningOfGlobal(site, global);
    // A class component registers its children in a decorator.
    const [imported] = this.#modules.topLevel(file, name);
    return imported ? meaningOfMembers(site, [asMember(imported)]) : foreign();
  }

  #globalProperty(site: Expression, type: Type | undefined): Expression | undefined {
    const { name, scope } = site;
    const property = type && this.#resolver.shared(Globals).property(name, scope.file, site.receiver);
    if (!property) return undefined;
    const isThis = type.isSelf && !isType(selfOf(scope) ?? scope);
    return isThis || name.startsWith("$") || INSTANCE.test(site.receiver!.name) ? property : undefined;
  }
}

function meaningOfGlobal(site: Expression, { declared, certainty }: Global): Meaning {
  return { ...meaningOfMembers(site, [asMember(declared)]), certainty };
}

/** A member that only stands for a value means what that value names. */
function meaningOfValue(site: Expression, value: Expression): Meaning {
  const form = value.use?.form;
  const target = form === "call" || form === "new" ? undefined : value.target;
  const isState = site.use!.form === "write" || target?.symbol.kind === "constant";
  return target && !isState ? meaningOfMembers(site, [asMember(target)]) : foreign(() => value.type);
}
