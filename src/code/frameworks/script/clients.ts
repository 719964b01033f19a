/**
 * Tells what a call sends. A project's own wrappers are followed down to the client, for their prefix and method.
 * Where that fails, the shape of the call decides, generously: a URL counts only if a route matches it.
 */

import { partsOf } from "../../languages/script/values.ts";
import { has, type OutlineSymbol, type Value } from "../../outline.ts";
import { type TextRule, UNKNOWN_TEXT } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { GENERIC_PREFIX, urlParts } from "../../structure/route_table.ts";
import type { Codebase } from "../codebase.ts";
import { packageOf } from "./marks.ts";

export interface Sent {
  url: Expression;
  /** The client's base URL, or "". */
  base: string;
  /** Empty if unknown. */
  methods: string[];
  /** The callee's name leaves no doubt, so even a single word is a URL. */
  isClient: boolean;
}

const CLIENT = /request|axios|http|ajax|fetch|alova|^(ky|got|superagent|useSWR\w*|EventSource)\b/i;
const MAY_BE_CLIENT =
  /service|api|client|download|upload|export|Action$|(^|\.)\$?(get|post|put|del|patch)\w*$|sendBeacon$|\.load$/i;
const NOT_A_CLIENT = new RegExp(
  "rout(er?|es)\\b|navigat(e|ion)|redirect|reLaunch|switchTab|storage|cookie|cache|headers|params|mock|" +
    "(^|\\.)(app|server|fastify|config(Service)?)\\.\\w+$|" +
    "\\.(then|catch|on|use|emit|\\$emit|push|set|has|includes|indexOf|replace|split|startsWith|append|test|match)$",
  "i",
);
const VERB =
  /^(?:\$|http|do|send|use)?([Gg]et|[Pp]ost|[Pp]ut|[Dd]el(?:ete)?|[Pp]atch|GET|POST|PUT|DELETE|PATCH)(?![a-z])/;
const METHOD = /^(GET|POST|PUT|DELETE|PATCH|HEAD)$/;
/** Clients that send a GET unless told otherwise. */
const GETS_BY_DEFAULT =
  /^((window\.)?fetch|\$fetch|use(Lazy)?Fetch|axios(\.request)?|(uni|wx|Taro|my)\.request|\$\.ajax)$/;
const URL_PARAMETER = /^(url|uri|api|endpoint)$/i;
const MAX_WRAPPERS = 8;
const MAX_FORWARDS = 4;
/** How many calls one question may follow, since wrappers branch. */
const MAX_FOLLOWED = 64;

export function isMethod(text: string): boolean {
  return METHOD.test(text.toUpperCase());
}

function isStatedMethod(argument: Expression): boolean {
  const { value, use } = argument.direct;
  return (typeof value === "string" || has(value, "anyOf") ||
    /method|^(get|post|put|delete)$/i.test(use?.name ?? "")) &&
    isMethod(argument.text);
}

/** The parts of a URL that tell one route from another. */
export function particularParts(url: string): string[] {
  return urlParts(url).filter((part) => /\p{L}/u.test(part) && !GENERIC_PREFIX.test(part));
}

export class Clients {
  /** For each function: its calls that pass on a URL which it was given. */
  readonly #forwards = new Map<Declared, number[]>();
  /** By project: what `axios.defaults.baseURL` is set to. */
  readonly #defaultBases: ReadonlyMap<string, string>;
  readonly #resolver: Resolver;
  readonly #rule: TextRule;
  #followed = 0;

