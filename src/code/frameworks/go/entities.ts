/** The tables and columns of Go's structs, by their tags and by each ORM's naming rules. */

import { gormSetting, tagOf } from "../../languages/go/tags.ts";
import { hasModifier } from "../../outline.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isCallable, membersIn } from "../../resolving/program.ts";
import { declaredIn, ownType, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { snakeCase } from "../naming.ts";
import { usesOf } from "./calls.ts";
import { settingValues } from "./settings.ts";

export interface Entity {
  table: string;
  struct?: Declared;
  /** By the name of the field. */
  columns: Map<string, string>;
}

export const GORM = /^gorm\.io\/gorm$|jinzhu\/gorm$/;

const XORM_WORD =
  /^(pk|autoincr|not|null|notnull|unique|index|created|updated|deleted|version|json|default|extends|<-|->)$|^[A-Z]+$|\(|^(\w*int|\w*text|bool|date\w*|time\w*|\w*blob|float|double|\d+)$/;
const MAX_EMBEDDING = 6;
/** GORM's own rules, which differ from other ORMs'. */
const PLURALS: [RegExp, string][] = [
  [/(equipment|information|rice|money|species|series|fish|sheep|jeans|police|news|[ti]a)$/, "$1"],
  [/person$/, "people"],
  [/child$/, "children"],
  [/(?<![a-z])(wo)?man$/, "$1men"],
  [/(matr|vert|ind)(ix|ex)$/, "$1ices"],
  [/([ti])um$/, "$1a"],
  [/sis$/, "ses"],
  [/(alias|status|bus|x|ch|ss|sh)$/, "$1es"],
  [/([^aeiouy]|qu)y$/, "$1ies"],
  [/([^f])fe$|([lr])f$/, "$1$2ves"],
  [/(s|\d)$/, "$1"],
  [/$/, "s"],
];

/** `UserIDs` is `user_ids`. */
function storedName(name: string): string {
  return snakeCase(name.replace(/(?<=[A-Z])[A-Z]+s(?![a-z])/g, (rest) => rest.toLowerCase()));
}

function pluralOf(name: string): string {
  const [ending, replacement] = PLURALS.find(([pattern]) => pattern.test(name))!;
  return name.replace(ending, replacement);
}

/** Provides each entity the first time that it is asked for. */
export class Entities {
  readonly #code: Codebase;
  readonly #known = new Map<Declared, Entity>();
  /** By project: what its naming strategy says. */
  readonly #strategies = new Map<string, { prefix: string; isSingular: boolean }>();

  constructor(code: Codebase) {
    this.#code = code;
    const settings = settingValues(code);
    for (const naming of usesOf(code, /^gorm\.io/, /^NamingStrategy$/, "new")) {
      const text = (name: string): string => naming.entry(name)?.texts(settings)[0]?.replaceAll("{}", "") ?? "";
      this.#strategies.set(naming.scope.file.project, {
        prefix: text("TablePrefix"),
        isSingular: text("SingularTable") === "true",
      });
    }
    for (const call of usesOf(code, GORM, /^SingularTable$/)) {
      this.#strategies.set(call.scope.file.project, { prefix: "", isSingular: call.argument(0)?.text === "true" });
    }
  }

  /** The entity of a struct, or of a slice of structs, that an ORM is given. */
  of(type: Type, isPlural = true): Entity | undefined {
    const struct = declaredIn(type).find(({ symbol }) => symbol.kind === "class");
    if (!struct || type.variable) return undefined;
    const known = this.#known.get(struct);
    if (known) return known;
    const { types, members } = this.#code.resolver;
    if (hasModifier(struct.symbol, "defined")) {
      return this.#code.resolver.bounded(undefined, () => this.of(types.supertypesOf(struct)[0]!, isPlural));
    }
    const naming = members.find(ownType(struct), "TableName", isCallable)[0]?.declared;
    if (naming && naming.owner !== struct) return this.of(ownType(naming.owner!));
    const named = naming && this.#code.valueOf(naming).texts(settingValues(this.#code))[0]?.replaceAll("{}", "");
    return this.provide(struct, named || this.#usualTable(struct, isPlural));
  }

  known(type: Type): Entity | undefined {
    return declaredIn(type).map((struct) => this.#known.get(struct)).find(Boolean);
  }

  provide(struct: Declared, written: string): Entity {
    return this.#known.getOrInsertComputed(struct, () => {
      const table = written.replace(/[`"]/g, "").split(".").at(-1)!;
      const entity = { table, struct, columns: new Map() };
      this.#code.provide("table", { key: table, symbol: struct });
      this.#provideColumns(entity, struct, "", MAX_EMBEDDING);
      return entity;
    });
  }

  #usualTable({ symbol, file }: Declared, isPlural: boolean): string {
    const { prefix = "", isSingular = !isPlural } = this.#strategies.get(file.project) ?? {};
    const names = [pluralOf(storedName(symbol.name)), storedName(symbol.name)].map((name) => prefix + name);
    if (isSingular) names.reverse();
    return names.find((name) => this.#code.providersOf("table", name).length > 0) ?? names[0]!;
  }

  #provideColumns(entity: Entity, struct: Declared, prefix: string, depthLeft: number): void {
    const { members } = this.#code.resolver;
    for (const field of membersIn(struct).filter(({ symbol }) => symbol.kind === "field")) {
      const { symbol } = field;
      const type = members.typeOf(asMember(field));
      if (/^-(:all)?$/.test(tagOf(symbol, "gorm", "db", "xorm", "orm") ?? "")) continue;
      if (hasModifier(symbol, "embedded") || gormSetting(symbol, "embedded") !== undefined) {
        const inner = prefix + (gormSetting(symbol, "embeddedprefix") ?? "");
        if (type.declared && depthLeft > 0) this.#provideColumns(entity, type.declared, inner, depthLeft - 1);
        if (type.name !== "Model" || !GORM.test(type.library ?? "")) continue;
        for (const column of ["id", "created_at", "updated_at", "deleted_at"]) {
          this.#code.provide("table", { key: `${entity.table}.${column}`, symbol: field });
        }
      } else if (/^\p{Lu}/u.test(symbol.name) && !this.#isAssociation(field, type)) {
        const column = prefix + columnOf(field);
        entity.columns.set(symbol.name, column);
        this.#code.provide("table", { key: `${entity.table}.${column}`, symbol: field });
      }
    }
  }

  /** A struct is stored in a column only if it says how. */
  #isAssociation({ symbol }: Declared, type: Type): boolean {
    const struct = declaredIn(type).find((each) =>
      each.symbol.kind === "class" && !hasModifier(each.symbol, "defined")
    );
    return struct !== undefined && !struct.members?.has("Scan") &&
      ["serializer", "type", "column"].every((name) => gormSetting(symbol, name) === undefined);
  }
}

function columnOf({ symbol }: Declared): string {
  const inXorm = tagOf(symbol, "xorm")?.replace(/(comment\(|default )'[^']*'\)?/g, "").split(/\s+/)
    .find((word) => word && !XORM_WORD.test(word));
  return gormSetting(symbol, "column") || inXorm?.replaceAll("'", "") || tagOf(symbol, "db", "orm")?.split(",")[0] ||
    storedName(symbol.name);
}
