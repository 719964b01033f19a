/** A framework's view of the program: ways to find its marks in the code, and to state what they mean. */

import type { ChannelName, Claim, Fact, Role } from "../facts/fact.ts";
import type { Use } from "../outline.ts";
import type { Expression } from "../resolving/expression.ts";
import { addTo, closestTo, type Declared, type Program, type SourceFile } from "../resolving/program.ts";
import type { Resolver } from "../resolving/resolver.ts";
import { factOf, type Findings } from "./findings.ts";

/** A list of names, or a pattern that matches them. */
type Names = readonly string[] | readonly [RegExp];

export class Codebase {
  readonly resolver: Resolver;
  readonly program: Program;
  readonly #languages: readonly string[];
  readonly #findings: Findings;

  constructor(resolver: Resolver, languages: readonly string[], findings: Findings) {
    this.resolver = resolver;
    this.program = resolver.program;
    this.#languages = languages;
    this.#findings = findings;
  }

  /** In the framework's languages. */
  get files(): readonly SourceFile[] {
    return this.program.filesIn(...this.#languages);
  }

  get symbols(): readonly Declared[] {
    return this.program.symbolsIn(...this.#languages);
  }

  /** The classes, interfaces and enums among the symbols. */
  get types(): readonly Declared[] {
    return this.program.typesIn(...this.#languages);
  }

  /** Whether any of its files imports a library. */
  importsAny(library: RegExp): boolean {
    return this.files.some(({ outline }) => outline.imports.some(({ from }) => library.test(from)));
  }

  /** Annotations, attributes and decorators. The `scope` of each is the symbol that carries it. */
  annotations(...names: Names): Expression[] {
    return this.uses("annotation", ...names);
  }

  calls(...names: Names): Expression[] {
    return this.uses("call", ...names);
  }

  /** Uses of one form, or of any, in the order of the files. */
  uses(form: Use["form"] | undefined, ...names: Names): Expression[] {
    return this.resolver.uses.find(this.#languages, form, names[0] instanceof RegExp ? names[0] : names as string[]);
  }

  /** All the uses in one symbol's code. */
  usesIn(declared: Declared): Expression[] {
    return declared.symbol.uses?.map((_, index) => this.resolver.expression(index, declared)) ?? [];
  }

  /** The annotations on a symbol, or on one of its parameters. */
  annotationsOf(declared: Declared, parameter?: number): Expression[] {
    const found: Expression[] = [];
    declared.symbol.uses?.forEach((use, index) => {
      if (use.form === "annotation" && use.parameter === parameter) {
        found.push(this.resolver.expression(index, declared));
      }
    });
    return found;
  }

  annotationOf(declared: Declared, name: RegExp): Expression | undefined {
    const index =
      declared.symbol.uses?.findIndex((use) =>
        use.form === "annotation" && use.parameter === undefined && name.test(use.name)
      ) ?? -1;
    return index < 0 ? undefined : this.resolver.expression(index, declared);
  }

  /** A field's initial value, or what a function returns. */
  valueOf(declared: Declared): Expression {
    return this.resolver.expression(declared.symbol.value ?? null, declared);
  }

  /** The types that inherit, at any height, from one whose name matches. */
  subtypesOf(name: RegExp): Declared[] {
    const { types } = this.resolver;
    return this.types.filter((declared) => types.ancestorsOf(declared).some((type) => name.test(type.name)));
  }

  provide(channel: ChannelName, claim: Claim): void {
    this.#findings.add(factOf(channel, "provides", claim.symbol, claim));
  }

  consume(channel: ChannelName, claim: Claim): void {
    this.#findings.add(factOf(channel, "consumes", claim.symbol, claim));
  }

  /** What this framework and those before it in the table have stated. */
  facts(channel: ChannelName, role: Role): Fact[] {
    return this.#findings.inChannel(channel, role).slice();
  }

  /** Only those about the symbols of the side that is being linked, which then does not depend on the other. */
  factsOnThisSide(channel: ChannelName, role: Role): Fact[] {
    const { side } = this.resolver;
    return this.#findings.facts.filter((fact) =>
      fact.channel === channel && fact.role === role && fact.symbol.side === side
    );
  }

  providersOf(channel: ChannelName, key: string): readonly Fact[] {
    return this.#findings.providersOf(channel, key);
  }

  /**
   * A setting's value for the code in `near`: its own project's, or for a project with no settings of its own that
   * of the nearest in its repository. A file without a profile in its name comes first.
   */
  setting(key: string, near: SourceFile): string | undefined {
    const providers = this.providersOf("config", key);
    if (providers.length === 0) return undefined;
    const all = providers
      .map(({ symbol: { file }, detail }) => ({ file, detail }))
      .filter(({ file }) => file.repository === near.repository && file.outline.kind !== "test");
    const isOwn = ({ file }: { file: SourceFile }): boolean => file.project === near.project;
    const isService = this.#findings.services.values().some((files) => files.some((file) => isOwn({ file })));
    const chosen = isService || all.some(isOwn) ? all.filter(isOwn) : closestTo(near, all);
    const sorted = chosen.toSorted((a, b) => a.file.outline.path.length - b.file.outline.path.length);
    // A library runs in several projects, and the value that most of them give it counts.
    const firsts = Map.groupBy(sorted, ({ file }) => file.project).values().map(([first]) => first!.detail);
    return [...Map.groupBy(firsts, (value) => value).values()].sort((a, b) => b.length - a.length)[0]?.[0];
  }

  /** Says that the project of `file` runs as a service, and under which name others address it. */
  nameService(file: SourceFile, name: string): void {
    addTo(this.#findings.services, name.toLowerCase(), file);
  }
}

/** Joins the parts of a route, with one slash before each. */
export function routePath(...parts: string[]): string {
  return `/${parts.flatMap((part) => part.split("/")).filter(Boolean).join("/")}`;
}
