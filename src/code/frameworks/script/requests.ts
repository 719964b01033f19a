/** The requests that scripts and pages send: by calls, by forms and links, and by URLs left for others to request. */

import { SCRIPT_LANGUAGES } from "../../languages/script/names.ts";
import {
  entryOf,
  forEachObject,
  hasObjectWith,
  type ObjectValue,
  writtenEntries,
} from "../../languages/script/values.ts";
import { has, type Use } from "../../outline.ts";
import { type TextRule, UNKNOWN_TEXT } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { symbolFilter } from "../../resolving/symbol_filter.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Certainty } from "../../structure/columns.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { Clients, isMethod, methodsIn, particularParts } from "./clients.ts";
import { UrlHelpers } from "./url_helpers.ts";

const URL_NAME = /(urls?|^action|^api|^endpoint|^localVarPath)$/i;
/** Addresses of pages and pictures. */
const OTHER_URL_NAME =
  /(base|img|image|pic|icon|avatar|logo|redirect|back|return|jump|link|page|home|web|socket|ws)_?url/i;
const NAVIGATION = /rout(e|er)\b|navigate|redirect|reLaunch|switchTab|openPage|toPage|jump/i;
/** The other keys of a menu's item. */
const MENU_KEY = /^(icon\w*|title|name|label|text|children|img|image|pic)$/;
const NO_ROUTE =
  /^(#|\w+:(?!\/\/))|\.(png|jpe?g|gif|svg|ico|webp|css|less|scss|[cm]?js|vue|woff2?|ttf|mp[34])($|\?)|^\/?pages\w*\//i;
const UPLOAD_TAG = /upload/i;

interface Place {
  symbol: Declared;
  line: number;
  certainty?: Certainty;
}

/** All that `#unsentUrls` looks for. */
const mayHoldUrls = symbolFilter((symbol) => {
  const { name, locals, uses } = symbol;
  const isWorthReading = (use: Use): boolean =>
    use.arguments !== undefined &&
    (use.on === null || mayLeavePage(use) || (use.form === "write" && URL_NAME.test(use.name)));
  return URL_NAME.test(name) || locals?.some(({ name }) => URL_NAME.test(name)) || uses?.some(isWorthReading) ||
    hasObjectWith(symbol, URL_NAME);
});

export const scriptRequests: Framework = {
  name: "HTTP clients",
  languages: SCRIPT_LANGUAGES,
  read: (code) => new RequestReader(code).read(),
};

class RequestReader {
  readonly #code: Codebase;
  readonly #helpers: UrlHelpers;
  readonly #rule: TextRule;
  readonly #clients: Clients;
  /** Each URL that a call or a form sends, after the path of its file and after that of its project. */
  readonly #sent = new Set<string>();

  constructor(code: Codebase) {
    this.#code = code;
    this.#helpers = new UrlHelpers(code);
    // State that starts as "" is filled in later, as an id is.
    this.#rule = (part) => this.#helpers.textOf(part) ?? (part.evaluated.value === "" ? UNKNOWN_TEXT : undefined);
    this.#clients = new Clients(code, this.#rule);
  }

  read(): void {
    const { symbols, files, resolver } = this.#code;
    for (const symbol of symbols) {
      symbol.symbol.uses?.forEach((use, index) => {
        if (use.form === "render" && use.named) this.#element(resolver.expression(index, symbol));
        else if (use.arguments && (use.form === "call" || use.name === "EventSource")) {
          this.#call(resolver.expression(index, symbol));
        }
      });
    }
    for (const symbol of mayHoldUrls(files)) this.#unsentUrls(symbol);
  }

  #call(call: Expression): void {
    if (call.use!.on === null && call.scope.file.outline.language === "template") return;
    const place = { symbol: call.scope, line: call.line };
    for (const { url, base, methods, isClient } of this.#clients.sentBy(call)) {
      const urls = url.texts(this.#rule);
      urls.forEach((text, index) => {
        if (!text.includes("/") && !(isClient && /^[\w-]+(\.\w+)?(\?|$)/.test(text))) return;
        // Where an `if` chooses both the URL and the method, they pair up.
        this.#state(place, text, urls.length > 1 && urls.length === methods.length ? [methods[index]!] : methods, base);
      });
    }
  }

  #element(element: Expression): void {
    const { scope: symbol, name: tag } = element;
    const isServed = symbol.file.outline.language === "template" && !/\.(wxml|axml)$/.test(symbol.file.outline.path);
    const attributes = element.use!.named!;
    if (tag.endsWith("Route")) return;
    const stated = attributes.filter(([name]) => name.endsWith("method"))
      .flatMap(([, value]) => methodsIn(element.sibling(value)));
    const methods = tag === "form" ? this.#formMethods(element, stated) : stated;
    for (const [name, value, line = element.line] of attributes) {
      const verb = /hx-(\w+)$/.exec(name)?.[1]?.toUpperCase();
      const isLink = name === "href" && tag === "a";
      const isSent = name.endsWith("action") ? !name.startsWith("asp-") : /(.url|endpoint)$/i.test(name);
      if (!(verb || (isServed && (isLink || name === "url")) || (isSent && !OTHER_URL_NAME.test(name)))) continue;
      const sent = verb ? [verb] : isLink ? ["GET"] : name === "action" && UPLOAD_TAG.test(tag) ? ["POST"] : methods;
      for (const text of element.sibling(value).texts(this.#rule)) {
        if (text.includes("/") || (isServed && /^\w+\.(do|action)\b/.test(text))) {
          this.#state({ symbol, line }, text, sent);
        }
      }
    }
    const method = tag === "a" ? ["GET"] : methods;
    for (const { key, certainty } of isServed ? this.#helpers.impliedBy(element, method) : []) {
      this.#state({ symbol, line: element.line, certainty }, key, method);
    }
  }

  /** A hidden `_method` field, which is noted as a call after the form's own line, overrides the attribute. */
  #formMethods(form: Expression, stated: string[]): string[] {
    const hidden = this.#helpers.hiddenMethod(form);
    if (hidden && isMethod(hidden)) return [hidden.toUpperCase()];
    // A script that takes the form over may choose any method.
    const isPlain = form.use!.named!.every(([name]) => /^(asp-\w+|action)$/.test(name));
    return !isPlain ? stated : form.use!.named!.some(([name]) => name.startsWith("asp-")) ? ["POST"] : ["GET"];
  }

  /** Such as `uploadUrl: base + "/upload"`, or the table `url: { list: "/order/list" }` that a mixin requests from. */
  #unsentUrls(symbol: Declared): void {
    const { resolver } = this.#code;
    const { name, kind, value, line, uses = [], locals = [] } = symbol.symbol;
    const note = (name: string, url: Expression, line: number, methods: string[] = [], certainty?: Certainty): void => {
      if (!URL_NAME.test(name) || OTHER_URL_NAME.test(name)) return;
      const isTable = has(url.value, "entries");
      // What a module keeps at its top is for any of the project's files to send.
      const sender = kind === "variable" || kind === "constant" ? symbol.file.project : symbol.file.outline.path;
      for (const entry of isTable ? writtenEntries(url) : [{ value: url, line }]) {
        for (const text of entry.value.texts(this.#rule)) {
          const isNew = text.includes("/") && !this.#sent.has(`${sender} ${text}`);
          if (isNew) this.#state({ symbol, line: entry.line, certainty }, text, methods);
        }
      }
    };
    if (kind === "constant") note(name, resolver.expression(value ?? null, symbol), line);
    forEachObject(symbol.symbol, (object, use) => {
      if (!object.entries.some(([key]) => typeof key === "string" && URL_NAME.test(key))) return;
      if (use !== undefined && NAVIGATION.test(resolver.expression(use, symbol).path)) return;
      const literal = resolver.expression(object, symbol);
      const method = literal.entry("method", "type");
      const methods = method ? methodsIn(method) : [];
      const isMenu = methods.length === 0 && use === undefined && isMenuItem(object);
      for (const { key, value, line } of writtenEntries(literal)) {
        const isOwn = key === "url" && !has(value.value, "entries");
        note(key, value, line, isOwn ? methods : [], isOwn && isMenu ? "guessed" : undefined);
      }
    });
    for (const { name, value = null } of locals) {
      const url = resolver.expression(value, symbol);
      // OpenAPI Generator builds a request's path and its options apart.
      const options = name === "localVarPath" && locals.find((local) => local.name === "localVarRequestOptions");
      const method = options ? resolver.expression(entryOf(options.value, "method") ?? null, symbol) : undefined;
      note(name, url, url.line, method && methodsIn(method));
    }
    uses.forEach((use, index) => {
      if (!use.arguments) return;
      const site = (): Expression => resolver.expression(index, symbol);
      if (use.form === "write") note(use.name, site().argument(0)!, use.line);
      if (mayLeavePage(use)) this.#leavesPage(site());
      // A URL that a template prints anywhere else, such as into a variable or an included part.
      const printed = use.on === null ? this.#helpers.textOf(site()) : undefined;
      if (printed && !this.#sent.has(`${symbol.file.outline.path} ${printed}`)) {
        this.#state({ symbol, line: use.line, certainty: "guessed" }, printed, []);
      }
    });
  }

  /** `location.href = url` and `window.open(url)` reach a server, unless the address is one of the client's own pages. */
  #leavesPage(site: Expression): void {
    if (!/(^|\.)(location(\.(href|assign|replace))?|window\.open)$/.test(site.path)) return;
    const { scope: symbol, line } = site;
    for (const text of site.argument(0)!.texts(this.#rule)) {
      const isServers = symbol.file.outline.language === "template" || /^\{\}|api\//.test(text);
      if (text.includes("/")) {
        this.#state({ symbol, line, certainty: isServers ? "resolved" : "guessed" }, text, ["GET"]);
      }
    }
  }

  #state(place: Place, url: string, methods: readonly string[], base = ""): void {
    const { project, outline } = place.symbol.file;
    const path = url.trim().replace(/^(\{\}|~)+/, "");
    if (/^[^?]*[\s，。]|^\.\.?\/|^&/.test(path) || NO_ROUTE.test(path) || particularParts(path).length === 0) return;
    this.#sent.add(`${project} ${url}`).add(`${outline.path} ${url}`);
    const prefix = /^(\w+:)?\/\//.test(path) ? "" : base.replace(/^(\{\})+/, "").replace(/\/$/, "");
    const key = prefix ? `${prefix}/${path.replace(/^\//, "")}` : path;
    for (const method of methods.length > 0 ? methods : [undefined]) {
      this.#code.consume("http", { ...place, key, method });
    }
  }
}

function isMenuItem({ entries }: ObjectValue): boolean {
  return entries.some(([key]) => typeof key === "string" && MENU_KEY.test(key));
}

function mayLeavePage({ form, name }: Use): boolean {
  return form === "write" ? name === "href" || name === "location" : /^(open|assign|replace)$/.test(name);
}