  /** `rule` supplies the URLs that a template's helpers print. */
  constructor(code: Codebase, rule: TextRule) {
    this.#resolver = code.resolver;
    this.#defaultBases = new Map(
      code.uses("write", "baseURL").filter(({ receiver }) => receiver?.name === "defaults")
        .map((write) => [write.scope.file.project, write.argument(0)!.text]),
    );
    this.#rule = rule;
  }

  /** Nothing for a call inside a wrapper: the request is that of the wrapper's caller. */
  sentBy(call: Expression): Sent[] {
    if (!call.use!.arguments!.some(mayBeUrl)) return [];
    this.#followed = 0;
    const sent = this.#follow(call, 0);
    return sent.length > 0 && this.#forwardsOf(call.scope).includes(call.value as number) ? [] : sent;
  }

  #follow(call: Expression, depth: number): Sent[] {
    const { target } = call;
    const isFunction = target && isCallable(target) && depth < MAX_WRAPPERS;
    const forwards = isFunction ? this.#forwardsOf(target) : [];
    const inner = forwards.flatMap((use) =>
      this.#followed++ < MAX_FOLLOWED
        ? this.#follow(call.resolver.expression(use, target!).calledFrom(call), depth + 1)
        : []
    );
    const known = depth > 0
      ? inner
      : inner.filter(({ url }) => url.texts(this.#rule).some((text) => particularParts(text).length > 0));
    if (known.length === 0) {
      const own = this.#byShape(call);
      return own ? [own] : inner;
    }
    return known.map((sent) => sent.methods.length > 0 ? sent : { ...sent, methods: verbOf(call) });
  }

  #forwardsOf(callable: Declared): number[] {
    const { symbol } = callable;
    let forwards = symbol.parameters ? this.#forwards.get(callable) : [];
    if (forwards) return forwards;
    // A function may call itself.
    this.#forwards.set(callable, []);
    const followed = this.#followed;
    forwards = [];
    for (const [index, use] of symbol.uses?.entries() ?? []) {
      const names = use.form === "call" ? parametersIn({ items: use.arguments?.slice(0, 2) ?? [] }, symbol) : [];
      if (names.length === 0 || forwards.length === MAX_FORWARDS) continue;
      this.#followed = 0;
      const sent = this.#resolver.bounded([], () => this.#follow(this.#resolver.expression(index, callable), 0));
      if (sent.some(({ url }) => isOpen(url.text, names))) forwards.push(index);
    }
    this.#followed = followed;
    this.#forwards.set(callable, forwards);
    return forwards;
  }

  #byShape(call: Expression): Sent | undefined {
    const given = call.arguments;
    if (given.length === 0) return undefined;
    const [path, name] = [calleePath(call), call.name];
    if (name === "open" && given.length > 1 && /xhr|http|request/i.test(path)) {
      return { url: given[1]!, base: "", methods: methodsIn(given[0]!), isClient: true };
    }

    const instance = instanceOf(call);
    const isClient = instance !== undefined || CLIENT.test(path);
    if ((!isClient && !MAY_BE_CLIENT.test(path)) || NOT_A_CLIENT.test(path)) return undefined;
    // The project's own function of such a name, as in `OrderApi.save(order)`, takes no URL unless it is plainly one.
    if (
      call.target && isCallable(call.target) && !CLIENT.test(name) && !/url|api/i.test(given[0]!.path) &&
      !mayHoldUrl(given[0]!)
    ) return undefined;
    // Some wrappers take the method first.
    const [first, second] = given.length > 1 && isStatedMethod(given[0]!) ? given.slice(1) : given;
    const ownUrl = first!.entry("url", "uri", "path");
    const options = ownUrl ? [first!, second] : [second, given[2]];
    const verbs = verbOf(call);
    const stated = METHOD.test(name.toUpperCase()) ? undefined : statedMethod(call, options, verbs.length > 0);
    const isPlain = GETS_BY_DEFAULT.test(path) || (instance && (name === "request" || call.target === instance.scope));
    const getsByDefault = isPlain && !stated && (!options[0] || isWhole(options[0]));
    const base = (options[0]?.entry("baseURL") ?? instance?.argument(0)?.entry("baseURL", "prefixUrl", "prefix"))
      ?.text ?? (/axios|\$http/.test(path) ? this.#defaultBases.get(call.scope.file.project) : undefined);
    return {
      url: ownUrl ?? first!,
      base: base ?? "",
      methods: stated ? methodsIn(stated) : verbs.length > 0 ? verbs : getsByDefault ? ["GET"] : [],
      isClient: isClient &&
        (ownUrl !== undefined || verbs.length > 0 || /^\$?(request|axios|http|ajax|fetch)$/.test(name)),
    };
  }
}

function mayHoldUrl({ direct: { value }, caller }: Expression): boolean {
  return typeof value === "string" || has(value, "parts") || has(value, "entries") || has(value, "parameter") ||
    !!caller;
}

function mayBeUrl(value: Value): boolean {
  return value !== null && value !== "" && !has(value, "arity") && !has(value, "literal") && !has(value, "items");
}

/** A parameter that a chain starts with is known only by its name. */
function calleePath(call: Expression): string {
  const { path } = call;
  const root = path.startsWith(".") ? call.receivers.at(-1)!.direct : undefined;
  return has(root?.value, "parameter") ? root.scope.symbol.parameters![root.value.parameter]!.name + path : path;
}

