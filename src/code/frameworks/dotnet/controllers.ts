/** ASP.NET's controllers, with attribute routes or conventional ones: Core, MVC 5 and Web API 2. */

import { Assemblies } from "../../languages/csharp/assemblies.ts";
import type { Declared, SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { snakeCase } from "../naming.ts";
import { actionName, actionRoutes, areaOf, controllerTemplates, isAction, withTokens } from "./attribute_routes.ts";
import { attributesOf, concreteClasses, guardsOf, lineageOf, publicMethods, templatePath } from "./dotnet.ts";
import { isDynamicApi } from "./dynamic_apis.ts";

interface Convention {
  pattern: string;
  /** By the name of a route value, such as "controller". */
  defaults: Map<string, string>;
  isWebApi: boolean;
  file?: SourceFile;
}

type Tokens = Record<"controller" | "action" | "area", string | undefined>;

const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const ASSUMED: Convention[] = [DEFAULT_PATTERN, `{area}/${DEFAULT_PATTERN}`]
  .map((pattern) => ({ pattern, defaults: new Map(), isWebApi: false }));

export const aspNetControllers: Framework = {
  name: "ASP.NET controllers",
  languages: ["csharp"],
  read(code) {
    const conventions = conventionsIn(code);
    const assemblies = code.resolver.shared(Assemblies);
    const slugged = new Set(
      code.uses("new", "RouteTokenTransformerConvention").map(({ scope }) => scope.file.repository),
    );
    for (const controller of concreteClasses(code).filter((type) => isController(code, type))) {
      const spelt = (name: string): string => slugged.has(controller.file.repository) ? snakeCase(name, "-") : name;
      const prefixes = controllerTemplates(code, controller);
      const isWebApi = lineageOf(code, controller).some(({ name, declared }) => name === "ApiController" && !declared);
      const own = conventions.filter(({ file, isWebApi: forWebApi }) =>
        forWebApi === isWebApi && file!.repository === controller.file.repository &&
        (assemblies.sees(file!, controller.file) || assemblies.sees(controller.file, file!))
      );
      for (const symbol of publicMethods(code, controller).filter((method) => isAction(code, method))) {
        const tokens: Tokens = {
          controller: spelt(controller.symbol.name.replace(/Controller$/, "")),
          action: spelt(actionName(code, symbol)),
          area: areaOf(code, controller),
        };
        const contract = { guards: guardsOf(code, controller, symbol) };
        for (const { template, method = isWebApi ? webApiMethod(symbol) : undefined } of actionRoutes(code, symbol)) {
          const isAttributed = template !== undefined || (prefixes.length > 0 && !isWebApi);
          const keys = isAttributed
            ? (prefixes.length > 0 ? prefixes : [""]).map((prefix) =>
              templatePath(withTokens(prefix, tokens), withTokens(template ?? "", tokens))
            )
            : (own.length > 0 ? own : ASSUMED).flatMap((convention) => conventionalPaths(convention, tokens, symbol));
          const certainty = isAttributed || own.length > 0 ? "resolved" : "guessed";
          for (const key of new Set(keys)) code.provide("http", { key, method, symbol, contract, certainty });
        }
      }
    }
  },
};

function isController(code: Codebase, type: Declared): boolean {
  if (type.symbol.typeParameters || type.owner?.symbol.kind === "class") return false;
  const hasBase = lineageOf(code, type).some(({ name, declared }) =>
    !declared && /^(Abp\w*|Api|OData|Async)?Controller(Base)?$/.test(name)
  );
  const isMarked = hasBase || attributesOf(code, type, /^(Api)?Controller$/).length > 0 ||
    ((type.symbol.name.endsWith("Controller") || /^EndpointBase/.test(type.symbol.supertypes?.[0] ?? "")) &&
      [type, ...publicMethods(code, type)].some((each) =>
        attributesOf(code, each, /^(Route|Http[A-Z][a-z]+)$/).length > 0
      ));
  return isMarked && !isDynamicApi(code, type) && attributesOf(code, type, /^NonController$/).length === 0;
}

/** Web API 2 goes by how an action's name starts. */
function webApiMethod({ symbol }: Declared): string {
  return /^(Get|Post|Put|Delete|Patch|Head|Options)/.exec(symbol.name)?.[1]?.toUpperCase() ?? "POST";
}

function conventionsIn(code: Codebase): Convention[] {
  return code.calls(/^Map((Default|Area)?Controller|Http|Area)?Route$/).flatMap((call) => {
    const isArea = call.name.includes("Area");
    const at = isArea ? 2 : 1;
    const pattern = call.name.includes("Default")
      ? DEFAULT_PATTERN
      : call.argument(at, "pattern", "template", "url", "routeTemplate")?.text.replace(/^\{\}\/?/, "");
    if (pattern === undefined || pattern.includes("{}")) return [];
    const defaults = new Map(
      call.argument(at + 1, "defaults")?.entries.map(([name, { text }]) => [name.toLowerCase(), text]),
    );
    const { file } = call.scope;
    const area = isArea ? call.argument(1, "areaName")?.constant : /\/Areas\/([^/]+)\//.exec(file.outline.path)?.[1];
    if (area) defaults.set("area", area);
    return { pattern, defaults, isWebApi: call.name === "MapHttpRoute", file };
  });
}

/** The whole path, and the shorter ones that leave out what the defaults supply. */
function conventionalPaths({ pattern, defaults, isWebApi }: Convention, tokens: Tokens, action: Declared): string[] {
  const isSame = (a = "", b = ""): boolean => a.toLowerCase() === b.toLowerCase();
  const isReached = Object.entries(tokens).every(([name, value]) =>
    pattern.includes(`{${name}`)
      ? value !== undefined && (name !== "area" || !defaults.has(name) || isSame(defaults.get(name), value))
      : (isWebApi && name === "action" && !defaults.has(name)) || isSame(defaults.get(name), value)
  );
  if (!isReached) return [];
  const parts = pattern.split("/").flatMap((part) => {
    const [, name = "", rules = ""] = /^\{(\w+)([^{}]*)\}$/.exec(part) ?? [];
    const value = Object.hasOwn(tokens, name) ? tokens[name as keyof Tokens] : undefined;
    if (value) return { text: value, isDefault: isSame(rules.split("=")[1] ?? defaults.get(name), value) };
    if (!/[?=]/.test(rules) && !defaults.has(name)) return { text: part, isDefault: false };
    // An optional value that the action does not take would only make its route clash with others.
    const isTaken = action.symbol.parameters?.some((parameter) => isSame(parameter.name, name));
    return isTaken ? { text: isWebApi ? `{${name}}` : `{${name}?}`, isDefault: false } : [];
  });
  const paths = [templatePath(...parts.map(({ text }) => text))];
  while (parts.pop()?.isDefault) paths.push(templatePath(...parts.map(({ text }) => text)));
  return paths;
}
