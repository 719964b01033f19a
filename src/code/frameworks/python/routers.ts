/** Where an application, a router or a blueprint is mounted: FastAPI's and Flask's, and those that copy them. */

import { Modules } from "../../languages/python/modules.ts";
import { libraryBase } from "../../languages/python/names.ts";
import { CycleGuard } from "../../resolving/cycle_guard.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow, placeOf } from "../../resolving/flow.ts";
import { addTo } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import { labelsOf } from "../labels.ts";
import { turnsOf } from "../loops.ts";
import { callsOf } from "./calls.ts";

export const ROUTERS = /^(fastapi|starlette|flask|quart|sanic|ninja|apiflask)/;

export interface Mount {
  prefix: string;
  guards: string[];
  /** What Flask puts before an endpoint's name, such as "auth.". */
  namespace: string;
  /** Some of the way to the application could not be followed. */
  isPartial?: boolean;
}

interface Mounting {
  parent: Expression | undefined;
  prefix: Expression | undefined;
  guards: Expression[];
  /** The prefix takes the place of the router's own. */
  replaces?: boolean;
}

const APPLICATION = /\.(FastAPI|Starlette|Flask|Quart|Sanic|APIFlask)$/;
const MOUNTS = /^(include_router|register_blueprint|blueprint|add_namespace|add_router|mount|init_app|path)$/;
const MAX_MOUNTS = 16;
const MAX_VISITS = 500;

export class Routers {
  readonly #code: Codebase;
  readonly #flow: Flow;
  /** By the place where the router is made. */
  readonly #mountings = new Map<string, Mounting[]>();
  readonly #checks = new Map<string, string[]>();
  readonly #guard = new CycleGuard(MAX_VISITS);

  constructor(code: Codebase) {
    this.#code = code;
    this.#flow = code.resolver.shared(Flow);
    for (const call of callsOf(code, MOUNTS).filter(({ target }) => !target)) {
      for (const turn of turnsOf(call)) {
        const [router, mounting] = mountingOf(call, (position, ...names) => {
          const given = call.argument(position, ...names);
          return given && turn(given);
        });
        for (const made of this.madeBy(router)) addTo(this.#mountings, placeOf(made), mounting);
      }
    }
    for (const { receiver, scope, use } of callsOf(code, /^before_request$/)) {
      for (const made of use!.form === "annotation" ? this.madeBy(receiver) : []) {
        addTo(this.#checks, placeOf(made), scope.symbol.name);
      }
    }
  }

  /** The creations of routers that a value may be. */
  madeBy(router: Expression | undefined): Expression[] {
    if (!router) return [];
    const named = typeof router.direct.value === "string" ? this.#named(router) : [router];
    return named.flatMap((each) => this.#flow.sourcesOf(each))
      .filter((made) => made.use?.form === "call" && libraryBase(made.resolver, made.type, ROUTERS));
  }

  mountsOf(made: Expression): Mount[] {
    this.#guard.reset();
    return this.#mountsOf(made);
  }

  /** Django Ninja may name a router by its dotted path. */
  #named(path: Expression): Expression[] {
    const variable = path.resolver.shared(Modules).symbolNamed(path.text, path.scope.file);
    return variable ? [this.#code.valueOf(variable)] : [];
  }

  #mountsOf(made: Expression): Mount[] {
    const place = placeOf(made);
    return this.#guard.visit(place, () => this.#mountsAt(place, made));
  }

  #mountsAt(place: string, made: Expression): Mount[] {
    const kind = libraryBase(made.resolver, made.type, ROUTERS)!.library!;
    const name = made.argument(0, "name")?.constant;
    const isNamespace = /\.[Nn]amespace$/.test(kind);
    const own = made.argument(-1, "prefix", "url_prefix", "path")?.text ?? (isNamespace ? name : undefined);
    const guards = [
      ...labelsOf(made.argument(-1, "dependencies", "decorators", "auth")?.items ?? []),
      ...this.#checks.get(place) ?? [],
    ];
    // `Api(blueprint)` and `api.namespace("orders")` are mounted as they are made.
    const maker = kind.endsWith(".namespace")
      ? made.receiver
      : kind.endsWith(".Api")
      ? made.argument(0, "app")
      : undefined;
    const mountings = [
      ...maker ? [{ parent: maker, prefix: undefined, guards: [] }] : [],
      ...this.#mountings.get(place) ?? [],
    ];
    const root: Mount = { prefix: "", guards: [], namespace: "" };
    const mounts = mountings.flatMap(({ parent, prefix, guards: added, replaces }: Mounting) => {
      const outers = made.resolver.bounded([], () => this.madeBy(parent).flatMap((each) => this.#mountsOf(each)));
      return (outers.length > 0 ? outers : [root]).map((outer): Mount => ({
        ...outer,
        prefix: routePath(outer.prefix, prefix?.text ?? "", replaces && prefix ? "" : own ?? ""),
        guards: [...outer.guards, ...labelsOf(added)],
      }));
    });
    if (mounts.length === 0) mounts.push({ ...root, prefix: own ?? "", isPartial: !APPLICATION.test(kind) });
    return mounts.slice(0, MAX_MOUNTS).map((mount) => ({
      prefix: mount.prefix.replace(/(^|\/)\{\}(?=\/|$)/g, ""),
      guards: [...mount.guards, ...guards],
      namespace: mount.namespace + (kind.endsWith("Blueprint") ? `${name}.` : ""),
      isPartial: mount.isPartial || mount.prefix.includes("{}"),
    }));
  }
}

function mountingOf(call: Expression, argument: Expression["argument"]): [router: Expression | undefined, Mounting] {
  const parent = call.receiver;
  switch (call.name) {
    case "init_app":
      return [parent, { parent: argument(0, "app"), prefix: undefined, guards: [] }];
    case "path":
      return [argument(1)?.name === "urls" ? argument(1)!.receiver : undefined, {
        parent: undefined,
        prefix: argument(0),
        guards: [],
      }];
    case "mount":
    case "add_router":
      return [argument(1, "app", "router"), { parent, prefix: argument(0, "path", "prefix"), guards: [] }];
    default:
      return [argument(0, "router", "blueprint", "ns"), {
        parent,
        prefix: argument(call.name === "add_namespace" ? 1 : -1, "prefix", "url_prefix", "path"),
        guards: argument(-1, "dependencies")?.items ?? [],
        replaces: call.name !== "include_router",
      }];
  }
}
