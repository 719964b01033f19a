/** The fields that `@ConfigurationProperties` binds, each with its key. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { isAnnotated } from "../../languages/java/values.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember } from "../../resolving/members.ts";
import { addTo, type Declared, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType } from "../../resolving/types.ts";
import { keyBelow, snakeCase } from "../naming.ts";

const MAX_NESTING = 5;
const MAX_FIELDS = 2_000;

export class BoundSettings {
  /** A class may be bound under several prefixes. */
  readonly keysByField = new Map<Declared, string[]>();
  /** The classes and bean methods that take a section as a whole, since no field of the project's is bound. */
  readonly sections: { key: string; symbol: Declared }[] = [];

  constructor(resolver: Resolver) {
    const { types, members, uses } = resolver;
    for (const annotation of uses.find(JVM_LANGUAGES, "annotation", ["ConfigurationProperties"])) {
      const { scope } = annotation;
      const prefix = annotation.argument(0, "prefix", "value")?.constant ?? "";
      let count = 0;
      const bind = (holders: Declared[], prefix: string): void => {
        const fields = types.lineage(ownType(holders.at(-1)!)).flatMap(({ declared }) =>
          declared ? membersIn(declared) : []
        )
          .filter(({ symbol }) =>
            symbol.kind === "field" && !isAnnotated(symbol, /^(Autowired|Resource|Inject|Value)$/)
          );
        for (const field of fields) {
          if (++count > MAX_FIELDS) return;
          const key = keyBelow(prefix, snakeCase(field.symbol.name, "-"));
          const { declared } = members.typeOf(asMember(field));
          const isNested = declared?.symbol.kind === "class" && !holders.includes(declared) &&
            holders.length < MAX_NESTING;
          if (isNested) bind([...holders, declared], key);
          else addTo(this.keysByField, field, key);
        }
      };
      const type = isType(scope) ? scope : members.declaredType(scope).declared;
      if (type) bind([type], prefix);
      if (count === 0 && prefix) this.sections.push({ key: prefix, symbol: scope });
    }
  }

  /** The keys that a use of a field may mean. Of a class that is bound in several places, the getter before tells. */
  keysAt(use: Expression, field: Declared): readonly string[] {
    const keys = this.keysByField.get(field) ?? [];
    const section = keys.length > 1 ? use.receiver?.name.replace(/^get/, "").toLowerCase() : undefined;
    const narrowed = keys.filter((key) => key.replaceAll("-", "").split(".").at(-2) === section);
    return narrowed.length > 0 ? narrowed : keys;
  }
}
