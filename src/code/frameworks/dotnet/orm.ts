/** What EF Core's and SqlSugar's calls read and write, also through generic repositories and tracked entities. */

import type { Access } from "../../facts/fact.ts";
import { SEQUENCE } from "../../languages/csharp/fit.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { elementOf, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { type Entity, provideEntities } from "./entities.ts";

const BUILDER = /^(DbSet|ISugarQueryable|IQueryable|I(Insert|Update|Delete|Storage)able)$/;
const STARTS_BUILDER =
  /^(Set|(Sub)?[qQ]ueryable|(Insert|Update|Delete|Storage)able|(Insert|Update|Delete)Nav|Fastest)$/;
const REPOSITORY = /Repository|Service|SimpleClient|Da[lo]|DA[LO]|Store|Bll|BLL/;
const WRITES =
  /^(As|Execute|Bulk|Batch|Fake|Soft|Hard)?(Insert|Add|Create|Update|Edit|Modify|Delete|Remove|Save(?!Changes|Entities)|Upsert|Merge|Truncate|Storageable|Fastest|Copy)/;
const READS =
  /^(As)?(Get(?!Type|DbContext)|Query|Find|Select|(Long)?Count|Any|IsAny|IsExist|Exist|First|Single|List|Page|Where|To(List|Page)|WithDetails|Max|Min|Sum|Load|Search|Order|Include)/;
const SETS_COLUMNS = /^(SetColumns(IF)?|UpdateColumns(IF)?|InsertColumns|SetProperty)$/;
const SAVES = /^(SaveChanges|SaveEntities|SaveEventAnd\w+|Commit|Complete)(Async)?$/;
const MAX_MUTATOR_DEPTH = 2;

export const dotnetOrms: Framework = {
  name: "EF Core and SqlSugar",
  languages: ["csharp"],
  read(code) {
    const entities = provideEntities(code);
    if (entities.size === 0) return;
    const statements = new Statements(code, entities);
    for (const scope of code.symbols) if (scope.symbol.uses) statements.readSymbol(scope);
  },
};

class Statements {
  readonly #code: Codebase;
  readonly #entities: Map<Declared, Entity>;
  readonly #stated = new Set<string>();

  constructor(code: Codebase, entities: Map<Declared, Entity>) {
    this.#code = code;
    this.#entities = entities;
  }

  readSymbol(scope: Declared): void {
    // `public DbSet<Order> Orders => Set<Order>()` only declares the table.
    if (scope.symbol.kind === "field" && scope.symbol.type?.includes("DbSet<")) return;
    const uses = this.#code.usesIn(scope).filter(({ use }) => /^(call|read|write)$/.test(use!.form));
    this.#stated.clear();
    for (const site of uses) {
      const entity = this.#startedBy(site);
      if (entity) this.#statement(site, entity);
    }
    if (uses.some(({ name }) => SAVES.test(name))) { for (const site of uses) this.#trackedChange(site); }
  }

  #entityOf(type: Type | undefined): Entity | undefined {
    const single = type && SEQUENCE.test(type.name) ? elementOf(type) : type;
    return single?.declared && !single.variable ? this.#entities.get(single.declared) : undefined;
  }

