/** Spring's annotated controllers, and the Feign clients that use the same annotations. */

import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isTest } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";

const MAPPING = /^(Request|Get|Post|Put|Delete|Patch)Mapping$/;

export const springMvc: Framework = {
  name: "Spring MVC",
  languages: ["java"],
  read(code) {
    for (const symbol of code.symbols) {
      const { owner } = symbol;
      if (symbol.symbol.kind !== "method" || !owner) continue;
      // A controller may leave its mappings to an interface.
      const declarations = [symbol, ...code.program.targets(symbol, "overrides")];
      const mapping = declarations.map((method) => code.annotationOf(method, MAPPING)).find(Boolean);
      if (!mapping) continue;
      const client = code.annotationOf(owner, /^FeignClient$/);
      const isHandler = !hasModifier(symbol.symbol, "abstract") && !isTest(symbol) &&
        (mapping.scope === symbol || code.annotationOf(owner, /Controller$/));
      for (const route of routesOf(code, mapping, owner, client)) {
        if (client) code.consume("http", { ...route, symbol, service: client.argument(0, "value", "name")?.constant });
        else if (isHandler) code.provide("http", { ...route, symbol });
      }
    }
  },
};

function pathsOf(mapping: Expression): string[] {
  const paths = mapping.argument(0, "value", "path")?.items.map(({ text }) => text) ?? [];
  return paths.length > 0 ? paths : [""];
}

function routesOf(
  code: Codebase,
  mapping: Expression,
  owner: Declared,
  client?: Expression,
): { key: string; method?: string }[] {
  const outer = code.resolver.types.lineage(ownType(owner))
    .map(({ declared }) => declared && code.annotationOf(declared, MAPPING)).find(Boolean);
  const prefixes = outer ? pathsOf(outer) : [client?.argument(-1, "path")?.text ?? ""];
  const verb = MAPPING.exec(mapping.name)![1]!.toUpperCase();
  const methods = verb === "REQUEST" ? mapping.argument(-1, "method")?.items.map(({ name }) => name) : [verb];
  return pathsOf(mapping).flatMap((path) =>
    (methods ?? [undefined]).flatMap((method) => prefixes.map((prefix) => ({ key: routePath(prefix, path), method })))
  );
}
