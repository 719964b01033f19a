/** MyBatis statements, with their mappers' methods and their tables; and the tables of entity classes. */

import { ClassPath } from "../../languages/java/class_path.ts";
import { hasModifier } from "../../outline.ts";
import { isCallable } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Framework } from "../framework.ts";

export const mybatis: Framework = {
  name: "MyBatis",
  languages: ["mybatis", "java"],
  read(code) {
    const { program, resolver } = code;
    const mappers = Map.groupBy(program.filesIn("mybatis"), ({ outline }) => outline.namespace);
    for (const file of program.filesIn("mybatis")) {
      const [mapper, ...statements] = file.declared;
      const type = resolver.shared(ClassPath).find(file.outline.namespace, file);
      if (type) program.link(mapper!, type, "extends", mapper!.symbol.line);
      for (const statement of statements) {
        const { name, signature, line, uses = [] } = statement.symbol;
        for (const { declared } of type ? resolver.members.find(ownType(type), name, isCallable) : []) {
          if (hasModifier(declared.symbol, "abstract")) program.link(statement, declared, "overrides", line);
        }
        const written = /^<(insert|update|delete)/.test(signature)
          ? uses.find(({ form }) => form === "type")
          : undefined;
        for (const use of uses) {
          const dot = use.name.lastIndexOf(".");
          const owner = dot < 0 ? mapper : mappers.get(use.name.slice(0, dot))?.[0]?.declared[0];
          const fragment = owner?.members?.get(use.name.slice(dot + 1))?.[0];
          const access = use === written ? "writes" : "reads";
          if (use.form === "type") code.consume("table", { key: use.name, symbol: statement, line: use.line, access });
          else if (fragment) program.link(statement, fragment, "uses", use.line);
        }
      }
    }
    for (const annotation of code.annotations("TableName", "Table")) {
      const key = annotation.argument(0, "value", "name")?.constant?.replaceAll("`", "");
      if (key) code.provide("table", { key, symbol: annotation.scope });
    }
  },
};
