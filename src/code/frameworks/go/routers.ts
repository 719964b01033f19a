/** Where a Go router is mounted: the prefixes and middleware of the groups that it was made from. */

import { has, hasModifier } from "../../outline.ts";
import { CycleGuard } from "../../resolving/cycle_guard.ts";
import type { TextRule } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow, placeOf } from "../../resolving/flow.ts";
import { addTo, membersIn } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import { labelsOf } from "../labels.ts";
import { isFrom, isPackageCall, usesOf } from "./calls.ts";
import { settingValues } from "./settings.ts";

export const ROUTERS =
  /^net\/http$|gin-gonic\/gin|labstack\/echo|gofiber\/fiber|go-chi\/chi|gorilla\/mux|httprouter|cloudwego\/hertz|kataras\/iris|gogf\/gf|kratos.*\/http$/;

export interface Mount {
  prefix: string;
  guards: string[];
  /** Some of the way to the root could not be followed. */
  isPartial?: boolean;
}

const GROUPS = /^(Group|Route|Party|PartyFunc|PathPrefix|Path)$/;
const MIDDLEWARE = /^(Use|With|Middleware)$/;
const ROOT_TYPE = /^(Engine|Echo|App|Hertz|Server|ServeMux|Application|package)$/;
const MAX_MOUNTS = 16;
const MAX_MIDDLEWARE = 50;
const MAX_VISITS = 500;

export class Routers {
  readonly settings: TextRule;
  readonly #code: Codebase;
  readonly #flow: Flow;
  /** By the place where a router is made: the calls that add middleware to it, and that mount it in another. */
  readonly #middleware = new Map<string, Expression[]>();
  readonly #mounts = new Map<string, Expression[]>();
  readonly #guard = new CycleGuard(MAX_VISITS);

  constructor(code: Codebase) {
    this.#code = code;
    this.#flow = code.resolver.shared(Flow);
    this.settings = settingValues(code);
    for (const call of usesOf(code, ROUTERS, /^(Use|Middleware)$/)) {
      const router = call.receivers.find(({ name }) => !MIDDLEWARE.test(name)) ?? call;
      for (const source of this.#flow.sourcesOf(router)) addTo(this.#middleware, placeOf(source), call);
    }
    for (const call of usesOf(code, ROUTERS, /^(Mount|StripPrefix)$/)) {
      const mounted = call.argument(1);
      for (const source of mounted ? this.#flow.sourcesOf(mounted) : []) addTo(this.#mounts, placeOf(source), call);
    }
  }

  /** The mounts of the router that a call is made on. */
  mountsOf(call: Expression): Mount[] {
    this.#guard.reset();
    return this.#ofReceiver(call);
  }

  #ofReceiver(call: Expression): Mount[] {
    const mounts = call.receiver && !isPackageCall(call)
      ? this.#ofRouter(call.receiver, call)
      : [{ prefix: "", guards: [] }];
    const distinct = [...new Map(mounts.map((mount) => [mount.prefix, mount])).values()];
    const whole = distinct.filter(({ isPartial }) => !isPartial);
    if (distinct.length === 0) {
      return [{ prefix: "", guards: [], isPartial: !ROOT_TYPE.test(call.receiver!.type.name) }];
    }
    return (whole.length > 0 ? whole : distinct).slice(0, MAX_MOUNTS);
  }

  #ofRouter(router: Expression, user: Expression): Mount[] {
    return this.#flow.sourcesOf(router).flatMap((source) => {
      const place = placeOf(source);
      const mounts = this.#guard.visit(place, () => source.resolver.bounded([], () => this.#ofSource(source, user)));
      if (mounts.length === 0) return [];
      // Middleware applies to what is registered after it.
      const added = (this.#middleware.get(place) ?? []).slice(0, MAX_MIDDLEWARE).filter(({ scope, line }) =>
        scope === user.scope ? line <= user.line : scope === source.scope
      );
      const guards = added.flatMap((call) => labelsOf(call.arguments));
      return mounts.map((mount) => ({ ...mount, guards: [...mount.guards, ...guards] }));
    });
  }

  #ofSource(source: Expression, user: Expression): Mount[] {
    const { value, scope, type } = source;
    if (has(value, "lambdaOf")) {
      const call = source.sibling(value.lambdaOf);
      return isFrom(call, ROUTERS) ? this.#ofCall(call) : [];
    }
    if (has(value, "parameter")) {
      // A function that is given to a group is called with it.
      return this.#code.uses("read", scope.symbol.name).filter(({ target }) => target === scope)
        .flatMap(({ takers }) => takers).filter((call) => GROUPS.test(call.name) && isFrom(call, ROUTERS))
        .flatMap((call) => this.#ofCall(call));
    }
    if (source.use?.form === "call" && isFrom(source, ROUTERS) && !isPackageCall(source)) return this.#ofCall(source);
    const embedded = (type.declared ? membersIn(type.declared) : [])
      .filter(({ symbol }) => hasModifier(symbol, "embedded")).flatMap((field) => this.#flow.assignedTo(field))
      .filter((given) => ROUTERS.test(given.type.library ?? ""));
    if (embedded.length > 0) return embedded.flatMap((given) => this.#ofRouter(given, user));
    const mounted = this.#mounts.get(placeOf(source))?.flatMap((call) => this.#ofCall(call));
    return mounted ?? (source.use?.form === "read" && !isPackageCall(source) ? [] : [{ prefix: "", guards: [] }]);
  }

  /** A plugin may give its prefix through an interface, which tells it only if there is one implementation. */
  #textsOf(path: Expression): string[] {
    const texts = path.texts(this.settings);
    const [only, other] = texts[0] === "{}" ? this.#flow.sourcesOf(path) : [];
    return only && !other ? only.texts(this.settings) : texts;
  }

  /** The mounts of the router that a call makes. */
  #ofCall(call: Expression): Mount[] {
    const { name, arguments: given } = call;
    const isMount = name === "Mount" || name === "StripPrefix";
    const hasPath = (isMount || GROUPS.test(name)) && given[0] !== undefined && !/^(->|Func)$/.test(given[0].type.name);
    const paths = hasPath ? this.#textsOf(given[0]!) : [""];
    const middleware = name === "With" || name === "Group" ? given.slice(Number(hasPath)) : [];
    const guards = labelsOf(middleware);
    return this.#ofReceiver(call).flatMap((outer) =>
      paths.map((path) => ({
        prefix: routePath(outer.prefix, path === "{}" ? "" : path),
        guards: [...outer.guards, ...guards],
        isPartial: outer.isPartial || path === "{}",
      }))
    );
  }
}

/** A route in the notation of facts, from that of any Go router. */
export function routeKey(...parts: string[]): string {
  return routePath(...parts).split("/").map((part) =>
    part.replace(/^\*(\w*)$|^\{(\w+)\.\.\.\}$|^\{(\w+):(?:path|\.[*+])\}$/, "{*$1$2$3}")
      .replace(/^\{(\w+):.*\}$/, "{$1}")
      .replace(/^:(\w+\??)(<.*>|\(.*\)|:\w+)?/, "{$1}")
      .replace("{$}", "")
  ).join("/").replace(/(?<=.)\/$/, "");
}
