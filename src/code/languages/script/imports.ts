/** What a script takes from other modules, and what it passes on. */

import type { Import } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { childrenOfType, field, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { exportedAs, globalAs } from "./names.ts";
import { argumentsOf, nameOf, stringContent, unwrapped } from "./syntax.ts";

const GLOBAL_DECLARATION = /\b(\w+)['"]?: typeof import\(['"]([^'"\n]+)['"]\)(?:\[['"]|\.)(\w+)/g;

/** The names in an `import` statement, or in an `export` statement that declares nothing. */
export function importsOf(source: SourceText, statement: Syntax): Import[] {
  const specifier = field(statement, "source");
  const from = specifier ? stringContent(source, specifier) : "";
  const imports = statement.children.flatMap((clause): Import[] => {
    if (clause.type === "default_import") return [{ local: source.of(clause), from, name: "default" }];
    if (clause.type === "namespace_binding") return [{ local: source.of(clause), from, name: "*" }];
    return childrenOfType(clause, "binding").map((binding) => {
      const name = nameOf(source, binding);
      return { local: nameOf(source, field(binding, "alias") ?? binding), from, name };
    });
  });
  if (statement.type === "import_statement") return imports;
  if (imports.length === 0 && from) return [{ local: "*", from, name: "*" }];
  return imports.map((each) => ({ ...each, local: exportedAs(each.local) }));
}

/** The module in `require("x")` or `import("x")`, if `node` is such a call. */
export function loadedModule(source: SourceText, node: Syntax | undefined): string | undefined {
  const callee = node?.type === "call_expression" ? node.children[0]! : undefined;
  if (!callee || (callee.type !== "import" && (callee.type !== "identifier" || source.of(callee) !== "require"))) {
    return undefined;
  }
  const [given] = argumentsOf(node);
  const specifier = given?.type === "array" ? given.children[0] : given;
  return specifier?.type === "string" ? stringContent(source, specifier) : undefined;
}

/** The imports in `const a = require("x")`, `const { b } = require("x")` or `const c = require("x").c`. */
export function requiredBy(source: SourceText, declarator: Syntax): Import[] | undefined {
  const [pattern, value] = [field(declarator, "name"), unwrapped(field(declarator, "value"))];
  const property = value?.type === "member_expression" ? field(value, "property") : undefined;
  const call = property ? unwrapped(field(value, "object")) : value;
  const from = loadedModule(source, call);
  if (!from || !pattern) return undefined;
  if (pattern.type === "identifier") {
    const whole = call!.children[0]!.type === "import" ? "*" : "default";
    return [{ local: source.of(pattern), from, name: source.of(property) || whole }];
  }
  if (property || pattern.type !== "object_pattern") return undefined;
  return withoutComments(pattern).map((entry) => ({
    local: source.of(field(entry, "value") ?? entry),
    from,
    name: nameOf(source, entry),
  }));
}

/** The names that a tool for automatic imports lists in a declaration file. */
export function declaredGlobals(text: string): Import[] {
  return Array.from(text.matchAll(GLOBAL_DECLARATION), ([, local, from, name]) => ({
    local: globalAs(local!),
    from: from!,
    name: name!,
  }));
}
