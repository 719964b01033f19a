/** HTTP clients that are interfaces with annotations: Feign, Spring's `@HttpExchange`, Retrofit and Forest. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { carriersOf, type Composed, elementOf, imports } from "./annotations.ts";
import { textWithSettings } from "./placeholders.ts";
import { methodsOf } from "./routes.ts";
import { Mappings } from "./spring_mappings.ts";

const ABSOLUTE_URL = /^(\w+:\/\/[^/]*)(.*)$/s;

interface Client {
  /** A URL or a path. */
  base: string;
  service?: string;
  /** Its address is a setting that the source does not hold, so it may be another company's. */
  isOpen?: boolean;
}

export const declaredClients: Framework = {
  name: "Declared HTTP clients",
  languages: JVM_LANGUAGES,
  read(code) {
    const feigns = carriersOf(code, /^FeignClient$/);
    const exchanges = code.annotations(/^(Http|Get|Post|Put|Delete|Patch)Exchange$/)
      .map(({ scope }) => scope.symbol.kind === "method" ? scope.owner! : scope)
      .filter(({ symbol }) => symbol.kind === "interface");
    const clients = new Map<Declared, Client>([
      ...exchanges.map((type) => [type, { base: "" }] as const),
      ...feigns.entries().map(([type, [chain]]) => [type, feignClient(code, chain!)] as const),
    ]);
    const mappings = clients.size > 0 ? new Mappings(code) : undefined;
    for (const [type, client] of clients) {
      const outer = mappings!.ofClass(type);
      for (const { method: { declared }, declarations } of methodsOf(code, type)) {
        for (const { path, method } of mappings!.ofMethod(declarations, outer)) {
          request(code, declared, client, path, method);
        }
      }
    }
    for (const line of code.annotations("RequestLine")) {
      const [method, path = ""] = line.argument(0, "value")?.text.trim().split(/\s+/) ?? [];
      request(code, line.scope, clients.get(line.scope.owner!) ?? { base: "", isOpen: true }, path, method);
    }
    for (const annotation of code.annotations(/^(GET|POST|PUT|DELETE|PATCH|HEAD|HTTP|Get|Post|Put|Delete|Patch)$/)) {
      const path = textWithSettings(code, annotation.argument(0, "value", "path", "url"));
      // JAX-RS has these names too, without arguments.
      if (!path || (/[a-z]/.test(annotation.name) && !imports(annotation, /^com\.dtflys\.forest/))) continue;
      const method = annotation.argument(-1, "method")?.constant ?? annotation.name.toUpperCase();
      if (annotation.scope.owner) request(code, annotation.scope, retrofitClient(code, annotation), path, method);
    }
  },
};

function feignClient(code: Codebase, chain: Composed): Client {
  const text = (...names: string[]): string => textWithSettings(code, elementOf(code, chain, ...names)[0]) ?? "";
  const [url, path] = [text("url"), text("path")];
  // A name may be written as a URL, with a path after it.
  const [service, ...below] = text("value", "name", "serviceId").replace(/^\w+:\/\//, "").split("/");
  if (url.includes("{")) return { base: path, service, isOpen: true };
  if (!url) return { base: `${below.join("/")}/${path}`, service };
  const base = `${url.includes("://") ? "" : "http://"}${url}/${path}`;
  // A developer's address says less than the name does.
  return { base, service: /\/\/(localhost|[\d.]+)([:/]|$)/.test(base) ? service : undefined };
}

function retrofitClient(code: Codebase, { scope }: Expression): Client {
  const client = code.annotationOf(scope.owner!, /^(RetrofitClient|BaseRequest)$/);
  const base = textWithSettings(code, client?.argument(-1, "baseUrl", "baseURL")) ?? "";
  return { base: base.includes("{") ? "" : base, service: client?.argument(-1, "serviceId")?.constant };
}

function request(
  code: Codebase,
  symbol: Declared,
  { base, service, isOpen }: Client,
  path: string,
  method?: string,
): void {
  const whole = ABSOLUTE_URL.test(path) || !base ? path : `${base}/${path}`;
  const [, origin = "", rest = whole] = ABSOLUTE_URL.exec(whole) ?? [];
  const key = origin +
    routePath(rest.replace(/^\/*\$?\{[^{}]*\}/, (start) => isOpen || start.includes(".") ? "" : start));
  code.consume("http", {
    key,
    symbol,
    method,
    service: service || undefined,
    certainty: isOpen ? "guessed" : "resolved",
  });
}
