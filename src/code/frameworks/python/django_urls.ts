/** Django's URL configuration, from the root down through each `include` and each REST framework router. */

import { DjangoSettings } from "../../languages/python/django_settings.ts";
import { Modules } from "../../languages/python/modules.ts";
import { libraryName } from "../../languages/python/names.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow, placeOf } from "../../resolving/flow.ts";
import { addTo, isTest, isType, type SourceFile } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { labelOf } from "../labels.ts";
import { callablesOf, callsOf } from "./calls.ts";
import { type Handler, handlersOfClass, handlersOfFunction, handlersOfViewSet } from "./django_views.ts";
import { fromConverters, fromRegex } from "./patterns.ts";

interface Place {
  prefix: string;
  /** Such as "shop:". */
  namespace: string;
  /** The lists and modules on the way here. */
  around: readonly unknown[];
}

interface Route {
  path: string;
  name: string | undefined;
  handler: Handler;
}

const MAX_DEPTH = 12;
const MAX_PATTERNS = 100_000;

export const djangoUrls: Framework = {
  name: "Django URLs",
  languages: ["python"],
  read(code) {
    if (!code.importsAny(/^(django|rest_framework)/)) return;
    const { resolver } = code;
    const reader = new UrlReader(code);
    const files = code.files.filter(({ declared: [module] }) =>
      module!.members?.has("urlpatterns") && !isTest(module!)
    );
    const routes = new Map(
      files.map((file) => [file, reader.inModule(file, { prefix: "", namespace: "", around: [] })]),
    );
    for (const [file, own] of routes) {
      const roots = resolver.shared(DjangoSettings).find("ROOT_URLCONF", file)
        .flatMap((setting) => resolver.shared(Modules).find(code.valueOf(setting).text, setting.file) ?? []);
      if (reader.included.has(file) && !roots.includes(file)) continue;
      // No `include` that can be read leads to it, so it may have any prefix.
      const certainty = roots.length === 0 || roots.includes(file) ? "resolved" : "guessed";
      for (const { path, name, handler: { symbol, method, contract } } of own) {
        code.provide("http", { key: routePath(path), name, symbol, method, contract, certainty });
      }
    }
  },
};

class UrlReader {
  readonly included = new Set<SourceFile>();
  readonly #code: Codebase;
  readonly #flow: Flow;
  /** The calls of `register` and of `registry.extend`, by the place where their router is made. */
  readonly #registrations = new Map<string, Expression[]>();
  #patterns = 0;

  constructor(code: Codebase) {
    this.#code = code;
    this.#flow = code.resolver.shared(Flow);
    for (const call of callsOf(code, /^(register|extend)$/)) {
      const router = call.name === "register"
        ? call.receiver
        : call.receiver?.name === "registry" && call.receiver.receiver;
      for (const made of router ? this.#flow.sourcesOf(router) : []) addTo(this.#registrations, placeOf(made), call);
    }
  }

  inModule(file: SourceFile, place: Place): Route[] {
    const bound = this.#code.resolver.shared(Modules).exportOf(file, "urlpatterns");
    const [list] = typeof bound === "object" ? bound : [];
    return list ? this.#flow.valuesOf(list).flatMap((value) => this.#inList(value, place)) : [];
  }

  #inList(list: Expression, place: Place): Route[] {
    return this.#flow.itemsOf(list).flatMap((item) => {
      const here = placeOf(item);
      if (place.around.includes(here) || place.around.length > MAX_DEPTH || ++this.#patterns > MAX_PATTERNS) return [];
      const inner = { ...place, around: [...place.around, here] };
      if (item.name === "urls" && item.receiver) return this.#inRouter(item.receiver, inner);
      if (item.name === "format_suffix_patterns") {
        return item.arguments.slice(0, 1).flatMap((each) => this.#inList(each, inner));
      }
      if (item.name === "i18n_patterns") return this.#inList(item.sibling({ items: item.use!.arguments ?? [] }), inner);
      const kind = /^django\.(?:conf\.)?urls\.(?:conf\.)?(path|re_path|url)$/.exec(libraryName(item))?.[1];
      const [pattern, view] = [item.argument(0, "route", "regex")?.text, item.argument(1, "view")];
      if (!kind || pattern === undefined || !view) return [];
      const prefix = place.prefix + (kind === "path" ? fromConverters(pattern) : fromRegex(pattern));
      const name = item.argument(3, "name")?.constant;
      return this.#inView(view, { ...inner, prefix }, name && place.namespace + name);
    });
  }

