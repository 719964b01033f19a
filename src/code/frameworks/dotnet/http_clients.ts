/** Requests by HttpClient, RestSharp, WebClient, Refit and WebApiClient, and the services that Aspire names. */

import { withoutAsync } from "../../languages/csharp/library.ts";
import type { TextRule } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { against, hasPath } from "../urls.ts";
import { settingReadBy } from "./configuration.ts";
import { lineageOf, propertyOf } from "./dotnet.ts";

const CLIENT_CALL =
  /^(Get|Post|Put|Patch|Delete)(String|Stream|ByteArray|FromJson|AsJson|Json)?Async(AsyncEnumerable)?$|^(Download|Upload)(String|Data|Values|File)(Task)?(Async)?$/;

export const dotnetHttpClients: Framework = {
  name: ".NET HTTP clients",
  languages: ["csharp"],
  read(code) {
    nameAspireServices(code);
    const rule = urlRule(code);
    const bases = baseAddresses(code, rule);
    const state = (
      request: Expression,
      urlOf: (call: Expression) => Expression | undefined,
      methodOf: (call: Expression) => string | undefined,
    ): void => {
      const named = request.receiver?.name === "CreateClient" ? request.receiver.argument(0)?.constant : undefined;
      const own = request.receiver && propertyOf(request.receiver, "BaseAddress")?.texts(rule)[0];
      const contexts = inCallContexts(request, (call) => {
        const urls = urlOf(call)?.texts(rule).filter(hasPath);
        return urls?.length ? { urls, method: methodOf(call) } : undefined;
      });
      for (const { result: { urls, method }, site: { scope: symbol, line } } of contexts) {
        const base = own ?? bases.get(named ? clientKey(request, named) : request.scope.owner!) ??
          bases.get(symbol.owner!);
        for (const url of urls) code.consume("http", { key: against(base, url), method, symbol, line });
      }
    };
    for (const call of code.calls(CLIENT_CALL)) {
      const isClient = /^(Http|Web)Client$/.test(call.receiver?.type.name ?? "") || /(From|As)Json/.test(call.name);
      const method = /^[A-Z][a-z]+/.exec(withoutAsync(call.name))![0].replace("Download", "Get").replace(
        "Upload",
        "Post",
      );
      if (isClient && !call.target) state(call, (each) => each.argument(0, "requestUri"), () => method.toUpperCase());
    }
    for (const creation of code.uses("new", "HttpRequestMessage", "RestRequest")) {
      const [urlAt, methodAt] = creation.name === "RestRequest" ? [0, 1] : [1, 0];
      state(
        creation,
        (each) => each.argument(urlAt) ?? propertyOf(each, "RequestUri"),
        (each) => verbOf(each.argument(methodAt) ?? propertyOf(each, "Method")),
      );
    }
    for (const call of code.calls("Create", "CreateHttp")) {
      if (/WebRequest$/.test(call.receiver?.name ?? "")) {
        state(call, (each) => each.argument(0), (each) => verbOf(propertyOf(each, "Method")));
      }
    }
    for (const attribute of code.annotations(/^(Http)?(Get|Post|Put|Delete|Patch)$/)) {
      const { scope: symbol, name } = attribute;
      const [url, { owner }] = [attribute.argument(0)?.text, symbol];
      if (!url || owner?.symbol.kind !== "interface") continue;
      if (name.startsWith("Http") && !lineageOf(code, owner).some((type) => type.name === "IHttpApi")) continue;
      // Refit appends a path to the base address, whatever it starts with.
      const key = (bases.get(owner) ?? "").replace(/\/$/, "") + url.replace(/^(?!\w+:)\/?/, "/");
      code.consume("http", { key, method: name.replace("Http", "").toUpperCase(), symbol });
    }
  },
};

function verbOf(method: Expression | undefined): string | undefined {
  return /^(GET|POST|PUT|DELETE|PATCH|HEAD)$/.exec((method?.constant ?? method?.name ?? "").toUpperCase())?.[0];
}

/** Knows the text of a `Uri`, of a setting, and of a helper that joins the parts of a URL. */
function urlRule(code: Codebase): TextRule {
  const rule: TextRule = (part) => {
    const isUri = part.use?.form === "new" && /^(Uri|)$/.test(part.name);
    if (isUri || (part.use?.form === "call" && /^(Combine(Ur[il]s?)?|JoinUr[il]s?)$/.test(part.name))) {
      const pieces = part.arguments.filter(({ receiver }) => receiver?.name !== "UriKind");
      return code.resolver.bounded(undefined, () => pieces.map((each) => each.texts(rule)[0]).join("/"));
    }
    if (part.name === "AddQueryString") return part.argument(0)?.text;
    const key = settingReadBy(part);
    return key && code.setting(key, part.scope.file);
  };
  return rule;
}

/** Two repositories may give one name to different clients. */
function clientKey({ scope }: Expression, name: string): string {
  return `${scope.file.repository}/${name}`;
}

/** By a typed client's class, or a named client's key. */
function baseAddresses(code: Codebase, rule: TextRule): Map<Declared | string, string> {
  const bases = new Map<Declared | string, string>();
  for (const registration of code.calls(/^Add(HttpClient|RefitClient|HttpApi)$/)) {
    const address = [registration, ...registration.continuations].flatMap((call) =>
      call.arguments.flatMap(({ body }) => body)
    )
      .find(({ name }) => name === "BaseAddress" || name === "HttpHost")?.argument(0)?.texts(rule)[0];
    const name = registration.argument(0)?.constant;
    const clients = [
      name && clientKey(registration, name),
      ...registration.typeArguments.map(({ declared }) => declared),
    ];
    for (const client of clients) if (client && address) bases.getOrInsert(client, address);
  }
  return bases;
}

/** `builder.AddProject<Projects.Catalog_API>("catalog-api")` names the project Catalog.API. */
function nameAspireServices(code: Codebase): void {
  for (const call of code.calls("AddProject")) {
    const [name, [project]] = [call.argument(0)?.constant, call.typeArguments];
    const file = code.files.find(({ outline: { path }, repository }) =>
      repository === call.scope.file.repository && path.endsWith(".csproj") &&
      path.slice(path.lastIndexOf("/") + 1, -".csproj".length).replace(/\W/g, "_") === project?.name
    );
    if (file && name) code.nameService(file, name);
  }
}
