/** The URLs that a template leaves to its server: helpers such as `route("books.show")`, and forms with no action. */

import { lowerBound } from "../../../text/sorted.ts";
import type { Fact } from "../../facts/fact.ts";
import { UNKNOWN_TEXT } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared } from "../../resolving/program.ts";
import type { Certainty } from "../../structure/columns.ts";
import type { Codebase } from "../codebase.ts";
import { showsPage } from "./views.ts";

const TAKES_PATH = /^(url|Url|U|secure_url|site_url|base_url|to|Content)$/;
const TAKES_NAME = /^(route|url_for|path|reverse|RouteUrl|urlfor)$/;
const MAX_ROUTES = 6;

export class UrlHelpers {
  readonly #code: Codebase;
  /** By repository and name in lower case. A route without a name goes by its handler's, with and without the class. */
  #byName: Map<string, Fact[]> | undefined;
  #byView: Map<Declared, Fact[]> | undefined;
  readonly #marks = new Map<Declared, { line: number; method?: string }[]>();

  constructor(code: Codebase) {
    this.#code = code;
  }

  /** What a helper's call in a template prints. */
  textOf(part: Expression): string | undefined {
    const { use, scope } = part;
    if (use?.form !== "call" || use.on !== null || scope.file.outline.language !== "template") return undefined;
    const [first, second] = part.arguments.map(({ text }) => text);
    if (first === undefined) return undefined;
    if (TAKES_PATH.test(use.name)) {
      // ThinkPHP's `url("edit")` is an action of the view's own controller.
      const isAction = /^\w+$/.test(first) && /\/view\/.*\.html$/.test(scope.file.outline.path);
      return isAction ? `/${folderName(scope)}/${first}` : first.replace(/^(?![/{~]|\w+:)/, "/");
    }
    const controller = second && second !== UNKNOWN_TEXT ? second : folderName(scope);
    const name = use.name === "Action" ? `${controller}.${first}` : TAKES_NAME.test(use.name) ? first : undefined;
    const routes = name ? this.#named(name, scope) : [];
    return new Set(routes.map(({ key }) => key)).size === 1 ? asUrl(routes[0]!) : undefined;
  }

  /** The URLs of an element that writes none out: by ASP.NET's attributes, or a form's own page. */
  impliedBy(element: Expression, methods: readonly string[]): { key: string; certainty: Certainty }[] {
    const { scope, name: tag } = element;
    const attribute = (name: string): string | undefined => element.argument(-1, name)?.text;
    const action = attribute("asp-action");
    let routes: readonly Fact[] = [];
    if (action || attribute("asp-route")) {
      const name = attribute("asp-route") ?? `${attribute("asp-controller") ?? folderName(scope)}.${action}`;
      routes = this.#named(name, scope).filter(({ method }) =>
        !method || !attribute("method") || methods.includes(method)
      );
    } else if (attribute("asp-page")) return [{ key: attribute("asp-page")!, certainty: "resolved" }];
    else if (tag === "form" && !attribute("action") && methods[0] === "POST") {
      routes = (this.#byView ??= routesByView(this.#code)).get(scope) ?? [];
    }
    return routes.slice(0, MAX_ROUTES).map((route) => ({ key: asUrl(route), certainty: route.certainty }));
  }

  /** The method that a form's hidden field gives. */
  hiddenMethod({ scope, line }: Expression): string | undefined {
    const marks = this.#marks.getOrInsertComputed(
      scope,
      () =>
        scope.symbol.uses!.flatMap(({ form, name, line, arguments: [method] = [] }) => {
          if (form === "render" && name === "form") return { line };
          return /^method(_field)?$/.test(name) && typeof method === "string" ? { line: line + 0.5, method } : [];
        }).sort((a, b) => a.line - b.line),
    );
    return marks[lowerBound(marks.length, (index) => marks[index]!.line <= line)]?.method;
  }

  #named(name: string, { file }: Declared): readonly Fact[] {
    const routes = this.#byName ??= routesByName(this.#code);
    const find = (key: string): Fact[] | undefined => routes.get(`${file.repository} ${key.toLowerCase()}`);
    return find(name) ?? find(name.replace(/^.*[.:]/, "")) ?? [];
  }
}

function routesByName(code: Codebase): Map<string, Fact[]> {
  const routes = new Map<string, Fact[]>();
  for (const route of code.facts("http", "provides")) {
    const { symbol: { name }, owner, file } = route.symbol;
    const group = owner?.symbol.name.replace(/Controller$/, "");
    for (const key of new Set([route.name ?? name, `${group}.${name.replace(/Async$/, "")}`])) {
      addTo(routes, `${file.repository} ${key.toLowerCase()}`, route);
    }
  }
  return routes;
}

/** The routes whose handlers render each view. */
function routesByView(code: Codebase): Map<Declared, Fact[]> {
  const routes = new Map<Declared, Fact[]>();
  for (const route of code.facts("http", "provides").filter(showsPage)) {
    for (const view of new Set(code.program.targets(route.symbol, "renders"))) addTo(routes, view, route);
  }
  return routes;
}

function folderName({ file }: Declared): string {
  return file.outline.path.split("/").at(-2) ?? "";
}

function asUrl({ key }: Fact): string {
  return key.replace(/\/\{[^{}]*\?\}/g, "").replace(/\{[^{}]*\}/g, UNKNOWN_TEXT);
}
