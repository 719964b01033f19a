/** Ent generates a package of names for each schema, and builders whose methods are named after its fields. */

import { Packages } from "../../languages/go/packages.ts";
import { type Declared, isTest } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import type { Entity } from "./entities.ts";

const BUILDER = /^(\w+?)(Client|Create|UpdateOne|Update|Upsert\w*)?$/;
const STARTS = /^(Create\w*|Update\w*|Delete\w*|Query|GetX?)$/;
const SETTER = /^(?:SetNillable|Set|Add|Clear|Append)(\w+)$/;
const TEST = /(N?EQ|NotIn|In|[GL]TE?|Contains(Fold)?|Has(Prefix|Suffix)|EqualFold|IsNil|NotNil)$/;

export const ent: Framework = {
  name: "Ent",
  languages: ["go"],
  read(code) {
    if (!code.importsAny(/^entgo\.io/)) return;
    const packages = code.resolver.shared(Packages);
    /** By project and the schema's name in lower case, which is also its package's. */
    const entities = new Map<string, Entity>();
    const entityOf = ({ file }: Declared, name: string): Entity | undefined =>
      entities.get(`${file.project} ${name.toLowerCase()}`);
    for (const constant of code.symbols) {
      const { symbol: { kind, name, value }, file } = constant;
      const { members } = kind === "constant" && name === "Table" ? packages.of(file) : {};
      if (typeof value !== "string" || !members?.has("FieldID")) continue;
      const columns = [...members].filter(([each]) => each.startsWith("Field"))
        .map(([each, [field]]) => [each.slice("Field".length), String(field!.symbol.value)] as const);
      entities.set(`${file.project} ${file.outline.namespace}`, { table: value, columns: new Map(columns) });
    }
    for (const symbol of code.symbols.filter((each) => each.symbol.kind === "class" && each.members?.has("config"))) {
      const entity = entityOf(symbol, symbol.symbol.name);
      if (!entity) continue;
      code.provide("table", { key: entity.table, symbol });
      for (const [name, column] of entity.columns) {
        for (const field of symbol.members!.get(name) ?? []) {
          code.provide("table", { key: `${entity.table}.${column}`, symbol: field });
        }
      }
    }
    for (const { target, name, scope, line } of code.calls(/^[A-Z]/)) {
      if (target?.file.outline.kind !== "generated" || scope.file.outline.kind === "generated" || isTest(scope)) {
        continue;
      }
      const { table, columns } = entityOf(target, BUILDER.exec(target.owner!.symbol.name)?.[1] ?? "") ?? {};
      const field = target.symbol.receiver
        ? SETTER.exec(name)?.[1]
        : columns?.has(name)
        ? name
        : name.replace(TEST, "");
      const column = columns?.get(field ?? "");
      const writes = target.symbol.receiver && !/^(Query|Get)/.test(name);
      if (!table || !(column || STARTS.test(name))) continue;
      code.consume("table", {
        key: column ? `${table}.${column}` : table,
        access: writes ? "writes" : "reads",
        symbol: scope,
        line,
      });
    }
  },
};
