/** What a script takes from other modules, and what it passes on under another name. */

import type { Import } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { childOfType, field, type Syntax, withoutComments } from "../../parsing/syntax.ts";

export function stringContent(source: SourceText, literal: Syntax | undefined): string {
  return source.of(literal).slice(1, -1);
}

/** The names in an `import` statement, or in an `export` statement that declares nothing. */
export function importsOf(source: SourceText, statement: Syntax): Import[] {
  const from = stringContent(source, field(statement, "source"));
  const clauses = childOfType(statement, "import_clause")?.children ?? statement.children;
  const imports = clauses.flatMap((clause): Import[] => {
    switch (clause.type) {
      case "identifier":
        return [{ local: source.of(clause), from, name: "default" }];
      case "namespace_import":
      case "namespace_export":
        return [{ local: source.of(clause.children[0]), from, name: "*" }];
      case "named_imports":
      case "export_clause":
        return withoutComments(clause).map((specifier) => {
          const name = source.of(field(specifier, "name"));
          return { local: source.of(field(specifier, "alias")) || name, from, name };
        });
      default:
        return [];
    }
  });
  const exportsAll = statement.type === "export_statement" && imports.length === 0 && from;
  return exportsAll ? [{ local: "*", from, name: "*" }] : imports;
}

/** The module in `require("x")` or `import("x")`, if `node` is such a call. */
export function loadedModule(source: SourceText, node: Syntax | undefined): string | undefined {
  if (node?.type !== "call_expression" || !/^(require|import)$/.test(source.of(field(node, "function")))) return;
  return stringContent(source, childOfType(field(node, "arguments"), "string")) || undefined;
}

/** The variables that a parameter list or a pattern binds, each with the property that it takes. */
export function boundNames(source: SourceText, pattern: Syntax | undefined): { name: string; key: string }[] {
  if (!pattern || pattern.field === "right" || pattern.type === "type_annotation") return [];
  if (pattern.type === "identifier" || pattern.type === "shorthand_property_identifier_pattern") {
    return [{ name: source.of(pattern), key: pattern.type === "identifier" ? "" : source.of(pattern) }];
  }
  if (pattern.type === "pair_pattern") {
    return boundNames(source, field(pattern, "value")).map(({ name }) => ({
      name,
      key: source.of(field(pattern, "key")),
    }));
  }
  return pattern.children.flatMap((child) => child.field === "value" ? [] : boundNames(source, child));
}
