/** Which classes Spring makes beans of, and which `@Bean` method an injected value comes from. */

import { ClassPath } from "../../languages/java/class_path.ts";
import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, closestTo, type Declared, isType, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType } from "../../resolving/types.ts";

const STEREOTYPE =
  /^(Component|Service|Repository|(Rest)?Controller(Advice)?|(Auto|SpringBoot)?Configuration|SpringBootApplication|Named|Singleton|ApplicationScoped|DubboService|ConfigurationProperties)$/;

export class Components {
  readonly #resolver: Resolver;
  /** With their ancestors, whose methods they inherit. */
  readonly #classes = new Set<Declared>();
  readonly #methodsByName = new Map<string, Declared[]>();
  readonly #methodsByType = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    const annotations = (names: string[] | RegExp): Expression[] =>
      resolver.uses.find(JVM_LANGUAGES, "annotation", names);
    // A project's own annotation may carry a stereotype.
    const marked = new Set(annotations(STEREOTYPE).map(({ scope }) => scope));
    for (const type of marked) {
      if (type.symbol.kind === "interface") {
        for (const { scope } of annotations([type.symbol.name])) marked.add(scope);
      }
      this.#add(type);
    }
    for (const annotation of annotations(["Import"])) {
      for (const { target } of annotation.argument(0, "value")?.items ?? []) this.#add(target);
    }
    for (const annotation of annotations(["Bean"])) this.#addMethod(annotation);
    for (const file of resolver.program.filesIn("spring")) {
      for (const { form, name } of file.declared.flatMap(({ symbol }) => symbol.uses ?? [])) {
        if (form === "new") this.#add(resolver.shared(ClassPath).find(name, file));
      }
    }
  }

  has(type: Declared | undefined): boolean {
    return type !== undefined && this.#classes.has(type);
  }

  /** What the `@Bean` method of this name returns. */
  named(name: string, near: SourceFile): Expression | undefined {
    return this.#resultOf(closestTo(near, this.#methodsByName.get(name) ?? [])[0]);
  }

  /** What an expression comes to, also where it is a field or parameter that a `@Bean` method fills. */
  valueOf(expression: Expression): Expression {
    const evaluated = expression.evaluated;
    const { value, scope, target, type } = evaluated;
    const parameter = has(value, "parameter") ? value.parameter : undefined;
    const holder = parameter === undefined ? target : scope;
    if (!holder || (parameter === undefined && holder.symbol.kind !== "field")) return evaluated;
    const qualifier =
      holder.symbol.uses?.findIndex((use) =>
        use.form === "annotation" && use.parameter === parameter && /^(Qualifier|Resource|Named)$/.test(use.name)
      ) ?? -1;
    const given = qualifier < 0
      ? undefined
      : this.#resolver.expression(qualifier, holder).argument(0, "value", "name")?.constant;
    const [only, other] = closestTo(scope.file, this.#methodsByType.get(type.name) ?? []);
    const name = given ?? (parameter === undefined ? holder.symbol : scope.symbol.parameters![parameter]!).name;
    return this.named(name, scope.file) ?? this.#resultOf(other || type.name === "String" ? undefined : only) ??
      evaluated;
  }

  #resultOf(method: Declared | undefined): Expression | undefined {
    return method && this.#resolver.expression(method.symbol.value ?? null, method).evaluated;
  }

  #addMethod(annotation: Expression): void {
    const { scope: method } = annotation;
    const declared = this.#resolver.members.declaredType(method);
    const names = annotation.argument(0, "value", "name")?.items.map(({ text }) => text) ?? [method.symbol.name];
    for (const name of names) addTo(this.#methodsByName, name, method);
    addTo(this.#methodsByType, declared.name, method);
    const made = this.#resultOf(method)!.type;
    for (const type of [declared, made, ...made.alternatives ?? []]) this.#add(type.declared);
  }

  #add(type: Declared | undefined): void {
    if (!type || !isType(type)) return;
    for (const { declared } of this.#resolver.types.lineage(ownType(type))) if (declared) this.#classes.add(declared);
  }
}
