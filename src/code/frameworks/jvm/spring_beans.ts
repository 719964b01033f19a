/** Which of several beans the container injects, so that a call reaches that one; and the beans that guards call. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { decapitalised, isAnnotated } from "../../languages/java/values.ts";
import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, closestTo, type Declared, isCallable, isTest, type SourceFile } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { carriersOf, elementOf, hierarchyOf } from "./annotations.ts";
import { Applications } from "./applications.ts";

interface Bean {
  names: string[];
  type: Type;
  /** The class or the `@Bean` method. */
  source: Declared;
  file: SourceFile;
}

/** A field, or the parameter that is assigned to it. */
interface InjectionPoint {
  name: string;
  annotations: Expression[];
}

const STEREOTYPE = /^(Component|Service|Repository|(Rest)?Controller|Configuration|Named|ApplicationScoped|Singleton)$/;
const INJECTS = /^(Autowired|Resource|Inject)$/;
const QUALIFIES = /^(Qualifier|Named|Resource)$/;
const BEAN_CALL = /@([\w$]{1,100})\.(\w{1,100})\s*\(/g;

export const springBeans: Framework = {
  name: "Spring beans",
  languages: JVM_LANGUAGES,
  read(code) {
    const beans = new Beans(code);
    if (beans.byName.size === 0) return;
    const chosen = new Map<Declared, Type>();
    for (const field of code.symbols) {
      const type = field.kind === "field" && field.symbol.value === undefined ? beans.injectedInto(field) : undefined;
      if (type) chosen.set(field, type);
    }
    const reads = code.uses("read", ...new Set(chosen.keys().map(({ symbol }) => symbol.name)))
      .map((read) => ({ read, field: read.target! })).filter(({ field }) => chosen.has(field));
    for (const { read, field } of reads) read.retarget([field], "reads", "resolved", chosen.get(field));
    for (const call of code.calls("getBean")) {
      const bean = beans.named(call.argument(0)?.constant, call.scope.file);
      if (bean) call.retarget(call.target ? [call.target] : [], "calls", "resolved", bean.type);
    }
    for (const guard of code.annotations("PreAuthorize", "PostAuthorize")) {
      for (const [, name, method] of guard.argument(0, "value")?.text.matchAll(BEAN_CALL) ?? []) {
        const bean = beans.named(name, guard.scope.file);
        const [target] = bean ? code.resolver.members.find(bean.type, method!, isCallable) : [];
        if (target) code.program.link(guard.scope, target.declared, "uses", guard.line);
      }
    }
  },
};

class Beans {
  readonly byName = new Map<string, Bean[]>();
  readonly #code: Codebase;
  readonly #byAncestor = new Map<Declared, Bean[]>();
  readonly #classes = new Set<Declared>();

  constructor(code: Codebase) {
    this.#code = code;
    for (const [source, chains] of carriersOf(code, STEREOTYPE)) {
      if (source.symbol.kind !== "class" || hasModifier(source.symbol, "abstract")) continue;
      const { name } = source.symbol;
      const given = chains.flatMap((chain) => elementOf(code, chain, "value")).flatMap(({ constant }) =>
        constant || []
      );
      // As in JavaBeans, a name that starts with two capitals keeps them.
      this.#add(
        source,
        ownType(source),
        given.length > 0 ? given : [/^\p{Lu}{2}/u.test(name) ? name : decapitalised(name)],
      );
      for (const type of hierarchyOf(code, source)) this.#classes.add(type);
    }
    for (const annotation of code.annotations("Bean")) {
      const source = annotation.scope;
      const [made, declared] = [code.valueOf(source).direct.type, code.resolver.members.declaredType(source)];
      const given = elementOf(code, [annotation], "value", "name").map(({ text }) => text);
      this.#add(
        source,
        made.declared && !made.alternatives ? made : declared,
        given.length > 0 ? given : [source.symbol.name],
      );
    }
  }

  named(name: string | undefined, near: SourceFile): Bean | undefined {
    const [only, other] = closestTo(near, this.#visible(this.byName.get(name ?? ""), near));
    return other ? undefined : only;
  }

  /** The type of the one bean that a field gets, where its own type allows several. */
  injectedInto(field: Declared): Type | undefined {
    const wanted = this.#code.resolver.members.declaredType(field);
    const all = wanted.declared && this.#byAncestor.get(wanted.declared);
    const point = all && all.length > 1 ? this.#pointOf(field) : undefined;
    if (!point) return undefined;
    const candidates = this.#visible(all, field.file);
    const bean = this.#choose(point, candidates, wanted.arguments.length > 0);
    const isOwn = ({ file }: Bean): boolean => file.project === field.file.project;
    // A module that has a bean of its own may not depend on the one that holds the primary bean.
    if (bean && !isOwn(bean) && isAnnotated(bean.source.symbol, /^Primary$/) && candidates.some(isOwn)) {
      return undefined;
    }
    return bean && bean.type.declared !== wanted.declared ? bean.type : undefined;
  }

  /** In Spring's order: a qualifier, the name for `@Resource`, the primary bean, and the name. */
  #choose({ name, annotations }: InjectionPoint, candidates: Bean[], isGeneric: boolean): Bean | undefined {
    const only = (test: (bean: Bean) => boolean): Bean | undefined => {
      const [one, other] = candidates.filter(test);
      return other ? undefined : one;
    };
    const named = (wanted: string): Bean | undefined => only(({ names }) => names.includes(wanted));
    const qualifier = annotations.filter(({ name }) => QUALIFIES.test(name)).map((each) =>
      each.argument(0, "value", "name")
    ).find(Boolean);
    if (qualifier) return named(qualifier.text);
    const own = annotations.find(({ target }) => target && isAnnotated(target.symbol, /^Qualifier$/));
    if (own) return only(({ source }) => source.symbol.uses?.some((use) => use.name === own.name) ?? false);
    const byName = named(name);
    if (byName && annotations.some(({ name }) => name === "Resource")) return byName;
    const primary = only(({ source }) => isAnnotated(source.symbol, /^Primary$/));
    if (!primary) return byName;
    // It may not exist, or not fit the type's arguments.
    return isGeneric || isAnnotated(primary.source.symbol, /^(Conditional\w*|Profile)$/) ? undefined : primary;
  }

  #pointOf(field: Declared): InjectionPoint | undefined {
    const code = this.#code;
    const { owner, symbol } = field;
    const annotations = code.annotationsOf(field);
    if (annotations.some(({ name }) => INJECTS.test(name))) return { name: symbol.name, annotations };
    if (!owner || !this.#classes.has(owner)) return undefined;
    const [assigned, other] = code.resolver.members.assignments(owner, symbol.name);
    if (!assigned) {
      const isGenerated = owner.symbol.parameters?.some(({ name }) => name === symbol.name) ||
        isAnnotated(
          owner.symbol,
          hasModifier(symbol, "final") ? /^(All|Required)ArgsConstructor$/ : /^AllArgsConstructor$/,
        );
      return isGenerated ? { name: symbol.name, annotations } : undefined;
    }
    const { value, scope } = assigned.direct;
    if (other || !has(value, "parameter")) return undefined;
    // A base class's constructor gets whatever each subclass passes.
    const isInjected = isAnnotated(scope.symbol, INJECTS) ||
      (scope.symbol.kind === "constructor" && !hasModifier(owner.symbol, "abstract"));
    if (!isInjected) return undefined;
    const { name } = scope.symbol.parameters![value.parameter]!;
    return { name, annotations: [...code.annotationsOf(scope, value.parameter), ...code.annotationsOf(scope)] };
  }

  #visible(beans: readonly Bean[] = [], near: SourceFile): Bean[] {
    const applications = this.#code.resolver.shared(Applications);
    return beans.filter(({ file }) => applications.mayShare(file, near));
  }

  #add(source: Declared, type: Type, names: string[]): void {
    if (isTest(source) || !type.declared) return;
    const qualifier = this.#code.annotationOf(source, /^Qualifier$/)?.argument(0, "value")?.constant;
    const bean = { names: qualifier ? [...names, qualifier] : names, type, source, file: source.file };
    for (const name of names) addTo(this.byName, name, bean);
    for (const ancestor of hierarchyOf(this.#code, type.declared)) addTo(this.#byAncestor, ancestor, bean);
  }
}
