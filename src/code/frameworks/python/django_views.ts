/** The handlers of a Django or REST framework view: one for each HTTP method, with its guards and serializers. */

import type { Contract } from "../../facts/fact.ts";
import { DjangoSettings } from "../../languages/python/django_settings.ts";
import { attributeOf, inherits } from "../../languages/python/names.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, isType, membersIn } from "../../resolving/program.ts";
import { declaredIn, ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { labelsOf } from "../labels.ts";
import { guardingDecorators, methodOf, methodsIn, VERBS } from "./calls.ts";
import { fromRegex } from "./patterns.ts";

export interface Handler {
  /** The class, where a library's code answers. */
  symbol: Declared;
  method?: string;
  /** What follows the view's own path. */
  tail?: string;
  /** The end of its route's name, such as "-detail". */
  suffix?: string;
  contract: Partial<Contract<Declared>>;
}

/** A viewset's actions: the HTTP method, whether it takes an id, and the library's classes that implement it. */
export const ACTIONS: Record<string, [verb: string, isDetail: boolean, bases: RegExp]> = {
  list: ["get", false, /ModelViewSet$|\.List\w*(Mixin|APIView)$/],
  create: ["post", false, /\.ModelViewSet$|Create\w*(Mixin|APIView)$/],
  retrieve: ["get", true, /ModelViewSet$|Retrieve\w*(Mixin|APIView)$/],
  update: ["put", true, /\.ModelViewSet$|Update\w*(Mixin|APIView)$/],
  partial_update: ["patch", true, /\.ModelViewSet$|Update\w*(Mixin|APIView)$/],
  destroy: ["delete", true, /\.ModelViewSet$|Destroy\w*(Mixin|APIView)$/],
};
/** Django's own generic views, by the methods that they answer. */
const GENERIC_VIEWS: Record<string, RegExp> = {
  get: /^django\.(views|contrib)\..*\w+View$/,
  post: /^django\.(views|contrib)\..*(Form|Create|Update|Delete|Login|Logout|Change|Reset)View$/,
};
/** Methods that the library's code calls. */
const HOOK =
  /^(get_(queryset|object|serializer\w*|context_data|permissions)|perform_\w+|form_(in)?valid|filter_queryset|dispatch)$/;
const DATA_CLASS = /Serializer$|Form$|^pydantic/;

export function handlersOfFunction(code: Codebase, symbol: Declared): Handler[] {
  const methods = code.annotationsOf(symbol).flatMap((decorator) => {
    if (decorator.name === "api_view" && !decorator.argument(0, "http_method_names")) return ["GET"];
    if (/^(api_view|require_http_methods)$/.test(decorator.name)) {
      return methodsIn(decorator.argument(0, "http_method_names"));
    }
    return /^require_(GET|POST)$/.exec(decorator.name)?.[1] ?? [];
  });
  const contract = contractOf(code, symbol);
  return (methods.length > 0 ? methods : [undefined]).map((method) => ({ symbol, method, contract }));
}

/** `actions` is the dictionary that `as_view` may be given. */
export function handlersOfClass(code: Codebase, view: Declared, actions?: Expression): Handler[] {
  if (actions) {
    return actions.entries.flatMap(([verb, { text }]) =>
      handlerOf(code, view, verb, actionOf(code, view, text) ?? view)
    );
  }
  const found = VERBS.flatMap((verb) => {
    const generic = Object.keys(ACTIONS).filter((name) =>
      ACTIONS[name]![0] === verb && inherits(code.resolver, view, ACTIONS[name]![2])
    );
    const isGeneric = verb in GENERIC_VIEWS && inherits(code.resolver, view, GENERIC_VIEWS[verb]!);
    const symbol = methodOf(code, view, verb) ??
      (generic[0] ? actionOf(code, view, generic[0]) : isGeneric ? view : undefined);
    return symbol ? handlerOf(code, view, verb, symbol) : [];
  });
  return found.length > 0 ? found : [{ symbol: view, contract: contractOf(code, view, view) }];
}

export function handlersOfViewSet(code: Codebase, view: Declared): Handler[] {
  const { resolver } = code;
  const lookup = ["lookup_url_kwarg", "lookup_field"].map((name) =>
    attributeOf(resolver, ownType(view), name)?.constant
  ).find(Boolean);
  const id = `{${lookup ?? "pk"}}`;
  const usual = Object.entries(ACTIONS).flatMap(([name, [verb, isDetail]]) => {
    const symbol = actionOf(code, view, name);
    return (symbol ? handlerOf(code, view, verb, symbol) : [])
      .map((handler) => ({ ...handler, tail: isDetail ? id : "", suffix: isDetail ? "-detail" : "-list" }));
  });
  const methods = resolver.types.lineage(ownType(view)).flatMap(({ declared }) =>
    declared ? membersIn(declared).filter(isCallable) : []
  );
  const extra = methods.filter((method) => methodOf(code, view, method.symbol.name) === method).flatMap((symbol) => {
    // `@archive.mapping.delete` adds a method to the action `archive`.
    const mapping = code.annotationsOf(symbol).find(({ receiver }) => receiver?.name === "mapping");
    const named = mapping?.receiver?.receiver?.target ?? symbol;
    const action = code.annotationOf(named, /^(action|detail_route|list_route)$/);
    if (!action) return [];
    const isDetail = action.name === "detail_route" || action.argument(1, "detail")?.text === "True";
    const path = action.argument(2, "url_path")?.constant ?? named.symbol.name;
    const verbs = mapping ? [mapping.name] : methodsIn(action.argument(0, "methods"));
    const place = {
      tail: `${isDetail ? id : ""}/${fromRegex(path)}`,
      suffix: `-${action.argument(3, "url_name")?.constant ?? named.symbol.name.replaceAll("_", "-")}`,
    };
    return (verbs.length > 0 ? verbs : ["get"]).flatMap((verb) => handlerOf(code, view, verb, symbol, action))
      .map((handler) => ({ ...handler, ...place }));
  });
  return [...usual, ...extra];
}

/** The method of an action, or the class if only the library has one. */
function actionOf(code: Codebase, view: Declared, name: string): Declared | undefined {
  const isInherited = name in ACTIONS && inherits(code.resolver, view, ACTIONS[name]![2]);
  return methodOf(code, view, name) ??
    (isInherited ? name === "partial_update" && methodOf(code, view, "update") || view : undefined);
}

function handlerOf(code: Codebase, view: Declared, verb: string, answering: Declared, action?: Expression): Handler[] {
  const method = verb.toUpperCase();
  const allowed = methodsIn(attributeOf(code.resolver, ownType(view), "http_method_names"));
  if (allowed.length > 0 && !allowed.includes(method)) return [];
  // A base's method that serves many models says little of this view.
  const isShared = answering.owner !== view &&
    ["queryset", "serializer_class", "model"].some((name) => view.members?.has(name));
  const symbol = isShared ? view : answering;
  const hooks = symbol === view
    ? [answering, ...membersIn(view).filter((member) => HOOK.test(member.symbol.name))]
    : [];
  for (const hook of hooks) code.program.link(view, hook, "calls", view.symbol.line);
  return [{ symbol, method, contract: contractOf(code, answering, view, method, action) }];
}

function contractOf(
  code: Codebase,
  symbol: Declared,
  view?: Declared,
  method?: string,
  action?: Expression,
): Handler["contract"] {
  const { resolver } = code;
  const option = (name: string): Expression | undefined =>
    action?.argument(-1, name) ?? (view && attributeOf(resolver, ownType(view), name));
  const mixins = (view ? resolver.types.lineage(ownType(view)).slice(1) : [])
    .filter(({ name, declared }) => /(Required|PassesTest)Mixin$/.test(name) || declared?.members?.has("dispatch"));
  const isRest = view ? inherits(resolver, view, /^rest_framework/) : code.annotationOf(symbol, /^api_view$/);
  const [settings] = isRest ? resolver.shared(DjangoSettings).find("REST_FRAMEWORK", symbol.file) : [];
  const byDefault = (name: string): Expression | undefined =>
    settings && !code.annotationsOf(symbol).some((each) => each.name === name)
      ? code.valueOf(settings).entry(`DEFAULT_${name.toUpperCase()}`)
      : undefined;
  const guards = [
    ...mixins.map(({ name }) => name),
    ...labelsOf(
      ["authentication_classes", "permission_classes", "permission_required"].flatMap((name) =>
        (option(name) ?? byDefault(name))?.items ?? []
      ),
    ),
    ...labelsOf([...new Set([view ?? symbol, symbol])].flatMap((each) => guardingDecorators(code, each))),
  ];
  const made = (isType(symbol) ? [] : code.usesIn(symbol)).filter(({ use, target }) => target && use!.form === "call")
    .filter(({ meaning, type }) => meaning.relation === "creates" && inherits(resolver, type.declared!, DATA_CLASS));
  const takesInput = (creation: Expression): boolean =>
    creation.argument(-1, "data") !== undefined || creation.type.name.endsWith("Form");
  const schema = code.annotationOf(symbol, /^(extend_schema|swagger_auto_schema)$/);
  const classesIn = (values: (Expression | undefined)[]): Declared[] =>
    values.flatMap((value) => value ? declaredIn(value.type) : []);
  const own = made.length === 0 ? option("serializer_class") ?? option("form_class") : undefined;
  symbol.summary ??= schema?.argument(-1, "summary", "operation_summary", "description")?.constant;
  const request = classesIn([
    schema?.argument(-1, "request", "request_body"),
    ...made.filter(takesInput),
    /^P/.test(method ?? "") ? own : undefined,
  ]);
  const response = classesIn([
    schema?.argument(-1, "responses"),
    ...made.filter((each) => !takesInput(each)),
    method === "DELETE" ? undefined : own,
  ]);
  return { guards, request, response };
}
