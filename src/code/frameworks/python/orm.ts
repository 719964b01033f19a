/** Python's ORMs: their models, their calls, and the generic bases that projects write around them. */

import type { Access } from "../../facts/fact.ts";
import { attributeOf, libraryBase } from "../../languages/python/names.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, isType } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { readAlchemyQueries } from "./alchemy_queries.ts";
import { DjangoQueries } from "./django_queries.ts";
import { Entities, type Entity } from "./entities.ts";

const WRITES = /^(save|create|add|add_all|merge|delete|update|insert|bulk_\w+|\w+_or_create)$/;
const READS = /^(select|query|filter|filter_by|objects|get|all)$/;
/** The methods of a library's CRUD class, by how their names start. */
const LIBRARY_WRITES = /^(create|add|insert|update|upsert|delete|remove|save|bulk)/;
const LIBRARY_READS = /^(select|get|list|find|count|exists)/;
const MAX_DEPTH = 4;

export const pythonOrm: Framework = {
  name: "Python ORMs",
  languages: ["python"],
  read(code) {
    if (!code.importsAny(/^(django|tortoise|sqlalchemy|flask_sqlalchemy|sqlmodel)/)) return;
    const entities = new Entities(code);
    if (entities.names.length === 0) return;
    if (code.importsAny(/^(django|tortoise)/)) new DjangoQueries(code, entities).read();
    if (code.importsAny(/sqlalchemy|^sqlmodel/)) readAlchemyQueries(code, entities);
    readGenericBases(code, entities);
  },
};

/** A base's method works on `self` or on `self.model`, and only its caller shows which table that is. */
function readGenericBases(code: Codebase, entities: Entities): void {
  const { resolver } = code;
  const accesses = new Map<Declared, Access | undefined>();
  const accessOf = (method: Declared, depth: number): Access | undefined => {
    if (accesses.has(method) || depth > MAX_DEPTH) return accesses.get(method);
    accesses.set(method, undefined);
    const uses = code.usesIn(method);
    const namesModel = uses.some(isOwnModel) || method.owner!.symbol.typeParameters !== undefined;
    const found = uses.map((site): Access | undefined => {
      const { name, target, receiver } = site;
      if (target) return isSelf(receiver) && isCallable(target) ? accessOf(target, depth + 1) : undefined;
      const onSelf = [receiver, ...site.receivers, site.argument(0)].some((each) =>
        isSelf(each) && (each === receiver || !receiver || /session|query|objects|db/.test(site.path))
      );
      const onStore = namesModel &&
        (!receiver || /session|db|model|query/i.test(site.path) || has(receiver.direct.value, "parameter"));
      if (!onSelf && !onStore) return undefined;
      return site.use!.form === "call" && WRITES.test(name) && !isPlainUpdate(site)
        ? "writes"
        : READS.test(name) && (name !== "get" || isOwnModel(site.argument(0)))
        ? "reads"
        : undefined;
    });
    accesses.set(method, found.includes("writes") ? "writes" : found.find(Boolean));
    return accesses.get(method);
  };
  const entityBehind = (receiver: Expression): Entity | undefined => {
    const { type } = receiver;
    const given = resolver.types.lineage(type).flatMap((each) => each.arguments);
    const made = receiver.evaluated;
    return entities.of(type) ?? given.map((each) => entities.of(each)).find(Boolean) ??
      entities.named(attributeOf(resolver, type, "model")) ??
      entities.of(resolver.members.assignedType(type, "model")) ??
      entities.named(made.use?.form === "call" ? made.argument(0, "model") : undefined);
  };
  const bases = new Set(code.symbols.filter((owner) => isType(owner) && !entities.of(ownType(owner))));
  for (const call of code.calls(/^[a-z]/)) {
    const { receiver, target, name, scope: symbol, line } = call;
    if (!receiver?.type.declared) continue;
    const isLibrarys = !target && /CRUD|Repository/.test(libraryBase(resolver, receiver.type)?.name ?? "");
    const access = isLibrarys
      ? LIBRARY_WRITES.test(name) ? "writes" : LIBRARY_READS.test(name) ? "reads" : undefined
      : target && isCallable(target) && bases.has(target.owner!)
      ? accessOf(target, 0)
      : undefined;
    const entity = access && entityBehind(receiver);
    if (entity) code.consume("table", { key: entity.table, access, symbol, line });
  }
}

function isSelf(expression: Expression | undefined): boolean {
  return has(expression?.direct.value, "self");
}

function isOwnModel(expression: Expression | undefined): boolean {
  return expression !== undefined && /^_?model(_cl(as)?s)?$/.test(expression.name) && isSelf(expression.receiver);
}

/** A dictionary has an `update` too. */
function isPlainUpdate({ name, receiver }: Expression): boolean {
  return name === "update" && receiver !== undefined && !isSelf(receiver) && receiver.use?.form !== "call";
}
