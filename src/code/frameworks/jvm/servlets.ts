/** Servlets that are mapped by an annotation or a registration bean, and WebSocket endpoints. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { methodsOf, pathsOf, RouteWriter } from "./routes.ts";

const SERVLET_METHOD = /^(?:do(Get|Post|Put|Delete|Patch|Head|Options)|service)$/;

export const servlets: Framework = {
  name: "Servlets",
  languages: JVM_LANGUAGES,
  read(code) {
    const routes = new RouteWriter(code);
    const provide = (holder: Declared | undefined, patterns: Expression[]): void => {
      if (!holder || patterns.length === 0) return;
      for (const { method: handler } of methodsOf(code, holder)) {
        const match = SERVLET_METHOD.exec(handler.declared.symbol.name);
        for (const path of match ? pathsOf(code, patterns.flatMap(({ items }) => items)) : []) {
          routes.provide({ handler, holder, path: path.replace(/\/\*$/, "/**"), method: match![1]?.toUpperCase() });
        }
      }
    };
    for (const annotation of code.annotations("WebServlet")) {
      provide(annotation.scope, annotation.argument(0, "value", "urlPatterns")?.items ?? []);
    }
    for (const registration of code.uses("new", "ServletRegistrationBean")) {
      const later = (name: RegExp): Expression[] =>
        registration.continuations.filter((call) => name.test(call.name)).flatMap((call) => call.arguments);
      const [servlet = later(/^setServlet$/)[0], ...patterns] = registration.arguments;
      provide(servlet?.evaluated.type.declared, [...patterns, ...later(/^(add|set)UrlMappings$/)]);
    }
    for (const annotation of code.annotations("ServerEndpoint")) {
      const holder = annotation.scope;
      const [path] = pathsOf(code, annotation.argument(0, "value")?.items ?? []);
      for (const { method: handler } of methodsOf(code, holder)) {
        if (code.annotationOf(handler.declared, /^On(Open|Message)$/)) {
          routes.provide({ handler, holder, path: path!, method: "GET" });
        }
      }
    }
  },
};
