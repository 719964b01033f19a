/** What the calls of Django's ORM, and of Tortoise's, read and write. */

import type { Access } from "../../facts/fact.ts";
import { DuckTyping } from "../../languages/python/duck_typing.ts";
import { Models } from "../../languages/python/models.ts";
import { attributeOf, inherits, metaOf } from "../../languages/python/names.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { type Declared, isData } from "../../resolving/program.ts";
import { elementOf, ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { keysOf, keywordsOf } from "./calls.ts";
import { ACTIONS } from "./django_views.ts";
import type { Entities, Entity } from "./entities.ts";

const WRITES = /^a?(create|update|delete|bulk_create|bulk_update|(get|update)_or_create|create_(super)?user)$/;
const ENDS = /^a?(get|get_or_none|first|last|latest|earliest|count|exists|aggregate|in_bulk|iterator)$/;
const NARROWS =
  /^(all|filter|exclude|values|values_list|only|defer|order_by|distinct|annotate|select_related|prefetch_related|select_for_update)$/;
const CHANGES_LINKS = /^a?(add|remove|clear|set)$/;
const SAVES = /^a?(save|delete)$/;
const FILTERS = /filter|exclude|get|_or_create|create$|update$/;

export class DjangoQueries {
  readonly #code: Codebase;
  readonly #entities: Entities;
  readonly #models: Models;

  constructor(code: Codebase, entities: Entities) {
    this.#code = code;
    this.#entities = entities;
    this.#models = code.resolver.shared(Models);
  }

  read(): void {
    const code = this.#code;
    const names = new RegExp([WRITES, ENDS, NARROWS, CHANGES_LINKS, SAVES].map(({ source }) => source).join("|"));
    for (const call of code.calls(names)) {
      const { receiver, name } = call;
      if (!receiver) continue;
      const isSuper = has(receiver.value, "self") && receiver.value.self === "super";
      const type = isSuper ? code.resolver.typeOf({ self: "this" }, call.scope) : receiver.type;
      const queried = this.#managed(this.#models.modelOf(receiver)?.declared);
      const likely = type.name || !SAVES.test(name) ? type : code.resolver.shared(DuckTyping).receiverOf(call);
      const saved = SAVES.test(name) ? this.#managed(likely?.declared) : undefined;
      if (saved && !(queried && name.endsWith("delete") && type.name === "QuerySet")) this.#save(call, saved);
      else if (queried) this.#query(call, queried);
      else if (name === "save" && type.declared) this.#saveThrough(call, type.declared);
    }
    for (const call of code.calls(/^(a?get_object_or_404|get_list_or_404)$/)) {
      const entity = this.#entities.of(call.type) ?? this.#entities.of(elementOf(call.type));
      if (entity) this.#state(call, entity.table, "reads");
      for (const [lookup, line] of entity ? keywordsOf(call) : []) this.#lookUp(call, entity!, lookup, "reads", line);
    }
    for (const symbol of code.symbols.filter((each) => each.symbol.kind === "class" && each.symbol.supertypes)) {
      this.#genericView(symbol);
      this.#serializer(symbol);
    }
  }

  #managed(model: Declared | undefined): Entity | undefined {
    return model && this.#models.isManaged(ownType(model)) ? this.#entities.of(ownType(model)) : undefined;
  }

  #state(call: Expression, key: string, access: Access, line = call.line): void {
    const certainty = call.receiver?.type.isGuessed || (SAVES.test(call.name) && !call.receiver?.type.name)
      ? "guessed"
      : "resolved";
    this.#code.consume("table", { key, access, symbol: call.scope, line, certainty });
  }

  #save(call: Expression, entity: Entity): void {
    this.#state(call, entity.table, "writes");
    for (const { text } of call.argument(-1, "update_fields")?.items ?? []) this.#lookUp(call, entity, text, "writes");
    this.#signal(call, entity, call.name.endsWith("save") ? "save" : "delete");
  }

  #signal({ scope: symbol, line }: Expression, { model }: Entity, event: string): void {
    for (const key of [`pre_${event} ${model.symbol.name}`, `post_${event} ${model.symbol.name}`]) {
      if (this.#code.providersOf("message", key).length > 0) {
        this.#code.consume("message", { key, type: model, symbol, line });
      }
    }
  }

  #query(call: Expression, entity: Entity): void {
    const { name, receiver } = call;
    const between = this.#entities.of(receiver!.receiver?.type)?.between.get(receiver!.name);
    if (CHANGES_LINKS.test(name)) return this.#state(call, between ?? entity.table, "writes");
    if (between) this.#state(call, between, "reads");
    const writes = WRITES.test(name);
    const next = this.#code.resolver.uses.takersOf(call.scope).asReceiver.get(call.value as number) ?? [];
    const isLast = ENDS.test(name) ||
      !next.some((use) => [NARROWS, ENDS, WRITES].some((names) => names.test(call.sibling(use).name)));
    if (writes || isLast) this.#state(call, entity.table, writes ? "writes" : "reads");
    if (/delete|(?<!bulk_)create/.test(name)) this.#signal(call, entity, name.endsWith("delete") ? "delete" : "save");
    for (const [lookup, line] of FILTERS.test(name) ? keywordsOf(call) : []) {
      this.#lookUp(call, entity, lookup, writes && !lookup.includes("__") ? "writes" : "reads", line);
    }
    const defaults = call.argument(-1, "defaults");
    for (const [key, line] of defaults ? keysOf(defaults) : []) this.#lookUp(call, entity, key, "writes", line);
    if (name.endsWith("bulk_update")) {
      for (const { text } of call.argument(1, "fields")?.items ?? []) this.#lookUp(call, entity, text, "writes");
    } else {for (const given of [...call.arguments, ...call.entries.map(([, value]) => value)]) {
        this.#inArgument(call, entity, given, !FILTERS.test(name));
      }}
  }

  /** Field names stand as texts, as the keywords of `Q`, and inside `F`, `Sum` and the like. */
  #inArgument(call: Expression, entity: Entity, given: Expression, namesFields: boolean): void {
    const isOutside = ({ value, use }: Expression): boolean => has(value, "parameter") || use?.form === "read";
    for (const source of this.#code.resolver.shared(Flow).sourcesOf(given, isOutside)) {
      const { value, name, use } = source;
      if (typeof value === "string" && namesFields) this.#lookUp(call, entity, value.replace(/^-/, ""), "reads");
      if (use?.form !== "call" || !/^(Q|F|Sum|Count|Avg|Min|Max|Prefetch)$/.test(name)) continue;
      for (const [lookup, line] of name === "Q" ? keywordsOf(source) : []) {
        this.#lookUp(source, entity, lookup, "reads", line);
      }
      for (const inner of source.arguments) {
        this.#code.resolver.bounded(undefined, () => this.#inArgument(call, entity, inner, name !== "Q"));
      }
    }
  }

  /** `customer__city__startswith` reads a column of each table on its way. */
  #lookUp(call: Expression, start: Entity, lookup: string, access: Access, line?: number): void {
    const { members } = this.#code.resolver;
    const parts = lookup.split("__");
    let entity = start;
    for (const [index, part] of parts.entries()) {
      const column = entity.columns.get(part) ?? entity.columns.get(part.replace(/_id$/, ""));
      if (column) this.#state(call, column, access, line);
      const [field] = members.find(ownType(entity.model), part, isData);
      const type = field ? members.typeOf(field) : this.#models.reverse(ownType(entity.model), part);
      const next = this.#entities.of(type?.name === "QuerySet" ? elementOf(type) : type);
      const isJoined = call.name.endsWith("_related") ||
        (next && ![undefined, "id", "pk", "in", "isnull"].includes(parts[index + 1]));
      if (!next || !isJoined) return;
      this.#state(call, next.table, "reads", line);
      entity = next;
    }
  }

  /** A model's serializer or form writes the fields that it lists. */
  #saveThrough(call: Expression, writer: Declared): void {
    const entity = this.#entities.of(this.#models.boundTo(ownType(writer)));
    if (!entity) return;
    this.#state(call, entity.table, "writes");
    for (const key of this.#writable(writer, entity)) this.#state(call, key, "writes");
    this.#signal(call, entity, "save");
  }

  #writable(writer: Declared, { columns }: Entity): string[] {
    const listed = (name: string): string[] =>
      metaOf(this.#code.resolver, writer, name)?.items.map(({ text }) => text) ?? [];
    const [fields, left] = [listed("fields"), [...listed("exclude"), ...listed("read_only_fields")]];
    const isAll = fields.length === 0 || fields[0] === "__all__";
    return [...columns].filter(([name]) => (isAll || fields.includes(name)) && !left.includes(name)).map(([, key]) =>
      key
    );
  }

  /** A model's serializer reads the columns that it lists. */
  #serializer(symbol: Declared): void {
    const fields = metaOf(this.#code.resolver, symbol, "fields", true);
    const entity = fields && this.#entities.of(this.#models.boundTo(ownType(symbol)));
    for (const { text } of entity ? fields.items : []) {
      const key = entity!.columns.get(text) ?? entity!.columns.get(text.replace(/_id$/, ""));
      if (key) this.#code.consume("table", { key, access: "reads", symbol, line: fields!.line });
    }
  }

  /** A generic view's queries are in the library. */
  #genericView(symbol: Declared): void {
    const { resolver } = this.#code;
    const entity = inherits(resolver, symbol, /^(rest_framework|django\.views)\..*(View|ViewSet|Mixin)$/) &&
      this.#entities.of(this.#models.boundTo(ownType(symbol)));
    if (!entity) return;
    const writers = [
      ACTIONS.create![2],
      ACTIONS.update![2],
      ACTIONS.destroy![2],
      /^django.*(Create|Update|Delete)View$/,
    ];
    const isRouted = (): boolean =>
      !symbol.members?.has("http_method_names") ||
      /post|put|patch|delete/i.test(symbol.members.get("http_method_names")![0]!.symbol.signature);
    const writes = writers.some((base) => inherits(resolver, symbol, base)) && isRouted();
    this.#code.consume("table", { key: entity.table, access: writes ? "writes" : "reads", symbol });
    const serializer = writes ? attributeOf(resolver, ownType(symbol), "serializer_class")?.type.declared : undefined;
    for (const key of serializer ? this.#writable(serializer, entity) : []) {
      this.#code.consume("table", { key, access: "writes", symbol });
    }
  }
}
