/** QueryDSL. Its Q classes are seldom checked in, so they are known by their names. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import { closestTo } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { columnOf, Entities, type Entity } from "./entities.ts";
import { importsFrom, readTypedQueries } from "./typed_queries.ts";

export const querydsl: Framework = {
  name: "QueryDSL",
  languages: JVM_LANGUAGES,
  read(code) {
    const entities = code.resolver.shared(Entities);
    const entityOf = ({ type, receiver, name, use, scope: { file } }: Expression): Entity | undefined => {
      const imported = use?.form === "read" && !receiver
        ? file.outline.imports.find(({ local }) => local === name)?.from.split(".").at(-1)
        : undefined;
      const names = [
        use?.form === "read" && name === type.name ? "" : type.name,
        /^Q\p{Lu}/u.test(receiver?.name ?? "") ? receiver!.name : "",
        imported ?? "",
      ];
      const found = names.flatMap((name) => name.startsWith("Q") ? entities.named(name.slice(1)) : []);
      return closestTo(file, found.map((entity) => ({ entity, file: entity.type.file })))[0]?.entity;
    };
    readTypedQueries(code, code.files.filter((file) => importsFrom(file, "com.querydsl")), {
      tableOf: (expression) => entityOf(expression)?.table,
      columnOf(table, name): string | undefined {
        const entity = entityOf(table);
        return entity && columnOf(entity, name)?.key;
      },
    });
  },
};
