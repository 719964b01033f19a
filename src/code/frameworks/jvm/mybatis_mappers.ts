/** The SQL of MyBatis statements, in XML and in annotations, and what the names in a mapper's XML mean. */

import { ClassPath } from "../../languages/java/class_path.ts";
import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { flattenSql } from "../../languages/mybatis/dynamic_sql.ts";
import { has, hasModifier } from "../../outline.ts";
import { SourceText } from "../../parsing/source_text.ts";
import { parseXml } from "../../parsing/xml.ts";
import { addTo, closestTo, type Declared, isCallable, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { joinPieces, type SqlPiece, type SqlSource } from "../data/sql.ts";

/** Fragments may include each other, in a circle or many times over. */
const MAX_INCLUDES = 100;
const MAX_CHARS = 100_000;
const PROPERTY = /\$\{([\w.]{1,100})\}/g;

export function tagOf({ symbol }: Declared): string {
  return /^<(\w+)/.exec(symbol.signature)?.[1] ?? "";
}

export class Mappers {
  /** Without fragments and result maps. */
  readonly statements: Declared[] = [];
  readonly #resolver: Resolver;
  /** By "namespace.id", and by the id alone. */
  readonly #byId = new Map<string, Declared[]>();
  readonly #sql = new Map<Declared, SqlSource>();
  #byAlias: Map<string, Declared[]> | undefined;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    for (const { outline, declared } of resolver.program.filesIn("mybatis")) {
      for (const element of declared.slice(1)) {
        addTo(this.#byId, `${outline.namespace}.${element.symbol.name}`, element);
        addTo(this.#byId, element.symbol.name, element);
        if (!/^(sql|resultMap)$/.test(tagOf(element))) this.statements.push(element);
      }
    }
  }

  /** The nearest elements with a whole or a short id. There is often one for each kind of database. */
  withId(id: string, near: SourceFile): readonly Declared[] {
    return closestTo(near, this.#byId.get(id) ?? []);
  }

  /** What an id means in a mapper's XML. Several files may share a namespace. */
  find(id: string, file: SourceFile): Declared | undefined {
    return this.withId(`${file.outline.namespace}.${id}`, file)[0] ?? this.withId(id, file)[0];
  }

  /** A class by its full name or its alias, which by default is its own name in any case. */
  findClass(written: string, file: SourceFile): Declared | undefined {
    const { program } = this.#resolver;
    const name = file.outline.imports.find(({ local }) => local === written)?.from ?? written;
    if (name.includes(".")) return this.#resolver.shared(ClassPath).find(name.replaceAll("$", "."), file);
    if (/^(map|hashmap|list|string|object|date|long|integer|boolean|collection)$/i.test(name)) return undefined;
    this.#byAlias ??= Map.groupBy(
      program.typesIn(...JVM_LANGUAGES),
      (type) => aliasOf(type).toLowerCase(),
    );
    return closestTo(file, this.#byAlias.get(name.toLowerCase()) ?? [])[0];
  }

  interfaceOf(file: SourceFile): Declared | undefined {
    const { namespace } = file.outline;
    return this.#resolver.shared(ClassPath).find(namespace.includes(".") ? namespace : `.${namespace}`, file);
  }

  /** The methods that run a statement. */
  methodsOf({ file, symbol }: Declared): Declared[] {
    const type = this.interfaceOf(file);
    const methods = type ? this.#resolver.members.find(ownType(type), symbol.name, isCallable) : [];
    return methods.map(({ declared }) => declared).filter((method) => hasModifier(method.symbol, "abstract"));
  }

  /** With its fragments. What comes from another file is placed at the line that includes it. */
  sqlOf(statement: Declared): SqlSource {
    return this.#sql.getOrInsertComputed(statement, () => {
      const pieces: SqlPiece[] = [];
      let [includes, length] = [0, 0];
      const add = (element: Declared, properties: ReadonlyMap<string, string>, includedAt?: number): void => {
        const { value, uses } = element.symbol;
        const filled = (text: string): string => text.replace(PROPERTY, (whole, name) => properties.get(name) ?? whole);
        let { line } = element.symbol;
        for (const part of has(value, "parts") ? value.parts : []) {
          if (typeof part === "string") {
            length += part.length;
            pieces.push({ text: filled(part), line: includedAt ?? line, lastLine: includedAt });
            line += part.split("\n").length - 1;
            continue;
          }
          const { name, named = [] } = uses![part as number]!;
          const fragment = ++includes > MAX_INCLUDES || length > MAX_CHARS
            ? undefined
            : this.find(filled(name), element.file);
          if (!fragment) {
            pieces.push({ text: "?", line });
            continue;
          }
          const given = named.map(([name, value]): [string, string] => [name, filled(String(value))]);
          add(
            fragment,
            new Map([...properties, ...given]),
            includedAt ?? (fragment.file === statement.file ? undefined : line),
          );
        }
      };
      add(statement, new Map());
      return { ...joinPieces(pieces), symbol: statement };
    });
  }
}

function aliasOf({ symbol }: Declared): string {
  const alias = symbol.uses?.find(({ form, name }) => form === "annotation" && name === "Alias")?.arguments?.[0];
  return typeof alias === "string" ? alias : symbol.name;
}

/** The SQL in `@Select` and its like, which may be dynamic in a `<script>`. */
export function annotatedSql(code: Codebase): SqlSource[] {
  return code.annotations("Select", "Insert", "Update", "Delete", "SelectKey").flatMap((annotation) => {
    const { scope: symbol, line, target } = annotation;
    const given = annotation.argument(0, "value", "statement");
    if (target || !given) return [];
    const written = given.items.map(({ text }) => text).join(" ");
    const text = /^\s*<script>/.test(written)
      ? flattenSql(new SourceText(written), parseXml(written), 1).filter((piece) => typeof piece === "string").join(" ")
      : written;
    return { ...joinPieces([{ text, line, lastLine: symbol.symbol.line - 1 }]), symbol };
  });
}
