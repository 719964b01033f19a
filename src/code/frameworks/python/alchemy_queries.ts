/** What the calls of SQLAlchemy and SQLModel read and write. `User.name` in a condition is a use of the field itself. */

import type { Access } from "../../facts/fact.ts";
import { Models } from "../../languages/python/models.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { elementOf, ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { keysOf, keywordsOf } from "./calls.ts";
import type { Entities, Entity } from "./entities.ts";

const TAKES_ROWS = /^(add|add_all|merge|delete|update|insert|bulk_save_objects|bulk_(insert|update)_mappings)$/;
const READS = /^(select|query|select_from|get|get_one|get_or_404|(outer)?join)$/;
const NAMES_COLUMNS = /^(filter_by|values|update|sqlmodel_update|model_validate)$/;

export function readAlchemyQueries(code: Codebase, entities: Entities): void {
  const models = code.resolver.shared(Models);
  const mapped = (entity: Entity | undefined): Entity | undefined =>
    entity && !models.isManaged(ownType(entity.model)) ? entity : undefined;
  const state = (call: Expression, key: string, access: Access, line = call.line): void =>
    code.consume("table", { key, access, symbol: call.scope, line });
  /** A pydantic object, or its dump, fills the columns that are named like its fields. */
  const stateCopied = (call: Expression, { columns }: Entity, given: Expression | undefined): void => {
    const source = given && /^(model_dump|dict)$/.test(given.name) ? given.receiver : given;
    for (const [name, key] of source?.type.declared ? columns : []) {
      if (code.resolver.members.find(source!.type, name).length > 0) state(call, key, "writes");
    }
  };
  /** The entity of the query or statement that a call continues. */
  const subjectOf = ({ receiver }: Expression): Entity | undefined =>
    receiver &&
    mapped(
      entities.of(models.modelOf(receiver)) ?? receiver.receivers.map((each) => entities.named(each)).find(Boolean),
    );
  const isChanged = (call: Expression): boolean =>
    call.continuations.some(({ name }) => name === "update" || name === "delete") && !/^get/.test(call.name);

  for (const call of code.calls(TAKES_ROWS).filter((each) => !each.target && !isCollection(each.receiver))) {
    const given = call.argument(0, "instance");
    const rows = given
      ? [given, ...given.items].map((each) => entities.named(each) ?? entities.of(elementOf(each.type)))
      : [];
    const own = /^(update|delete|insert)$/.test(call.name) && call.receiver &&
      (entities.of(models.modelOf(call.receiver)) ?? entities.named(call.receiver));
    for (const entity of new Set(own ? [own] : rows)) if (mapped(entity)) state(call, entity!.table, "writes");
  }
  for (
    const call of code.calls(READS).filter((each) => !each.target && !isChanged(each) && !isCollection(each.receiver))
  ) {
    const named = call.arguments.slice(0, /^(select|query)$/.test(call.name) ? undefined : 1)
      .flatMap((each) => each.receiver?.name === "func" ? each.arguments : [each]);
    for (const each of named.filter(({ use }) => use)) {
      const entity = mapped(entities.named(each) ?? entities.named(each.receiver));
      if (entity && (each.target === entity.model || each.receiver?.target === entity.model)) {
        state(call, entity.table, "reads");
      }
    }
  }
  // A session saves a loaded row's changes at its next commit, without another call.
  for (const write of code.uses("write", /./)) {
    const entity = has(write.use!.on, "self") ? undefined : mapped(entities.named(write.receiver));
    if (entity?.columns.has(write.name)) state(write, entity.table, "writes");
  }
  for (const creation of code.calls(...entities.names)) {
    const entity = creation.use!.named ? mapped(entities.named(creation)) : undefined;
    if (entity) stateCopied(creation, entity, creation.argument(-1, "**"));
  }
  for (const read of code.uses("read", "query")) {
    const entity = mapped(entities.named(read.receiver));
    if (entity && !(isChanged(read) && !read.continuations.some(({ name }) => /^(get|first|one)/.test(name)))) {
      state(read, entity.table, "reads");
    }
  }
  for (const call of code.calls(NAMES_COLUMNS)) {
    const entity = call.target ? undefined : subjectOf(call);
    if (!entity) continue;
    const access = call.name === "filter_by" ? "reads" : "writes";
    const dictionaries = [call.argument(0), call.argument(-1, "update", "values")].flatMap((each) => each ?? []);
    for (const [name, line] of [...keywordsOf(call), ...dictionaries.flatMap(keysOf)]) {
      if (entity.columns.has(name)) state(call, entity.columns.get(name)!, access, line);
    }
    if (access === "writes") stateCopied(call, entity, call.argument(0));
    // `update({User.name: name})`
    for (const { direct } of dictionaries) {
      const fields = has(direct.value, "entries") ? direct.value.entries.map(([key]) => direct.sibling(key)) : [];
      for (const field of fields) {
        if (field.target && entities.named(field.receiver) === entity) field.retarget([field.target], "writes");
      }
    }
  }
}

function isCollection(receiver: Expression | undefined): boolean {
  return /^(\[\]|\{\}|[Ss]et|[Ll]ist|[Dd]ict|String|str)$/.test(receiver?.type.name ?? "");
}
