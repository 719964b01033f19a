/** Services that Furion, ABP and ASP.NET Boilerplate serve as controllers, with routes made from their names. */

import { withoutAsync } from "../../languages/csharp/library.ts";
import { closestTo, type Declared, type SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { lowerFirst, snakeCase } from "../naming.ts";
import { actionRoutes, controllerTemplates, isAction, withTokens } from "./attribute_routes.ts";
import { attributesOf, concreteClasses, guardsOf, lineageOf, publicMethods, templatePath } from "./dotnet.ts";

interface Route {
  key: string;
  method: string;
}

type Verbs = readonly [method: string, prefix: RegExp][];

const FURION_VERBS: Verbs = [
  ["GET", /^(Get|Find|Fetch|Query)(?![a-z])/],
  ["PUT", /^(Put|Update)(?![a-z])/],
  ["DELETE", /^(Delete|Remove|Clear)(?![a-z])/],
  ["PATCH", /^Patch(?![a-z])/],
  ["POST", /^(Post|Add|Create|Insert|Submit)(?![a-z])/],
];
const ABP_VERBS: Verbs = [
  ["GET", /^Get(List|All)?/],
  ["PUT", /^(Put|Update)/],
  ["DELETE", /^(Delete|Remove)/],
  ["PATCH", /^Patch/],
  ["POST", /^(Create|Add|Insert|Post)/],
];
const SIMPLE_TYPE = /^(string|int|long|short|bool|double|float|decimal|Guid|DateTime)$/;
const APP_SERVICE = /^(I?ApplicationService|\w*CrudAppService|\w*ReadOnlyAppService)$/;

export const dynamicApis: Framework = {
  name: "Dynamic APIs",
  languages: ["csharp"],
  read(code) {
    const hosts = abpHosts(code);
    for (const service of concreteClasses(code)) {
      const isAppService = lineageOf(code, service).some(({ name }) => APP_SERVICE.test(name));
      const [host] = isAppService ? closestTo(service.file, hosts) : [];
      const routesOf = isDynamicApi(code, service)
        ? (action: Declared) => furionRoutes(code, service, action)
        : host
        ? (action: Declared) => abpRoutes(code, service, action, host.root)
        : undefined;
      if (!routesOf || isHidden(code, service)) continue;
      for (const symbol of publicMethods(code, service)) {
        if (!isAction(code, symbol) || isHidden(code, symbol)) continue;
        const contract = { guards: guardsOf(code, service, symbol) };
        for (const route of routesOf(symbol)) code.provide("http", { ...route, symbol, contract });
      }
    }
  },
};

/** The files that serve application services as controllers: ABP's with their root path, Boilerplate's without. */
function abpHosts(code: Codebase): { file: SourceFile; root?: string }[] {
  const abp = code.calls("Create").filter(({ receiver }) => receiver?.name === "ConventionalControllers");
  return [
    ...abp.map((call) => ({
      file: call.scope.file,
      root: call.argument(1)?.body.find(({ name }) => name === "RootPath")?.argument(0)?.constant ?? "app",
    })),
    ...code.calls("CreateControllersForAppServices").map(({ scope }) => ({ file: scope.file })),
  ];
}

export function isDynamicApi(code: Codebase, type: Declared): boolean {
  return lineageOf(code, type).some(({ name }) => /^IDynamic(ApiController|WebApi)$/.test(name)) ||
    attributesOf(code, type, /^Dynamic(ApiController|WebApi)$/).length > 0;
}

function isHidden(code: Codebase, declared: Declared): boolean {
  return attributesOf(code, declared, /^(RemoteService|NonController)$/).some((attribute) =>
    attribute.name === "NonController" || attribute.argument(0, "IsEnabled", "isEnabled")?.text === "false"
  );
}

function verbOf(verbs: Verbs, name: string): { method: string; rest: string } {
  const [method, prefix] = verbs.find(([, prefix]) => prefix.test(name)) ?? ["POST", /^/];
  return { method, rest: name.replace(prefix, "") };
}

function furionRoutes(code: Codebase, service: Declared, action: Declared): Route[] {
  const option = (name: string, declared?: Declared): string | undefined =>
    (declared && attributesOf(code, declared, /^ApiDescriptionSettings$/)[0]?.argument(-1, name)?.constant) ??
      (name === "Name" ? undefined : code.setting(`DynamicApiControllerSettings:${name}`, service.file));
  const spelt = (name: string, declared: Declared): string =>
    option("KeepName", declared) === "true"
      ? name
      : option("SplitCamelCase", declared) === "false" || option("AsLowerCamelCase", declared) === "true"
      ? lowerFirst(name)
      : snakeCase(name, option("CamelCaseSeparator") ?? "-");
  const name = withoutAsync(action.symbol.name);
  const verb = verbOf(FURION_VERBS, name);
  const keepsVerb = [option("KeepVerb", action), option("KeepName", action)].includes("true");
  const tokens = {
    controller: spelt(
      option("Name", service) ?? service.symbol.name.replace(/(AppServices?|(Api)?Controller|Services?)$/, ""),
      service,
    ),
    action: spelt(option("Name", action) ?? (keepsVerb ? name : verb.rest), action),
  };
  const written = controllerTemplates(code, service);
  const prefixes = written.length > 0
    ? written
    : [`${option("DefaultRoutePrefix") ?? "api"}/${option("Module", service) ?? ""}/[controller]`];
  const isQueried = [service, action].some((each) => attributesOf(code, each, /^QueryParameters$/).length > 0);
  const values = (action.symbol.parameters ?? []).filter(({ type }, position) =>
    !isQueried && SIMPLE_TYPE.test(type ?? "") &&
    !code.annotationsOf(action, position).some(({ name }) => /^From(?!Route)/.test(name))
  ).map(({ name, value }) => value === undefined ? `{${name}}` : `{${name}?}`);
  return actionRoutes(code, action).flatMap(({ template, method = verb.method }) =>
    prefixes.map((prefix) => {
      const own = template ?? [prefix.includes("[action]") ? "" : tokens.action, ...values].filter(Boolean).join("/");
      return { key: templatePath(withTokens(prefix, tokens), withTokens(own, tokens)), method };
    })
  );
}

/** Without a `root`, the routes are ASP.NET Boilerplate's. */
function abpRoutes(code: Codebase, service: Declared, action: Declared, root: string | undefined): Route[] {
  const controller = service.symbol.name.replace(/(App|Application)?Service$/, "");
  const name = withoutAsync(action.symbol.name);
  const verb = verbOf(ABP_VERBS, name);
  const parameters = action.symbol.parameters?.map(({ name }) => name) ?? [];
  const [secondary, other] = parameters.filter((name) => name.endsWith("Id"));
  const conventional = root === undefined ? templatePath("api/services/app", controller, name) : templatePath(
    `api/${root}/${snakeCase(controller, "-")}`,
    parameters.includes("id") ? "{id}" : "",
    snakeCase(verb.rest, "-"),
    verb.rest && secondary && !other ? `{${secondary}}` : "",
  );
  const [prefix] = controllerTemplates(code, service);
  return actionRoutes(code, action).map(({ template, method = verb.method }) => ({
    key: template === undefined && prefix === undefined
      ? conventional
      : templatePath(...[prefix ?? "", template ?? ""].map((part) => withTokens(part, { controller, action: name }))),
    method,
  }));
}
