/** MyBatis-Plus: entities, and the mappers and services that work on them. MyBatis-Flex names its own alike. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { decapitalised } from "../../languages/java/values.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isType } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { snakeCase } from "../naming.ts";
import { bareName, Entities, type Entity, likeliestName, storedFields } from "./entities.ts";
import { readWrappers } from "./mybatis_wrappers.ts";
import { inheritedCalls, libraryBase, stateStoreCalls, type StoreCall } from "./stores.ts";

const BASES = /^((MPJ|Join)?Base(Mapper|Service(Impl)?)|IService|ServiceImpl|IRepository|Model|ActiveRecordMapper)$/;
/** Other libraries use the shorter names too. */
const ONLY_ITS_BASES = /^((MPJ)?BaseMapper|ServiceImpl)$/;
const OPERATIONS = {
  writes: /^((insert|update|delete|save|remove|batch)(\p{Lu}.*)?|lambdaUpdate|ktUpdate)$/u,
  reads:
    /^((select|list|page|count|exists)(\p{Lu}.*)?|get(By(Id|Ids)|OptById|One|OneOpt|Map|Obj)|query|queryChain|lambdaQuery|ktQuery)$/u,
};
const CHAINS = /^(Lambda|Kt)?(Query|Update)ChainWrapper$/;

export const mybatisPlus: Framework = {
  name: "MyBatis-Plus",
  languages: JVM_LANGUAGES,
  read(code) {
    const entities = code.resolver.shared(Entities);
    const annotated = code.annotations("TableName").map(({ scope }) => scope);
    const stores = code.subtypesOf(BASES).filter((type) => libraryBase(code, ownType(type), BASES));
    if (annotated.length + stores.length === 0) return;
    const managed = stores.flatMap((store) => {
      const entity = libraryBase(code, ownType(store), ONLY_ITS_BASES)?.arguments.at(-1);
      return entity?.declared?.symbol.kind === "class" && !entity.variable ? entity.declared : [];
    });
    for (const type of [...annotated, ...managed]) {
      if (isType(type) && !entities.get(type)) entities.add(code, entityOf(code, type));
    }
    readWrappers(code, stateStoreCalls(code, [...inheritedCalls(code, BASES, OPERATIONS), ...staticCalls(code)]));
  },
};

function entityOf(code: Codebase, type: Declared): Entity {
  const { resolver } = code;
  const { name } = type.symbol;
  const setting = (key: string): string | undefined => code.setting(`mybatis-plus.${key}`, type.file);
  const prefix = setting("global-config.db-config.table-prefix") ?? "";
  const annotation = resolver.types.lineage(ownType(type))
    .map(({ declared }) => declared && code.annotationOf(declared, /^TableName$/)).find(Boolean);
  const given = bareName(annotation?.argument(0, "value")?.constant);
  const isOn = (option: Expression | undefined): boolean => option?.constant === "true";
  const implied = setting("global-config.db-config.table-underline") === "false"
    ? decapitalised(name)
    : underlined(name);
  const table = given
    ? (isOn(annotation?.argument(-1, "keepGlobalPrefix")) ? prefix : "") + given
    : likeliestName(code, [prefix + implied, prefix + snakeCase(name), implied, name]);
  const excluded = annotation?.argument(-1, "excludeProperty")?.items.map(({ text }) => text) ?? [];
  const keepsCase = setting("configuration.map-underscore-to-camel-case") === "false";
  const columns = storedFields(resolver, type).flatMap((field) => {
    const property = field.symbol.name;
    const mapping = code.annotationOf(field, /^Table(Field|Id)$/);
    if (mapping?.argument(-1, "exist")?.constant === "false" || excluded.includes(property)) return [];
    const column = bareName(mapping?.argument(0, "value")?.constant) ??
      likeliestName(code, [keepsCase ? property : underlined(property), property], table);
    return { property, field, key: `${table}.${column}` };
  });
  return { type, table, columns };
}

/** Every capital starts a word, so `OrderDO` is `order_d_o`. */
function underlined(name: string): string {
  return name.replace(/(?<=.)(?=\p{Lu})/gu, "_").toLowerCase();
}

/** `Db.save(order)`, `ChainWrappers.lambdaUpdateChain(mapper)` and `new LambdaQueryChainWrapper<>(mapper)`. */
function staticCalls(code: Codebase): StoreCall[] {
  const helpers = code.uses("read", "Db", "ChainWrappers", "SimpleQuery").filter(({ target }) => !target);
  const calls = helpers.flatMap(({ continuations, name }) =>
    continuations.filter(({ receiver }) => receiver?.name === name)
  );
  return [...calls, ...code.uses("new", CHAINS)].map((call) => ({
    call,
    access: OPERATIONS.writes.test(call.name) || /update/i.test(call.name) ? "writes" : "reads",
    subjects: call.arguments.flatMap(({ type }) => libraryBase(code, type, BASES)?.arguments ?? type),
  }));
}
