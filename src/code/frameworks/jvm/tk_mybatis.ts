/** tk.mybatis: generic mappers over entities that have JPA's annotations. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { ownType } from "../../resolving/types.ts";
import type { Framework } from "../framework.ts";
import { columnOf, Entities } from "./entities.ts";
import { inheritedCalls, libraryBase, stateStoreCalls } from "./stores.ts";

const BASES = /^(|MySql|Ids|Condition|Example|InsertList)Mapper$/;
const OPERATIONS = { writes: /^(insert|update|delete)(\p{Lu}.*)?$/u, reads: /^(select|exists)(\p{Lu}.*)?$/u };
/** They name a property in a string. */
const EXAMPLE_CONDITION =
  /^(and|or)(EqualTo|NotEqualTo|(Not)?(Like|In|Between)|Is(Not)?Null|(Greater|Less)Than(OrEqualTo)?)$/;

export const tkMybatis: Framework = {
  name: "tk.mybatis",
  languages: JVM_LANGUAGES,
  read(code) {
    if (code.subtypesOf(BASES).every((type) => !libraryBase(code, ownType(type), BASES))) return;
    const entities = code.resolver.shared(Entities);
    stateStoreCalls(code, inheritedCalls(code, BASES, OPERATIONS));
    for (const call of code.calls(EXAMPLE_CONDITION)) {
      const subject = call.receivers.find(({ use }) => use?.form === "new")?.argument(0);
      const entity = subject && entities.get(subject.namedType.declared);
      const column = entity && columnOf(entity, call.argument(0)?.text ?? "");
      if (column) code.consume("table", { key: column.key, symbol: call.scope, line: call.line, access: "reads" });
    }
  },
};