  /** The entity of the statement that starts at `site`. */
  #startedBy(site: Expression): Entity | undefined {
    const { name, target, use } = site;
    if (use!.form === "write") return undefined;
    if (use!.form === "read") {
      const isTable = /^(DbSet|IQueryable)</.test(target?.symbol.type ?? "") &&
        (site.type.name === "DbSet" || target!.owner?.symbol.typeParameters);
      return isTable ? this.#entityOf(site.type) : undefined;
    }
    const isGeneric = !target || target.owner?.symbol.typeParameters || target.symbol.typeParameters;
    if (!isGeneric || !(WRITES.test(name) || READS.test(name) || STARTS_BUILDER.test(name))) return undefined;
    const receiver = (site.receiver ?? site.sibling({ self: "this" })).type;
    if (BUILDER.test(receiver.name)) return undefined;
    if (STARTS_BUILDER.test(name) && BUILDER.test(site.type.name) && this.#entityOf(site.type.arguments[0])) {
      return this.#entityOf(site.type.arguments[0]);
    }
    const lineage = this.#code.resolver.types.lineage(receiver);
    const repository = lineage.find(({ name, arguments: [first] }) => REPOSITORY.test(name) && this.#entityOf(first));
    const isContext = repository ||
      lineage.some(({ name }) => /DbContext$|^IFreeSql$|SqlSugar|^I?(Db|\w*Sql)Connection$|Repository$/i.test(name));
    if (!isContext) return undefined;
    const given = this.#entityOf(site.typeArguments[0]);
    if (repository) return (WRITES.test(name) && given) || this.#entityOf(repository.arguments[0]);
    // Dapper's `Query<Order>(sql)` names its tables in the SQL.
    if (name.startsWith("Query")) return undefined;
    return given ?? (WRITES.test(name) ? this.#entityOf(site.argument(0)?.type) : undefined);
  }

  #statement(start: Expression, entity: Entity): void {
    const calls = [start, ...start.continuations.filter(({ receiver }) => BUILDER.test(receiver!.type.name))];
    const writers = calls.filter(({ name, use }) => use!.form === "call" && WRITES.test(name));
    if (writers.length === 0) this.#state(entity.table, start, "reads");
    else this.#state(entity.table, writers[0]!, "writes");
    for (const call of calls) {
      const isJoin = /Join(IF)?$|^Queryable$/.test(call.name);
      for (const joined of isJoin ? call.typeArguments.map((type) => this.#entityOf(type)) : []) {
        if (joined && joined !== entity) this.#state(joined.table, call, "reads");
      }
      for (const lambda of call.arguments) for (const site of lambda.body) this.#column(site, call);
    }
  }

  /** A use in one of a statement's lambdas. */
  #column(site: Expression, call: Expression): void {
    const { target, receiver, use } = site;
    if (!target || !receiver || target.symbol.kind !== "field") return;
    const related = /Includes?$/.test(call.name) && this.#entityOf(site.type);
    if (related) return this.#state(related.table, site, "reads");
    const entity = this.#entityOf(receiver.type);
    const column = entity?.columns.get(target);
    const isRow = use!.form === "write"
      ? WRITES.test(call.name) || SETS_COLUMNS.test(call.name)
      : has(receiver.direct.value, "lambdaOf");
    if (!column || !isRow) return;
    const isSet = namesColumnToSet(site);
    if (isSet) site.retarget([target], "writes");
    this.#state(`${entity!.table}.${column}`, site, isSet || use!.form === "write" ? "writes" : "reads");
  }

  /** EF Core saves whatever has been changed in the entities that it has loaded. */
  #trackedChange(site: Expression): void {
    const { receiver, target, use } = site;
    const entity = receiver && target && use!.form !== "read" && receiver.type.declared &&
      this.#entityOf(receiver.type);
    if (!entity || receiver.use?.form === "new") return;
    const changed = use!.form === "write" ? [target] : this.#assignedBy(target, MAX_MUTATOR_DEPTH);
    if (changed.some((property) => entity.columns.has(property))) this.#state(entity.table, site, "writes");
  }

  #assignedBy(method: Declared, depth: number): Declared[] {
    return this.#code.usesIn(method).flatMap(({ use, target, receiver }) => {
      if (!target || (receiver && !has(receiver.value, "self"))) return [];
      return use!.form === "write"
        ? [target]
        : use!.form === "call" && depth > 0
        ? this.#assignedBy(target, depth - 1)
        : [];
    });
  }

  #state(key: string, { scope: symbol, line }: Expression, access: Access): void {
    const id = `${key} ${line} ${access}`;
    if (this.#stated.size < this.#stated.add(id).size) this.#code.consume("table", { key, symbol, line, access });
  }
}

/** Whether a read in a lambda says which column a statement sets. */
function namesColumnToSet(site: Expression): boolean {
  const name = site.enclosing?.name ?? "";
  const lambda = site.enclosing?.arguments.find(({ body }) => body.some(({ value }) => value === site.value));
  // In `it => new Order { Count = it.Count + 1 }` the initializer says so itself.
  if (!lambda || !has(lambda.value, "arity") || lambda.body.some(({ use }) => use!.form === "write")) return false;
  if (!SETS_COLUMNS.test(name)) return name.startsWith("Update") && has(lambda.value.returning, "entries");
  const first = site.enclosing!.arguments.find(({ body }) => body.length > 0)?.body[0];
  return !name.startsWith("Set") || first?.value === site.value;
}
