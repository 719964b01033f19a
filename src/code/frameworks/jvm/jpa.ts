/** JPA, Hibernate and Spring Data: repositories, sessions and criteria. JPQL is read with all other SQL in strings. */

import type { Access } from "../../facts/fact.ts";
import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { decapitalised } from "../../languages/java/values.ts";
import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, membersIn } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { columnOf, Entities, type Entity } from "./entities.ts";
import { readJpaEntities } from "./jpa_entities.ts";
import {
  type EntityCall,
  inheritedCalls,
  libraryBase,
  receiverType,
  stateStoreCalls,
  type StoreCall,
} from "./stores.ts";

const REPOSITORY = /^(\w*Repository(Base)?|JpaSpecificationExecutor|QuerydslPredicateExecutor)$/;
const OPERATIONS = {
  writes: /^(save(All)?(AndFlush)?|insert|persist|delete(All)?(ById)?(InBatch)?)$/,
  reads: /^(find(All|One|ById|AllById|ByIdOrNull|By)|get(One|ById|ReferenceById)|exists(ById)?|count|search|listAll)$/,
};
const DERIVED = /^(find|read|get|query|search|stream|count|exists|delete|remove)(?:\p{Lu}.*?)??By(\p{Lu}.*)$/u;
const SESSION =
  /^(EntityManager|(Stateless)?Session|(Hibernate|(Reactive)?Mongo|Elasticsearch(Rest)?|R2dbcEntity)(Template|Operations))$/;
const SESSION_GETTER = /^(get(Current)?Session|openSession|getEntityManager|getHibernateTemplate)$/;
const SESSION_OPERATIONS = {
  writes: /^(persist|merge|remove|save|saveOrUpdate|insert(All)?|update(First|Multi)?|upsert|delete|find(All)?And\w+)$/,
  reads: /^(find(All|One|ById)?|get(Reference)?|load(All)?|count|exists|aggregate|search|createCriteria)$/,
};

export const jpa: Framework = {
  name: "JPA or Spring Data",
  languages: JVM_LANGUAGES,
  read(code) {
    readJpaEntities(code);
    const entities = code.resolver.shared(Entities);
    if (entities.all.length === 0) return;
    for (const repository of code.subtypesOf(REPOSITORY)) {
      const subject = libraryBase(code, ownType(repository), REPOSITORY)?.arguments[0];
      const entity = subject && entities.of(subject);
      if (entity) {
        for (const method of membersIn(repository).filter(isCallable)) readQueryMethod(code, entity, method);
      }
    }
    readCriteria(code, stateStoreCalls(code, [...inheritedCalls(code, REPOSITORY, OPERATIONS), ...sessionCalls(code)]));
  },
};

/** A repository's method is a statement of its own, which its name or its annotation spells out. */
function readQueryMethod(code: Codebase, entity: Entity, symbol: Declared): void {
  const { name } = symbol.symbol;
  const query = code.annotationOf(symbol, /^(Native)?Query$/);
  if (!hasModifier(symbol.symbol, "abstract")) return;
  if (query) {
    // That of a document store is JSON, and names no collection.
    const isDelete = query.argument(-1, "delete")?.constant === "true";
    if (/^\s*\{|#entityName/.test(query.argument(0, "value")?.text ?? "{")) {
      const access = isDelete || code.annotationOf(symbol, /^(Modifying|Update)$/) ? "writes" : "reads";
      code.consume("table", { key: entity.table, symbol, access });
    }
    return;
  }
  const [, verb, predicate] = DERIVED.exec(name) ?? [];
  if (!predicate) return;
  // Its calls are as much the ORM's as those of `findById`.
  const calls = code.resolver.uses.callsOf(symbol).map(({ scope, line }) => ({ symbol: scope, line }));
  const consume = (key: string, access: Access): void =>
    [{ symbol }, ...calls].forEach((place) => code.consume("table", { ...place, key, access }));
  consume(entity.table, /^(delete|remove)$/.test(verb!) ? "writes" : "reads");
  for (const part of predicate.split(/(?:OrderBy|And|Or|Asc|Desc)(?=\p{Lu})/u)) {
    // What follows the longest property is a keyword such as `Between`, or a property of an associated entity.
    const words = part.replaceAll("_", "");
    const [column] = entity.columns.filter(({ property }) => {
      const spelled = property.replace(/(?:^|\.)(.)/g, (_, first) => first.toUpperCase());
      return words.startsWith(spelled) && !/^\p{Ll}/u.test(words.slice(spelled.length));
    }).sort((a, b) => b.property.length - a.property.length);
    if (column) consume(column.key, "reads");
  }
}

function sessionCalls(code: Codebase): StoreCall[] {
  const subjectsOf = (call: Expression): Type[] => call.arguments.map(({ namedType }) => namedType);
  const inSessions = (["writes", "reads"] as const).flatMap((access) =>
    code.calls(SESSION_OPERATIONS[access])
      .filter((call) => SESSION.test(receiverType(call).name) || SESSION_GETTER.test(call.receiver?.name ?? ""))
      .map((call) => ({ call, access, subjects: subjectsOf(call) }))
  );
  const roots = code.calls("from").filter((call) => has(call.argument(0)?.direct.value, "classOf")).map(
    (call): StoreCall => {
      const isChange = /^(create)?Criteria(Update|Delete)$/.test(call.receiver?.name ?? "");
      return { call, access: isChange ? "writes" : "reads", subjects: subjectsOf(call) };
    },
  );
  return [...inSessions, ...roots];
}

/** Properties in strings, as in `root.get("status")`. A root of unknown type is the one entity that its function queries. */
function readCriteria(code: Codebase, calls: readonly EntityCall[]): void {
  const entities = code.resolver.shared(Entities);
  const byScope = Map.groupBy(calls, ({ call }) => call.scope);
  for (const call of code.calls("get", "where", "and", "set", "inc", "unset", "eq")) {
    const { scope, receiver, name, line } = call;
    const property = call.argument(0)?.value;
    if (typeof property !== "string" || !receiver) continue;
    const isRoot = name === "get" && (receiver.type.name === "Root" || isSpecificationRoot(receiver));
    const isOther = name !== "get" &&
      call.receivers.some((each) => /^(Criteria(Update)?|Update|Restrictions)$/.test(each.type.name));
    if (!isRoot && !isOther) continue;
    const result = code.resolver.types.resolve(scope.symbol.type, scope);
    const typed = [receiver.type, result].map(({ name, arguments: [subject] }) =>
      subject && /^(Root|Specification|CriteriaUpdate)$/.test(name) ? entities.of(subject) : undefined
    ).find(Boolean);
    const [entity, other] = typed ? [typed] : new Set(byScope.get(scope)?.map(({ entity }) => entity));
    const column = entity && !other ? columnOf(entity, decapitalised(property)) : undefined;
    const isSet = /^(set|inc|unset)$/.test(name) ||
      call.takers.some((taker) => taker.name === "set" && taker.argument(0)?.use === call.use);
    const access: Access = isSet ? "writes" : "reads";
    if (column) code.consume("table", { key: column.key, symbol: scope, line, access });
  }
}

/** The first of a lambda's parameters, where its function also has the other two of `(root, query, builder)`. */
function isSpecificationRoot({ value, scope }: Expression): boolean {
  return has(value, "local") && /^(root|r)$/.test(scope.symbol.locals![value.local]!.name) &&
    (scope.symbol.locals!.length - value.local >= 3);
}
