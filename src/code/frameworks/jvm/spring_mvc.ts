/** The annotated controllers of Spring MVC and WebFlux. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { isAnnotated } from "../../languages/java/values.ts";
import { hasModifier } from "../../outline.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { carriersOf, hierarchyOf } from "./annotations.ts";
import { Applications } from "./applications.ts";
import { PathPrefixes } from "./path_prefixes.ts";
import { methodsOf, RouteWriter } from "./routes.ts";
import { Mappings } from "./spring_mappings.ts";

export const springMvc: Framework = {
  name: "Spring MVC",
  languages: JVM_LANGUAGES,
  read(code) {
    const mappings = new Mappings(code);
    if (mappings.carriers.size === 0) return;
    const marked = carriersOf(code, /Controller$/);
    const mapped = new Set(mappings.carriers.keys().map(({ owner }) => owner));
    const classes = code.types.filter(({ symbol }) => symbol.kind === "class" && !hasModifier(symbol, "abstract"));
    const isController = (type: Declared): boolean =>
      marked.has(type) ||
      (mappings.carriers.has(type) && isAnnotated(type.symbol, /^(Component|Service)$/)) ||
      (isAnnotated(type.symbol, /^(Component|Service)$/) && hierarchyOf(code, type).some((each) => marked.has(each)));
    const controllers = new Set(classes.filter(isController));
    const bases = new Set(controllers.values().flatMap((type) => hierarchyOf(code, type)));
    // Without a stereotype it may be switched off, or be made a bean elsewhere.
    const doubtful = classes.filter((type) =>
      mapped.has(type) && !bases.has(type) && !isAnnotated(type.symbol, /Advice$/)
    );
    const [prefixes, routes] = [new PathPrefixes(code), new RouteWriter(code)];
    const applications = code.resolver.shared(Applications);
    const servletPaths = new Map<string, string>();
    for (const holder of [...controllers, ...doubtful]) {
      const servletPath = servletPaths.getOrInsertComputed(
        holder.file.project,
        () => applications.setting(code, holder.file, "spring.mvc.servlet.path", "server.servlet-path"),
      );
      const [prefix, outer] = [prefixes.of(holder), mappings.ofClass(holder)];
      const certainty = controllers.has(holder) ? "resolved" : "guessed";
      for (const { method: handler, declarations } of methodsOf(code, holder)) {
        for (const { path, method } of mappings.ofMethod(declarations, outer)) {
          routes.provide({ handler, holder, path: `${servletPath}/${prefix}/${path}`, method, certainty });
        }
      }
    }
  },
};
