/** Routes that a decorator or a call adds to a router: FastAPI, Flask with its REST extensions, Sanic and Django Ninja. */

import type { Contract } from "../../facts/fact.ts";
import { attributeOf, inherits, libraryName } from "../../languages/python/names.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isType } from "../../resolving/program.ts";
import { declaredIn, ownType } from "../../resolving/types.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { labelsOf } from "../labels.ts";
import { inCallContexts } from "../call_contexts.ts";
import { callablesOf, callsOf, guardingDecorators, methodOf, methodsIn, VERBS } from "./calls.ts";
import { fromConverters } from "./patterns.ts";
import { ROUTERS, Routers } from "./routers.ts";

const DECORATES = /^(get|post|put|patch|delete|head|options|route|api_route|api_operation|websocket)$/;
const ADDS = /^(add_url_rule|add_api_route|add_route|add_resource)$/;
/** A dependency that only opens a connection guards nothing. */
const CONNECTION = /^Depends\((\w+\.)?(get_)?(async_)?(db|database|session|db_session|redis)\)$/;
const SCHEMA = /^(pydantic|sqlmodel|ninja|marshmallow|wtforms|flask_wtf)/;

interface Registration {
  paths: Expression[];
  views: Declared[];
}

export const pythonRoutes: Framework = {
  name: "FastAPI and Flask",
  languages: ["python"],
  read(code) {
    if (!code.importsAny(ROUTERS)) return;
    const routers = new Routers(code);
    for (const decorator of callsOf(code, DECORATES).filter(({ use }) => use!.form === "annotation")) {
      const paths = decorator.name === "route" ? decorator.arguments : [];
      const path = decorator.argument(0, "path", "rule", "uri");
      provide(code, routers, decorator, {
        paths: paths.length > 0 ? paths : path ? [path] : [],
        views: [decorator.scope],
      });
    }
    for (const start of callsOf(code, ADDS)) {
      for (const { result, call } of inCallContexts(start, registrationOf)) provide(code, routers, call, result);
    }
  },
};

function registrationOf(call: Expression): Registration | undefined {
  const isResource = call.name === "add_resource";
  const given = isResource
    ? call.argument(0)
    : call.name === "add_url_rule"
    ? call.argument(2, "view_func")
    : call.argument(1, "endpoint");
  const views = (given ? call.resolver.shared(Flow).sourcesOf(given) : [])
    .flatMap((view) => callablesOf(view.name === "as_view" ? view.receiver : view));
  const paths = isResource ? call.arguments.slice(1) : [call.argument(0, "rule", "path") ?? call.sibling(null)];
  return views.length > 0 && paths.every(({ text }) => !text.includes("{}")) ? { paths, views } : undefined;
}

function provide(code: Codebase, routers: Routers, site: Expression, { paths, views }: Registration): void {
  const mounts = routers.madeBy(site.receiver).flatMap((made) => routers.mountsOf(made));
  const listed = VERBS.includes(site.name) ? [site.name.toUpperCase()] : methodsIn(site.argument(-1, "methods"));
  for (const view of mounts.length > 0 ? views : []) {
    const handlers = isType(view)
      ? VERBS.filter((verb) => listed.length === 0 || listed.includes(verb.toUpperCase())).map((verb) =>
        [verb, methodOf(code, view, verb)] as const
      )
      : (listed.length > 0 ? listed : ["get"]).map((verb) => [verb, view] as const);
    for (const [verb, symbol] of handlers) {
      if (!symbol) continue;
      symbol.summary ??= site.argument(-1, "summary", "description")?.constant;
      const contract = contractOf(code, site, symbol, view);
      const endpoint = site.argument(-1, "endpoint", "name")?.constant ?? view.symbol.name;
      for (const { prefix, guards, namespace, isPartial } of mounts) {
        for (const path of paths.flatMap((each) => each.texts())) {
          code.provide("http", {
            key: fromConverters(routePath(prefix, path)),
            method: verb.toUpperCase(),
            name: namespace + endpoint,
            symbol,
            certainty: isPartial ? "guessed" : "resolved",
            contract: {
              ...contract,
              guards: [...new Set([...guards, ...contract.guards])].filter((guard) => !CONNECTION.test(guard)),
            },
          });
        }
      }
    }
  }
}

function contractOf(code: Codebase, site: Expression, handler: Declared, view: Declared): Contract<Declared> {
  const { resolver } = code;
  const dependenciesIn = (scope: Declared): Expression[] =>
    code.usesIn(scope).filter((call) =>
      /^fastapi\..*(Depends|Security)$/.test(libraryName(call)) && call.arguments.length > 0
    );
  const parameters = resolver.members.parametersOf(asMember(handler));
  // An alias such as `CurrentUser = Annotated[User, Depends(…)]` holds a dependency.
  const aliases = parameters.flatMap(({ declared }) => declared?.symbol.kind === "interface" ? declared : []);
  const own = dependenciesIn(handler);
  const isInjected = (position: number): boolean => {
    return own.some(({ use }) => use!.parameter === position) ||
      aliases.some((alias) => alias === parameters[position]!.declared && dependenciesIn(alias).length > 0);
  };
  const ofClass = isType(view)
    ? ["decorators", "method_decorators"].flatMap((name) => attributeOf(resolver, ownType(view), name)?.items ?? [])
    : [];
  const guards = labelsOf([
    ...ofClass,
    ...guardingDecorators(code, handler),
    ...own,
    ...aliases.flatMap(dependenciesIn),
  ]);
  const made = code.usesIn(handler).filter(({ name, target }) =>
    name.endsWith("Form") && target && isType(target) && inherits(resolver, target, SCHEMA)
  );
  const model = site.argument(-1, "response_model", "response");
  const response = model ? declaredIn(model.type) : [];
  return {
    guards,
    request: [
      ...parameters.filter((_, position) => !isInjected(position)).flatMap(declaredIn),
      ...made.map(({ target }) => target!),
    ],
    response: response.length > 0 ? response : declaredIn(resolver.members.declaredType(handler)),
  };
}