  #inView(view: Expression, place: Place, name: string | undefined): Route[] {
    const code = this.#code;
    const routes = (handlers: Handler[]): Route[] => handlers.map((handler) => ({ path: place.prefix, name, handler }));
    return this.#flow.sourcesOf(view, ({ use }) => use?.form === "call").flatMap((source) => {
      const { value, use, receiver, target } = source;
      if (source.name === "urls" || has(value, "items")) return this.#included(source, place);
      if (use?.form !== "call") {
        return callablesOf(source).filter((each) => !isType(each)).flatMap((each) =>
          routes(handlersOfFunction(code, each))
        );
      }
      if (source.name === "as_view") {
        const classes = callablesOf(receiver).filter(isType);
        return classes.flatMap((each) => routes(handlersOfClass(code, each, source.argument(0, "actions"))));
      }
      const first = source.argument(0, "arg");
      if (!first) return [];
      if (source.name === "include" && !target) {
        return this.#included(first, place, source.argument(1, "namespace")?.constant);
      }
      // A decorator that is applied on the spot.
      const guard = labelOf(source.name ? source : receiver!, 0).replace(/\(\)$/, "");
      return code.resolver.bounded([], () => this.#inView(first, place, name)).map((route) => {
        const { contract } = route.handler;
        const guards = [...guard === "csrf_exempt" ? [] : [guard], ...contract.guards ?? []];
        return { ...route, handler: { ...route.handler, contract: { ...contract, guards } } };
      });
    });
  }

  /** A module, its name, a list of patterns, or one of those paired with the name of its app. */
  #included(given: Expression, place: Place, namespace?: string): Route[] {
    const [first, app] = given.items;
    if (app?.constant) return this.#included(first!, place, namespace ?? app.constant);
    const { constant, target, scope } = given;
    const module = target?.symbol.kind === "module" ? target.file : undefined;
    const file = constant ? this.#code.resolver.shared(Modules).find(constant, scope.file) : module;
    const appName = file?.declared[0]?.members?.get("app_name")?.[0];
    const own = namespace ?? (appName && this.#code.valueOf(appName).constant);
    const inner = { ...place, namespace: own ? `${place.namespace}${own}:` : place.namespace };
    if (file ?? target?.symbol.name === "urlpatterns") this.included.add(file ?? target!.file);
    return file ? this.inModule(file, inner) : this.#inList(given, inner);
  }

  #inRouter(router: Expression, place: Place): Route[] {
    return this.#flow.sourcesOf(router).flatMap((made) => {
      const here = placeOf(made);
      if (place.around.includes(here)) return [];
      // A nested router's routes stand under one item of its parent's.
      const parent = made.name.startsWith("Nested") ? made.argument(1, "parent_prefix")?.text : undefined;
      const prefix = parent
        ? `${place.prefix}/${parent}/{${made.argument(-1, "lookup")?.text ?? "parent"}_pk}/`
        : place.prefix;
      return (this.#registrations.get(here) ?? []).flatMap((call) => {
        const other = call.name === "extend" && call.argument(0)?.receiver;
        if (other) return this.#inRouter(other, { ...place, around: [...place.around, here] });
        const path = prefix + fromRegex(call.argument(0, "prefix")?.text ?? "");
        const base = call.argument(2, "basename", "base_name")?.constant;
        return callablesOf(call.argument(1, "viewset")).filter(isType).flatMap((view) =>
          handlersOfViewSet(this.#code, view)
        )
          .map((handler) => ({
            path: `${path}/${handler.tail}`,
            name: base && place.namespace + base + handler.suffix,
            handler,
          }));
      });
    });
  }
}