/** Whether a URL is for the caller to fill in, as in `"/api/" + path`, and not only its id, as in `"/order/" + id`. */
function isOpen(url: string, parameters: readonly string[]): boolean {
  const { length } = particularParts(url);
  if (length > 1 || !url.includes(UNKNOWN_TEXT)) return false;
  return length === 0 || (/^[^?]*\{\}$/.test(url) && parameters.some((name) => URL_PARAMETER.test(name)));
}

/** The call such as `axios.create()` that made the client which is called, or whose method is. */
function instanceOf(call: Expression): Expression | undefined {
  const { target, receiver, resolver, name } = call;
  const isVariable = target?.symbol.kind === "variable" || target?.symbol.kind === "field";
  if (!isVariable && name !== "" && name !== "request" && !VERB.test(name)) return undefined;
  const made = (isVariable ? resolver.expression(target.symbol.value ?? null, target) : receiver)?.evaluated;
  const isInstance = made?.use?.form === "call" && /^(create|extend)$/.test(made.name) &&
    CLIENT.test(packageOf(made) || made.path);
  return isInstance ? made : undefined;
}

function verbOf({ name }: Expression): string[] {
  const [, verb] = VERB.exec(name) ?? [];
  return verb ? [verb.toUpperCase().replace(/^DEL$/, "DELETE")] : /^upload(File)?$/.test(name) ? ["POST"] : [];
}

function statedMethod(call: Expression, options: (Expression | undefined)[], hasVerb: boolean): Expression | undefined {
  // A wrapper may set `options.method` before it passes the options on.
  const assigned = call.caller &&
    call.scope.symbol.uses!.find(({ form, name }) => form === "write" && name === "method");
  if (assigned) return options[0]?.entry("method") ?? call.sibling(assigned.arguments![0]!);
  const [own, other] = options;
  const type = own?.entry("type");
  return own?.entry("method") ?? (type && isMethod(type.text) ? type : undefined) ??
    (hasVerb ? undefined : other?.entry("method") ?? call.arguments.find((given) => isStatedMethod(given)));
}

/** In `method || "GET"` the default counts only if no method was passed. Empty if any branch is unknown. */
export function methodsIn(method: Expression, depthLeft = 6): string[] {
  const current = method.evaluated;
  if (!has(current.value, "anyOf")) return isMethod(current.text) ? [current.text.toUpperCase()] : [];
  const branches = current.value.anyOf.map((branch) => current.sibling(branch));
  const given = depthLeft > 0 ? branches.filter((branch) => !isAbsent(branch)) : [];
  const isDefault = given.length > 1 && given[0] === branches[0] &&
    parametersIn(given[0]!.value, current.scope.symbol)[0];
  const methods = (isDefault ? given.slice(0, 1) : given).map((branch) => methodsIn(branch, depthLeft - 1));
  return methods.some(({ length }) => length === 0) ? [] : [...new Set(methods.flat())];
}

/** An argument that was not passed, or a property that a known object lacks. */
function isAbsent(value: Expression): boolean {
  const { evaluated } = value;
  return evaluated.value === null || (evaluated.use?.form === "read" && isWhole(evaluated.receiver));
}

/** Whether all of an object's entries are known. */
function isWhole(object: Expression | undefined, depthLeft = 6): boolean {
  const current = object?.evaluated;
  if (!current || !has(current.value, "entries") || depthLeft === 0) return false;
  return current.value.entries.every(([key, value]) => key !== null || isWhole(current.sibling(value), depthLeft - 1));
}

/** The names of the parameters that a value is made from. A destructured one goes by its property. */
function parametersIn(value: Value | undefined, symbol: OutlineSymbol): string[] {
  const names: string[] = [];
  const pending = [value];
  for (const part of pending) {
    if (pending.length > MAX_FOLLOWED) break;
    if (has(part, "parameter")) names.push(symbol.parameters![part.parameter]!.name);
    else if (has(part, "local")) pending.push(symbol.locals![part.local]!.value);
    else if (typeof part !== "number") pending.push(...has(part, "arity") ? [] : partsOf(part).slice(0, MAX_FOLLOWED));
    else {
      const use = symbol.uses![part]!;
      if (use.form === "read" && has(use.on, "parameter")) names.push(use.name);
      else pending.push(use.on, ...use.arguments?.slice(0, 3) ?? []);
    }
  }
  return names;
}
