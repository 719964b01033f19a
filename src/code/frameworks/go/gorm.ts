/** GORM and xorm: a query names its table by a struct or a text, and its last call says whether it writes. */

import { gormSetting } from "../../languages/go/tags.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { isCallable, isData, isTest } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { inCallContexts } from "../call_contexts.ts";
import { isFrom, usesOf } from "./calls.ts";
import { Entities, type Entity, GORM } from "./entities.ts";
import { chainOf, Queries } from "./queries.ts";

const XORM = /xorm$/;
const ORMS = new RegExp(`${GORM.source}|${XORM.source}`);
const WRITES = /^(Create(InBatches)?|Save|Update(s|Columns?)?|Delete|FirstOrCreate|Insert(One|Multi)?)$/;
const READS = /^(Find(InBatches|AndCount)?|First(OrInit)?|Last|Take|Count|Pluck|Scan|Rows?|Get|Exist|Iterate|Sums?)$/;
const CHANGES_ASSOCIATION = /^(Append|Replace|Delete|Clear)$/;

interface Query {
  entity: Entity;
  chain: Expression[];
  /** The table as written, with any alias. */
  from?: string;
}

export const gorm: Framework = {
  name: "GORM",
  languages: ["go"],
  read(code) {
    if (!code.importsAny(ORMS)) return;
    const entities = new Entities(code);
    for (const { symbol, owner } of code.symbols.filter((each) => !isTest(each))) {
      const isGenerated = owner?.members?.has("Alias");
      if (symbol.name === "TableName" && symbol.receiver && !isGenerated && hasColumns(code, ownType(owner!))) {
        entities.of(ownType(owner!));
      }
    }
    for (const call of usesOf(code, ORMS, /^(AutoMigrate|CreateTable|Sync2?)$/)) {
      for (const { type } of call.arguments.flatMap((each) => code.resolver.shared(Flow).sourcesOf(each))) {
        entities.of(type, !isFrom(call, XORM));
      }
    }
    const found = usesOf(code, ORMS, new RegExp(`${WRITES.source}|${READS.source}|^Association$`))
      .filter((last) =>
        !last.receivers.slice(1).some(({ name }) => /^(Association|Raw|SQL|Callback|Migrator|Statement)$/.test(name))
      )
      .flatMap((last) => inCallContexts(last, (call, site) => queryOf(entities, call, site)));
    const queries = new Queries(code);
    for (const { result: { entity, chain, from }, call, site } of found) {
      const access = WRITES.test(call.name) ? "writes" : "reads";
      if (call.name !== "Association") queries.state(site, entity.table, access);
      queries.stateColumns(chain, entity, access, from);
      for (const each of chain.filter(({ name }) => /^(Preload|Joins|Association)$/.test(name))) {
        stateAssociation(code, entities, queries, entity, each);
      }
    }
    readGenerated(code, entities, queries);
  },
};

/** Seeders and migrations also have a `TableName`, and no exported field. */
function hasColumns({ resolver }: Codebase, type: Type): boolean {
  return resolver.types.lineage(type).some(({ declared }) =>
    declared?.members?.values().some(([member]) => member && isData(member) && /^\p{Lu}/u.test(member.symbol.name))
  );
}

function queryOf(entities: Entities, last: Expression, site: Expression): Query | undefined {
  const entityOf = (given: Expression | undefined): Entity | undefined => {
    const types = given ? [given.type, given.direct.type] : [];
    const direct = types.map((type) => entities.of(type, !isFrom(last, XORM))).find(Boolean);
    if (direct || !types.some((type) => type.variable ?? type.arguments[0]?.variable) || site.scope === last.scope) {
      return direct;
    }
    // A generic repository learns its model from its caller.
    const owners = last.resolver.types.lineage(site.receiver?.type ?? site.type);
    return [...site.typeArguments, ...owners.flatMap((owner) => owner.arguments)].map((type) => entities.of(type)).find(
      Boolean,
    );
  };
  for (const isWide of [false, true]) {
    const chain = chainOf(last, (call) => isFrom(call, ORMS), isWide);
    const [table, model, generic] = ["Table", "Model", "G"].map((name) => chain.find((call) => call.name === name));
    const from = table?.argument(0)?.constant?.replace(/[`"]/g, "");
    const row = /^(Count|Pluck|Scan|Update(Column)?)$/.test(last.name) && !isFrom(last, XORM)
      ? undefined
      : last.argument(0);
    if (from && !from.startsWith("(")) {
      const name = from.split(/\s/)[0]!.split(".").at(-1)!;
      const known = row && entities.known(row.type);
      return { entity: known?.table === name ? known : { table: name, columns: new Map() }, chain, from };
    }
    // Where the chain may come from a caller, a struct without a table only receives the rows.
    const isRowModel = isWide || (row && entities.known(row.type));
    const entity = generic?.typeArguments[0]
      ? entities.of(generic.typeArguments[0])
      : entityOf((model ?? table)?.argument(0) ?? (isRowModel ? row : undefined));
    if (entity) return { entity, chain };
  }
}

function stateAssociation(code: Codebase, entities: Entities, queries: Queries, start: Entity, call: Expression): void {
  const { members } = code.resolver;
  const changes = call.name === "Association" && call.continuations.some(({ name }) => CHANGES_ASSOCIATION.test(name));
  const access = changes ? "writes" : "reads";
  let entity: Entity | undefined = start;
  for (const name of call.argument(0)?.constant?.split(".") ?? []) {
    const [field] = entity?.struct ? members.find(ownType(entity.struct), name, isData) : [];
    if (!field) return;
    const between = gormSetting(field.declared.symbol, "many2many");
    entity = entities.of(members.typeOf(field));
    if (between) queries.state(call, between, access);
    if (entity) queries.state(call, entity.table, between ? "reads" : access);
  }
}

/** GORM Gen writes a query type for each model, whose `First` gives that model and whose fields are its columns. */
function readGenerated(code: Codebase, entities: Entities, queries: Queries): void {
  const { members } = code.resolver;
  const files = new Set(
    code.files.filter(({ outline }) => outline.imports.some(({ from }) => from === "gorm.io/gen/field")),
  );
  const models = new Map([...files].flatMap((file) => {
    const first = file.declared.find((each) => isCallable(each) && each.symbol.name === "First");
    const entity = first && entities.of(members.declaredType(first));
    return entity ? [[file, entity] as const] : [];
  }));
  if (models.size === 0) return;
  const names = new Set([...models.values()].flatMap(({ columns }) => [...columns.keys()]));
  const ends = code.calls(new RegExp(`${WRITES.source}|${READS.source}|ByPage$|^Update\\w*Simple$`));
  for (const site of [...ends, ...names.size > 0 ? code.uses("read", ...names) : []]) {
    const owner = site.receiver?.type.declared;
    const entity = owner && !models.has(site.scope.file) && models.get(owner.file);
    if (!entity) continue;
    if (site.use!.form === "call") {
      queries.state(
        site,
        entity.table,
        /^(Update|Create|Save|Delete|FirstOrCreate)/.test(site.name) ? "writes" : "reads",
      );
      if (site.name === "Updates") queries.stateColumns([site], entity, "writes");
    } else if (entity.columns.has(site.name)) {
      const isSet = [site, ...site.continuations].some(({ takers }) =>
        takers.some(({ name }) => name.startsWith("Update"))
      );
      queries.state(site, `${entity.table}.${entity.columns.get(site.name)}`, isSet ? "writes" : "reads");
    }
  }
}
