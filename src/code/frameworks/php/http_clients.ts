/** Requests by Laravel's Http facade and feature tests, Guzzle, Symfony's client and cURL. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { isTest } from "../../resolving/program.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { against, hasPath } from "../urls.ts";
import { facadeOf } from "./php.ts";

const REQUEST = /^(get|post|put|patch|delete|request|send|json)(Async|Json)?$/;

export const phpHttpClients: Framework = {
  name: "PHP HTTP clients",
  languages: ["php"],
  read(code) {
    for (const call of code.calls(REQUEST)) {
      if (call.target || !isOnClient(call)) continue;
      const verb = REQUEST.exec(call.name)![1]!;
      const namesMethod = /request|send|json/.test(verb);
      state(code, call, Number(namesMethod), (each) => namesMethod ? each.argument(0)?.constant : verb);
    }
    for (const call of code.calls("curl_init", "curl_setopt")) {
      if (call.name === "curl_init") state(code, call, 0);
      else if (call.argument(1)?.name === "CURLOPT_URL") state(code, call, 2);
    }
  },
};

/** The addresses that a view builds for its scripts and forms, where the markup alone does not show them. */
export const bladeUrls: Framework = {
  name: "Blade",
  languages: ["template"],
  read(code) {
    const stated = new Set(
      code.factsOnThisSide("http", "consumes").filter(({ key }) => hasPath(key)).map(({ symbol, line }) =>
        `${symbol.file.outline.path}:${line}`
      ),
    );
    for (const view of code.symbols.filter(({ symbol }) => symbol.language === "php")) {
      view.symbol.uses?.forEach(({ name, on, line }, use) => {
        if (name !== "url" || on !== undefined || stated.has(`${view.file.outline.path}:${line}`)) return;
        for (const key of code.resolver.expression(use, view).texts().filter(hasPath)) {
          code.consume("http", { key, symbol: view.parent!, line });
        }
      });
    }
  },
};

function isOnClient(call: Expression): boolean {
  const { receiver, receivers, scope } = call;
  if (!receiver) return false;
  if (/^(Illuminate\.Support\.Facades\.)?Http$/.test(facadeOf(call) ?? "")) return true;
  if (
    isTest(scope) && has(receivers.at(-1)!.value, "self") &&
    /^(\/|http)/.test(call.arguments.at(/json$/.test(call.name) ? 1 : 0)?.text ?? "")
  ) return true;
  const { name, library = "" } = receiver.type;
  return /Client(Interface)?$|^PendingRequest$/.test(name) &&
    /^(GuzzleHttp|Symfony\..*HttpClient|Illuminate\.Http)/.test(library);
}

function state(
  code: Codebase,
  request: Expression,
  urlAt: number,
  methodOf?: (call: Expression) => string | undefined,
): void {
  const base = request.receivers.find(({ name }) => name === "baseUrl")?.argument(0) ??
    request.receiver?.evaluated.argument(0)?.entry("base_uri");
  const contexts = inCallContexts(request, (call) => {
    const urls = call.argument(urlAt)?.texts().filter(hasPath);
    return urls?.length ? { urls, method: methodOf?.(call)?.toUpperCase() } : undefined;
  });
  for (const { result: { urls, method }, site: { scope: symbol, line } } of contexts) {
    for (const url of urls) code.consume("http", { key: against(base?.texts()[0], url), method, symbol, line });
  }
}
