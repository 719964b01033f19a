/** Generated models that keep their table's name in a field: go-zero's models, GoFrame's DAOs, and their like. */

import { tagOf } from "../../languages/go/tags.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isCallable, isTest, membersIn } from "../../resolving/program.ts";
import { declaredIn, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { isFrom, usesOf } from "./calls.ts";
import { Entities, type Entity } from "./entities.ts";
import { chainOf, Queries } from "./queries.ts";

const GOFRAME = /gogf\/gf.*\/(gdb|g)$/;
const WRITES = /^(Batch)?(Insert|Update|Delete|Upsert|Save|Create|Replace|Increment|Decrement|SoftDelete)/;
const READS = /^(Find|Count|List|Query|Get|Select(?!Builder))/;
const GOFRAME_READS =
  /^(All(AndCount)?|One|Scan\w*|Value|Array|Count\w*|Sum|Avg|Min|Max|Exist|Chunk|Structs?|Find\w+)$/;

export const goTableModels: Framework = {
  name: "Go table models",
  languages: ["go"],
  read(code) {
    const entities = new Entities(code);
    const models = modelsIn(code, entities);
    const modelOf = (type: Type): Entity | undefined =>
      code.resolver.types.lineage(type).map(({ declared }) => declared && models.get(declared)).find(Boolean);
    const ends = usesOf(code, GOFRAME, new RegExp(`${WRITES.source}|${GOFRAME_READS.source}`));
    if (models.size + ends.length === 0) return;
    const queries = new Queries(code);
    const flow = code.resolver.shared(Flow);
    for (const call of code.calls(new RegExp(`${WRITES.source}|${READS.source}`))) {
      const { target } = call;
      const owners = target ? flow.implementationsOf(target).flatMap(({ owner }) => owner ?? []) : [];
      const [entity, other] = new Set(owners.map((owner) => modelOf({ name: "", declared: owner, arguments: [] })));
      if (!entity || other) continue;
      const access = WRITES.test(call.name) ? "writes" : "reads";
      queries.state(call, entity.table, access);
      for (const builder of call.arguments.filter(({ type }) => /squirrel$/.test(type.library ?? ""))) {
        queries.stateColumns(chainOf(builder.direct, (each) => isFrom(each, /squirrel$/)), entity, access);
      }
      for (const name of /By(\w+)$/.exec(call.name)?.[1]?.split("And") ?? []) {
        if (entity.columns.has(name)) queries.state(call, `${entity.table}.${entity.columns.get(name)}`, "reads");
      }
    }
    // A model's own `Insert` and `Update` pass a row's fields to their statement.
    for (const [model, entity] of models) {
      for (const method of membersIn(model).filter(({ symbol }) => /^(Insert|Update|Upsert)/.test(symbol.name))) {
        const passed = code.usesIn(method).filter(({ name }) => name.startsWith("Exec")).flatMap((call) =>
          call.arguments
        );
        for (
          const read of passed.filter(({ target, name }) => target?.owner === entity.struct && entity.columns.has(name))
        ) {
          // The key and the version come last, for the condition.
          if (!/^(Id|ID|Version)$/.test(read.name)) {
            queries.state(read, `${entity.table}.${entity.columns.get(read.name)}`, "writes");
          }
        }
      }
    }
    for (const last of ends) {
      const chain = chainOf(last, (call) => isFrom(call, GOFRAME), true);
      const from = chain.find(({ name }) => /^(Model|Table)$/.test(name));
      const entity = from && (daoOf(from, modelOf) ?? namedBy(from));
      if (!entity) continue;
      const access = WRITES.test(last.name) ? "writes" : "reads";
      const alias = chain.find(({ name }) => name === "As")?.argument(0)?.constant;
      queries.state(last, entity.table, access);
      queries.stateColumns(chain, entity, access, alias && `${entity.table} ${alias}`);
    }
  },
};

/** `dao.User.Ctx(ctx)` runs `Model(dao.table)`. */
function daoOf(model: Expression, modelOf: (type: Type) => Entity | undefined): Entity | undefined {
  const owner = model.argument(0)?.receiver;
  return owner && modelOf(owner.type);
}

function namedBy(model: Expression): Entity | undefined {
  const table = model.argument(0)?.constant?.split(" ")[0];
  return table ? { table, columns: new Map() } : undefined;
}

/** By the struct that has the field. */
function modelsIn(code: Codebase, entities: Entities): Map<Declared, Entity> {
  const models = new Map<Declared, Entity>();
  const structs = Map.groupBy(
    code.symbols.filter(({ symbol }) => symbol.kind === "class"),
    ({ symbol }) => symbol.name,
  );
  for (const field of code.symbols) {
    const { symbol: { kind, name, type }, owner } = field;
    if (kind !== "field" || !/^table(Name)?$/.test(name) || type !== "string" || isTest(field)) continue;
    const [table, other] = new Set(code.resolver.shared(Flow).assignedTo(field).map(({ constant }) => constant));
    if (!table || other || !/^[\w`".]+$/.test(table)) continue;
    // GoFrame writes `entity.User` and `do.User` for `UserDao`, and go-zero's methods take the row.
    const namesakes = structs.get(owner!.symbol.name.replace(/Dao$/, "")) ?? [];
    const taken = membersIn(owner!).filter((method) =>
      isCallable(method) && /^(Insert|FindOne)$/.test(method.symbol.name)
    )
      .flatMap((method) => code.resolver.members.parametersOf(asMember(method)).flatMap(declaredIn));
    const rows = [
      ...namesakes.filter(({ file }) =>
        /^(entity|do)$/.test(file.outline.namespace) && file.project === field.file.project
      ),
      ...taken.filter((row) => membersIn(row).some(({ symbol }) => tagOf(symbol, "db", "gorm"))),
    ];
    const [entity] = rows.map((row) => entities.provide(row, table));
    models.set(owner!, entity ?? { table: table.replace(/[`"]/g, ""), columns: new Map() });
  }
  return models;
}
