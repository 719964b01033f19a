/** What the calls of TypeORM, Sequelize, Mongoose and Prisma read and write. */

import type { Access } from "../../facts/fact.ts";
import { writtenEntries } from "../../languages/script/values.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { Entities, type Entity } from "./entities.ts";

const WRITES = new RegExp(
  "^(save|insert(One|Many)?|(create|update|delete)(One|Many(AndReturn)?)?|upsert|remove|soft(Delete|Remove)|restore|" +
    "destroy|bulk(Create|Write)|(in|de)crement|replaceOne|find(ById|One)And\\w+|findOrCreate)$",
);
const READS = /^(find\w*|count\w*|exists?(By)?|aggregate|groupBy|distinct|sum|max|min|paginate|createQueryBuilder)$/;
/** The first argument of these picks the rows, and the second has the values. */
const PICKS_FIRST = /^(update(One|Many)|replaceOne|find(ById|One)And\w+)$/;
const REMOVES = /^(delete|remove|destroy|soft|restore)/;
const REPOSITORY = /^((Tree|Mongo|Entity)?Repository|Model)$/;
const CONDITIONS = /^(where|select|attributes|order(By)?|AND|OR|NOT|\$and|\$or)$/;
const VALUES = /^(data|create|update|defaults|\$\w+)$/;
const CLIENT = /prisma|^(db|models?|client)$/i;
const MAX_NESTING = 4;

export const scriptOrms: Framework = {
  name: "Script ORMs",
  languages: ["script"],
  read(code) {
    const entities = new Entities(code);
    if (entities.isEmpty) return;
    for (const call of [...code.calls(WRITES), ...code.calls(READS)]) {
      // A method that the project declares makes its own calls.
      if (call.target || !call.receiver) continue;
      const named = entities.of(call.argument(0)?.use?.form === "read" ? call.argument(0)!.target : undefined);
      const entity = entityOf(code, entities, call.receiver) ?? named ?? savedEntity(entities, call);
      if (entity) readCall(code, entity, call, call.arguments.slice(named ? 1 : 0));
    }
  },
};

function entityOf(code: Codebase, entities: Entities, receiver: Expression): Entity | undefined {
  const { type, target, name, scope, use } = receiver;
  const repository = code.resolver.types.ancestor(type, REPOSITORY);
  const made = receiver.evaluated;
  const known = entities.of(repository?.arguments[0]?.declared) ?? entities.of(type.declared) ?? entities.of(target) ??
    (made.name === "getRepository" ? entities.of(made.argument(0)?.target) : undefined);
  if (known || !use) return known;
  // A row that a call has found, or a step of a query.
  if (use.form === "call") {
    return /^(find|scope|unscoped)/.test(name) && receiver.receiver
      ? code.resolver.bounded(undefined, () => entityOf(code, entities, receiver.receiver!))
      : undefined;
  }
  const holder = receiver.receiver;
  // The client of a transaction is the parameter of a callback.
  const isModelName = holder
    ? CLIENT.test(holder.name) || has(holder.direct.value, "lambdaOf")
    : /^\p{Lu}/u.test(name) && target?.symbol.kind !== "class";
  return isModelName ? entities.named(name, scope) : undefined;
}

/** `manager.save(order)` */
function savedEntity(entities: Entities, call: Expression): Entity | undefined {
  return /manager$/i.test(call.receiver!.name) ? entities.of(call.argument(0)?.type.declared) : undefined;
}

function readCall(code: Codebase, { table, columns }: Entity, call: Expression, given: Expression[]): void {
  const { name, scope: symbol } = call;
  const steps = name === "createQueryBuilder" ? call.continuations : [];
  // TypeORM's `create` only makes an object.
  const isTypeOrm = code.resolver.types.ancestor(call.receiver!.type, /Repository$|^EntityManager$/) !== undefined;
  if (isTypeOrm && name === "create" && !call.takers.some((taker) => WRITES.test(taker.name))) return;
  const writes = WRITES.test(name) || steps.some((step) => WRITES.test(step.name));
  code.consume("table", { key: table, symbol, line: call.line, access: writes ? "writes" : "reads" });
  const note = (field: string, line: number, access: Access): void => {
    if (columns.has(field)) code.consume("table", { key: `${table}.${columns.get(field)}`, symbol, line, access });
  };
  const readObject = (value: Expression, access: Access, depth: number): void => {
    for (const { evaluated } of depth < MAX_NESTING ? value.items : []) {
      for (const entry of writtenEntries(evaluated)) {
        const line = evaluated.scope.file === symbol.file ? entry.line : call.line;
        if (CONDITIONS.test(entry.key)) readObject(entry.value, "reads", depth + 1);
        else if (VALUES.test(entry.key) && !columns.has(entry.key)) readObject(entry.value, access, depth + 1);
        else note(entry.key, line, access);
      }
    }
  };
  const picksFirst = given.length > 1 && (PICKS_FIRST.test(name) || (isTypeOrm && /^update$|crement$/.test(name)));
  given.forEach((value, position) => {
    const sets = writes && !REMOVES.test(name) && position === Number(picksFirst);
    readObject(value, sets ? "writes" : "reads", 0);
    if (sets && typeof value.value === "string") note(value.value, call.line, "writes");
  });
  for (const step of steps) {
    const [first] = step.arguments;
    if (!first) continue;
    readObject(first, /^(set|values)$/.test(step.name) ? "writes" : "reads", 0);
    for (const [, field] of first.text.matchAll(/(?<![:\w])(\w+)(?![\w.])/g)) note(field!, step.line, "reads");
  }
  if (name !== "save") return;
  // `order.status = paid` before `save(order)` or `order.save()`.
  const saved = (given[0] ?? call.receiver!).direct.value;
  for (const use of symbol.symbol.uses!.slice(Math.max(0, call.value as number - 200), call.value as number)) {
    const isOnSaved = use.form === "write" && use.on !== undefined && call.sibling(use.on).direct.value === saved;
    if (isOnSaved) note(use.name, use.line, "writes");
  }
}
