/** Python's rules for names: enclosing functions, the module, its imports, and what classes inherit. */

import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { linkLocalFunctions, linkRedefinitions } from "../../resolving/link_definitions.ts";
import { foreign, type Meaning, meaningOfMembers, resolvedTo, unlinked } from "../../resolving/meanings.ts";
import { type Accepts, asMember, type Member } from "../../resolving/members.ts";
import { type Declared, isData, isTest, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { ownType, selfOf, type Type, UNKNOWN } from "../../resolving/types.ts";
import { DjangoSettings } from "./django_settings.ts";
import { DuckTyping, nameOf } from "./duck_typing.ts";
import { BUILT_INS, builtInResult, libraryResult, libraryValue } from "./library.ts";
import { Models } from "./models.ts";
import { type Bound, Modules } from "./modules.ts";
import { libraryBase, libraryName, namedType } from "./names.ts";

const MAX_CALLERS = 30;

export class PythonScoping implements Scoping {
  readonly transparentTypes = /^(Optional|Annotated|Mapped|ClassVar|Final|Awaitable|[Tt]ype|Required|NotRequired)$/;
  readonly #resolver: Resolver;
  readonly #modules: Modules;
  readonly #parameterTypes = new Map<string, Type | undefined>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#modules = resolver.shared(Modules);
  }

  findType(name: string, scope: Declared): Declared | undefined {
    const bound = this.#dotted(name, scope);
    const [declared] = typeof bound === "object" ? bound : [];
    if (!declared || isType(declared)) return declared;
    // `User = get_user_model()`
    const type = isData(declared) ? this.#resolver.members.declaredType(declared).declared : undefined;
    return type && isType(type) ? type : undefined;
  }

  libraryType(name: string, scope: Declared): Type | undefined {
    const bound = this.#dotted(name, scope);
    if (typeof bound === "string") return namedType(bound);
    const library = bound?.[0] && isData(bound[0]) ? this.#resolver.members.declaredType(bound[0]).library : undefined;
    return library ? namedType(library) : undefined;
  }

  findName(name: string, scope: Declared, accepts: Accepts): Member[] {
    const bound = this.#visible(name, scope);
    return typeof bound === "object" ? bound.filter(accepts).map(asMember) : [];
  }

  membersOf(owner: Declared, name: string): readonly Declared[] {
    if (owner.symbol.kind !== "module") {
      const own = isType(owner) ? owner.members?.get(name) ?? [] : [];
      return own[0] && this.#inherited(own[0]) ? [] : own;
    }
    const bound = this.#modules.exportOf(owner.file, name);
    return typeof bound === "object" ? bound : [];
  }

  undeclared(site: Expression, receiver: Type | undefined): Meaning | undefined {
    const resolver = this.#resolver;
    const { name, scope } = site;
    const bound = !receiver
      ? this.#visible(name, scope)
      : receiver.declared?.symbol.kind === "module"
      ? this.#modules.exportOf(receiver.declared.file, name)
      : receiver.library?.startsWith("/")
      ? this.#member(receiver.library, name)
      : undefined;
    if (typeof bound === "object") return meaningOfMembers(site, bound.map(asMember));
    if (bound?.startsWith("/")) return foreign({ name: "package", library: bound, arguments: [] });
    if (!receiver && !bound) return BUILT_INS.has(name) ? foreign(() => builtInResult(site)) : undefined;
    const found = receiver && this.#madeAtRunTime(site, receiver);
    if (found) return found;
    const base = receiver && libraryBase(resolver, receiver, /^(?!abc\.|typing\.(Generic|Protocol))/);
    const library = bound ?? (base ? `${base.library}.${name}` : "");
    const result = (): Type =>
      resolver.shared(Models).resultOf(site, library) ?? libraryResult(site, receiver, library);
    const isUntyped = receiver !== undefined && !bound && /^(|Any|object)$/.test(receiver.name);
    const guess = isUntyped ? this.#guess(site) : undefined;
    if (guess) return guess;
    const isLibrarys = library !== ""
      ? receiver?.declared || !base || !resolver.shared(DuckTyping).mayOverride(library, name)
      // What a mixin or a base calls on `self` may be any subclass's.
      : name.startsWith("__") || !(isUntyped || receiver!.declared);
    return unlinked(Boolean(isLibrarys), result);
  }

  /** The type that all callers pass. It is a guess if the type of some argument is unknown. */
  parameterType(callable: Declared, position: number): Type | undefined {
    const key = `${callable.id} ${position}`;
    if (this.#parameterTypes.has(key)) return this.#parameterTypes.get(key);
    this.#parameterTypes.set(key, undefined);
    const { name, value, rest } = callable.symbol.parameters![position]!;
    const fallback = this.#resolver.typeOf(value, callable);
    const calls = rest || callable.symbol.kind === "field" ? [] : this.#resolver.uses.callsOf(callable);
    const given = calls.filter(({ scope }) => !isTest(scope) && scope !== callable).slice(0, MAX_CALLERS)
      .flatMap((call) => call.argument(position, name)?.type ?? []);
    const known = [...given, fallback].filter((type) => type.name);
    const agreed = known.find(({ declared, arguments: [inner] }) =>
      known.every((other) =>
        declared
          ? this.#resolver.types.lineage(other).some((type) => type.declared === declared)
          : other.name === known[0]!.name && other.arguments[0]?.declared === inner?.declared
      )
    );
    const isPartial = given.some((type) => !type.name || type.isGuessed);
    const type = agreed &&
      (isPartial && !agreed.declared && !agreed.library
        ? undefined
        : { ...agreed, isSelf: undefined, isGuessed: isPartial || undefined });
    this.#parameterTypes.set(key, type);
    return type;
  }

  lambdaParameter(call: Expression): Type {
    return call.arguments.find(({ value }) => !has(value, "arity"))?.type.arguments.at(-1) ?? UNKNOWN;
  }

  evaluate(site: Expression): Expression | undefined {
    if (site.target) return undefined;
    const isSetting = site.name === "getattr" && site.argument(0)?.type.library === "django.conf.settings";
    if (!isSetting) return libraryValue(site, libraryName(site));
    const [setting] = this.#resolver.shared(DjangoSettings).find(site.argument(1)?.text ?? "", site.scope.file);
    return setting ? this.#resolver.expression(setting.symbol.value ?? null, setting) : site.argument(2);
  }

  /** `undeclared` has made its guesses. */
  isDistinctive(): boolean {
    return false;
  }

  link(): void {
    const { program } = this.#resolver;
    const files = program.filesIn("python");
    linkLocalFunctions(program, files);
    for (const owner of files.flatMap(({ declared }) => declared)) {
      for (const namesakes of owner.members?.values() ?? []) linkRedefinitions(program, namesakes);
      for (const member of isType(owner) ? membersIn(owner) : []) {
        // A subclass's attribute or property stands in for its base's.
        const base = isData(member) && member.symbol.kind === "field" ? this.#inBases(member) : undefined;
        if (base) program.link(member, base, "overrides", member.symbol.line);
      }
    }
  }

  #guess(site: Expression): Meaning | undefined {
    const type = this.#resolver.shared(DuckTyping).receiverOf(site);
    const found = type ? this.#resolver.members.find(type, site.name) : [];
    if (found.length === 0) return undefined;
    const meaning = meaningOfMembers(site, found, type);
    return { ...meaning, certainty: "guessed", result: () => ({ ...meaning.result(), isGuessed: true }) };
  }

  #madeAtRunTime(site: Expression, receiver: Type): Meaning | undefined {
    const resolver = this.#resolver;
    const { name, scope } = site;
    const models = resolver.shared(Models);
    if (receiver.library === "django.conf.settings") {
      const settings = resolver.shared(DjangoSettings).find(name, scope.file).map(asMember);
      return settings[0] && resolvedTo(settings, "uses", () => resolver.members.typeOf(settings[0]!));
    }
    if (has(site.use!.on, "self") && site.use!.on.self === "super") {
      const self = selfOf(scope);
      const found = self
        ? resolver.members.find(ownType(self), name).filter(({ declared }) => declared.owner !== self)
        : [];
      if (found.length > 0) return meaningOfMembers(site, found, receiver);
    }
    const member = name === "value" && receiver.declared?.symbol.kind === "enum"
      ? membersIn(receiver.declared).find(isData)
      : undefined;
    if (member) return foreign(() => resolver.typeOf(member.symbol.value, member));
    if (name === "user" && /(^|\.)request$/.test(nameOf(site.receiver!))) {
      const user = models.userModel(scope);
      return foreign(user.declared ? user : { ...models.named("User", scope), isGuessed: true });
    }
    const model = receiver.name === "QuerySet" ? receiver.arguments[0] : undefined;
    const method = model && models.customMethod(model, name);
    if (method) return meaningOfMembers(site, [method], receiver);
    // Django and Tortoise add `user_id` for the foreign key `user`.
    const [key] = name.endsWith("_id") && models.isManaged(receiver)
      ? resolver.members.find(receiver, name.slice(0, -3), isData)
      : [];
    return key && resolvedTo([key], site.use!.form === "write" ? "writes" : "reads", UNKNOWN);
  }

  /** A class's names are seen by its own body and by its methods' decorators and defaults, not by their code. */
  #visible(name: string, scope: Declared): Bound | undefined {
    const inClass = (owner: Declared | undefined): Declared[] | undefined => {
      const found = owner?.members?.get(name)?.filter((each) =>
        each !== scope && !hasModifier(each.symbol, "assigned")
      );
      return found?.length ? found : undefined;
    };
    const isCode = scope.symbol.signature.match(/^(async )?def /) !== null;
    const around = isType(scope) ? scope : scope.parent && isType(scope.parent) ? scope.parent : undefined;
    const earlier = isCode
      ? undefined
      : inClass(around)?.filter(({ symbol }) => scope === around || symbol.line < scope.symbol.line);
    if (earlier?.length && (scope !== around || isType(earlier[0]!) || !this.#modules.boundIn(scope, name))) {
      return earlier;
    }
    for (let owner: Declared | undefined = scope; owner?.parent; owner = owner.parent) {
      const local = isType(owner) ? undefined : owner.members?.get(name);
      if (local) return local;
    }
    const bound = this.#modules.boundIn(scope, name);
    return bound ??
      (BUILT_INS.has(name) ? undefined : inClass(around) ?? (isType(scope) ? inClass(scope.parent) : undefined));
  }

  #dotted(name: string, scope: Declared): Bound | undefined {
    const [first, ...rest] = name.split(".");
    let bound = this.#visible(first!, scope);
    // In `class User(User)` and `class Meta(Base.Meta)`, the base is not the class itself.
    if (typeof bound === "object" && bound[0] === scope && scope.symbol.supertypes?.includes(name)) {
      bound = this.#modules.importedAs(scope.file, first!);
    }
    for (const part of rest) bound = bound && this.#member(bound, part);
    return bound;
  }

  #member(bound: Bound, name: string): Bound | undefined {
    if (typeof bound === "string") {
      return bound.startsWith("/") ? this.#modules.at(`${bound.slice(1)}/${name}`) : `${bound}.${name}`;
    }
    const { members } = this.#resolver;
    const owner = bound[0]!;
    if (owner.symbol.kind === "module") return this.#modules.exportOf(owner.file, name);
    if (owner.members?.has(name)) return owner.members.get(name);
    const type = members.typeOf(asMember(owner));
    const [inherited] = members.find(type, name);
    const library = libraryBase(this.#resolver, type)?.library;
    return inherited ? [inherited.declared] : library && `${library}.${name}`;
  }

  /** `self.state = …` in a subclass sets the field that a base has declared. */
  #inherited(member: Declared): boolean {
    return hasModifier(member.symbol, "assigned") && this.#inBases(member) !== undefined;
  }

  #inBases({ owner, symbol }: Declared): Declared | undefined {
    return this.#resolver.types.lineage(ownType(owner!)).slice(1)
      .flatMap(({ declared }) => declared?.members?.get(symbol.name) ?? []).find(isData);
  }
}
