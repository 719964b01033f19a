/** The tables of Eloquent's and ThinkPHP's models and migrations, and which of them an expression is about. */

import { Forwarding } from "../../languages/php/forwarding.ts";
import { isThinkModel, modelBase, modelOf } from "../../languages/php/models.ts";
import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared, membersIn, type SourceFile } from "../../resolving/program.ts";
import { ownType, selfOf, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { plural, snakeCase } from "../naming.ts";
import { classOf, isConcrete, lineageOf, methodOf, propertyOf } from "./php.ts";
import { settingsIn } from "./settings.ts";

const MAX_SUBCLASSES = 6;
/** How many functions that return a row are looked into. */
const MAX_RETURNS = 3;

export class Tables {
  readonly #code: Codebase;
  readonly #byModel = new Map<Declared, string>();
  /** By a model without a table of its own: those of its subclasses. */
  readonly #byBase = new Map<Declared, string[]>();
  readonly #byRepository = new Map<Declared, string | undefined>();
  readonly #prefixes = new Map<string, string>();

  /** Provides the tables and columns. */
  constructor(code: Codebase) {
    this.#code = code;
    const { resolver } = code;
    for (const symbol of code.symbols) {
      const { kind, name, signature } = symbol.symbol;
      if (kind === "table" && signature.includes("::create")) code.provide("table", { key: name, symbol });
      if (kind === "column") code.provide("table", { key: `${symbol.parent!.symbol.name}.${name}`, symbol });
    }
    const models = code.symbols.filter((type) => isConcrete(type) && modelBase(resolver, ownType(type)));
    const bases = new Set(
      models.flatMap((model) => lineageOf(resolver, model).slice(1).map(({ declared }) => declared)),
    );
    for (const model of models) {
      const table = this.#tableName(model, bases.has(model));
      if (table) this.#provideModel(model, table);
    }
  }

  /** The whole name of a table that ThinkPHP's `name()` or Laravel's `table()` is given. */
  prefixed(name: string, near: SourceFile): string {
    const whole = this.#prefixes.getOrInsertComputed(near.project, () => this.#prefixOf(near)) + name;
    return this.isKnown(name) && !this.isKnown(whole) ? name : whole;
  }

  isKnown(key: string): boolean {
    return this.#code.providersOf("table", key).length > 0;
  }

  /** The tables that a model or its query may have: several for a base class. */
  ofType(type: Type): string[] {
    return [type, ...type.alternatives ?? []].flatMap((each) => {
      const model = modelOf(this.#code.resolver, each)?.declared;
      const tables = model && (this.#byModel.has(model) ? [this.#byModel.get(model)!] : this.#byBase.get(model));
      return tables && tables.length <= MAX_SUBCLASSES ? tables : [];
    });
  }

  /** The table that a call of a base class's method is about, because its receiver is that table's model or repository. */
  ofInheritedCall({ target, receiver }: Expression): string | undefined {
    if (!target?.owner || !receiver || this.#ofClass(target.owner)) return undefined;
    const { resolver } = this.#code;
    const holder = [receiver.type, ...resolver.shared(Forwarding).targetsOf(receiver.type)]
      .find((type) => resolver.types.lineage(type).some(({ declared }) => declared === target.owner));
    return holder?.declared && this.#ofClass(holder.declared);
  }

  /** The tables of the query or the row that `subject` is. */
  of(subject: Expression, depth = MAX_RETURNS): string[] {
    const chain = subject.receivers;
    for (const [index, link] of chain.entries()) {
      const { name, receiver, use } = link;
      const inherited = use?.form === "call" ? this.ofInheritedCall(link) : undefined;
      const own = this.ofType(link.type);
      if (own.length === 1 || (own.length > 0 && !inherited)) return own;
      if (inherited) return [inherited];
      if (/^(table|name|from)$/.test(name) && /^D[bB]$/.test(chain.at(-1)!.name)) {
        return this.named(link, name !== "table" || chain.at(-1)!.name === "DB");
      }
      if (!receiver && /^(db|M)$/.test(name) && index === chain.length - 1) return this.named(link, true);
      const self = has(receiver?.value, "self") && /model/i.test(name) && selfOf(link.scope);
      if (self) return [this.#ofClass(self) ?? []].flat();
      if (use?.form !== "call") break;
      if (!link.target) continue;
      // A row whose type is only the base model still comes from some query.
      if (depth === 0 || !modelOf(this.#code.resolver, link.type)) break;
      const returned = this.#code.valueOf(link.target).direct;
      const branches = has(returned.value, "anyOf")
        ? returned.value.anyOf.map((each) => returned.sibling(each))
        : [returned];
      const found = branches.flatMap((each) => this.of(each, depth - 1));
      if (found.length > 0) return [...new Set(found)];
    }
    return [];
  }

  /** The table that a call's first argument names, without its alias. */
  named(call: Expression, takesPrefix: boolean): string[] {
    const [name] = /^\w+(?= |$)/.exec(call.argument(0)?.text.replaceAll("`", "") ?? "") ?? [];
    return name ? [takesPrefix ? this.prefixed(snakeCase(name), call.scope.file) : name] : [];
  }

  /** A model's table, or that of the model which a repository is made for. */
  #ofClass(type: Declared): string | undefined {
    return this.#byModel.get(type) ?? this.#byRepository.getOrInsertComputed(type, () => {
      const { resolver } = this.#code;
      if (modelBase(resolver, ownType(type))) return undefined;
      const named = ["setModel", "model", "getModel", "getModelClass"].flatMap((name) =>
        methodOf(resolver, type, name) ?? []
      )
        .map((method) => classOf(this.#code.valueOf(method)));
      const held = ["model", "modelClass", "eloquentClass"].flatMap((name) => [
        classOf(propertyOf(resolver, type, name)),
        resolver.members.assignedType(ownType(type), name).declared,
      ]);
      return [...named, ...held].map((model) => model && this.#byModel.get(model)).find(Boolean);
    });
  }

  #tableName(model: Declared, isBase: boolean): string | undefined {
    const { resolver } = this.#code;
    const isThink = isThinkModel(resolver, ownType(model));
    const [table, name] = ["table", "name"].map((property) => propertyOf(resolver, model, property)?.constant);
    if (table) return isThink ? table : this.prefixed(table, model.file);
    const own = snakeCase((isThink && name) || model.symbol.name);
    const conventional = this.prefixed(isThink ? own : plural(own), model.file);
    return isBase && !name && /Base|Model$|^Common/.test(model.symbol.name) && !this.isKnown(conventional)
      ? undefined
      : conventional;
  }

  #provideModel(model: Declared, table: string): void {
    const code = this.#code;
    const lineage = lineageOf(code.resolver, model).flatMap(({ declared }) => declared ?? []);
    this.#byModel.set(model, table);
    for (const base of lineage.slice(1)) addTo(this.#byBase, base, table);
    code.provide("table", { key: table, symbol: model });
    for (const symbol of lineage.flatMap(membersIn)) {
      const { name } = symbol.symbol;
      const isRelated = code.resolver.members.declaredType(symbol).declared || methodOf(code.resolver, model, name);
      if (hasModifier(symbol.symbol, "documented") && !isRelated) {
        code.provide("table", { key: `${table}.${name}`, symbol });
      }
    }
    for (
      const list of ["fillable", "casts", "schema"].flatMap((name) => propertyOf(code.resolver, model, name) ?? [])
    ) {
      const names = list.entries.length > 0
        ? list.entries.map(([name]) => name)
        : list.items.flatMap(({ constant }) => constant ?? []);
      for (const key of names.map((name) => `${table}.${name}`)) {
        if (!this.isKnown(key)) code.provide("table", { key, symbol: model });
      }
    }
  }

  #prefixOf(near: SourceFile): string {
    const file = this.#code.files.find(({ outline, project }) =>
      project === near.project && /\/(config|application|autoload)\/(databases?|think-?orm)\.php$/i.test(outline.path)
    );
    const settings = file && settingsIn(this.#code, file);
    const connections = settings?.entry("connections");
    const connection = connections?.entry(settings!.entry("default")?.text ?? "") ?? connections?.entry("mysql") ??
      settings?.entry("default") ?? settings;
    return (connection?.entry("prefix") ?? settings?.entry("prefix"))?.constant ?? "";
  }
}
