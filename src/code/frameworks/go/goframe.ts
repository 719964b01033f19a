/** GoFrame's routes: controllers that are bound to a group, with each path in the `g.Meta` tag of a request type. */

import { tagOf } from "../../languages/go/tags.ts";
import type { OutlineSymbol } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isCallable, isTest, membersIn } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { usesOf } from "./calls.ts";
import { snakeCase } from "../naming.ts";
import { type Mount, routeKey, Routers } from "./routers.ts";

const GOFRAME = /gogf\/gf/;
const VERB = /^(GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS)$/;
const BINDS = /^(Bind|BindObject|BindObjectRest|REST|ALL|GET|POST|PUT|DELETE|PATCH|(ALL)?Map)$/;

export const goFrame: Framework = {
  name: "GoFrame",
  languages: ["go"],
  read(code) {
    if (!code.importsAny(GOFRAME)) return;
    const routers = new Routers(code);
    const bound = new Set<Declared>();
    for (const call of usesOf(code, GOFRAME, BINDS)) {
      for (const [pattern, object] of boundBy(call)) {
        const [, verb = call.name, path = ""] = /^(?:(\w+):)?(.*)/.exec(pattern)!;
        for (const { handler, isOfObject } of handlersIn(code, object)) {
          // A function that a verb registers is an ordinary route.
          if (!isOfObject && !/^Bind$|Map$/.test(call.name)) continue;
          bound.add(handler);
          const own = handler.symbol.name;
          const isRest = /rest$/i.test(call.name);
          if (isRest && !VERB.test(own.toUpperCase())) continue;
          const tail = isRest || (!isOfObject && path) ? "" : snakeCase(own, "-");
          for (const mount of routers.mountsOf(call)) {
            provide(code, handler, { ...mount, prefix: routeKey(mount.prefix, path) }, tail, isRest ? own : verb);
          }
        }
      }
    }
    // Some systems bind their controllers by reflection.
    for (const handler of code.symbols) {
      const isUnbound = handler.symbol.receiver && !bound.has(handler) && !isTest(handler) && metaOf(code, handler);
      const isController = isUnbound && !/(^|\/)(logic|service)s?\//.test(handler.file.outline.path);
      if (isController) provide(code, handler, { prefix: "", guards: [], isPartial: true }, "", "");
    }
  },
};

function boundBy(call: Expression): [pattern: string, object: Expression][] {
  const [first, second] = call.arguments;
  if (call.name === "Bind") return call.arguments.map((object) => ["", object]);
  if (call.name.endsWith("Map")) return first?.entries ?? [];
  return second ? [[first!.text, second]] : [];
}

function handlersIn(code: Codebase, object: Expression): { handler: Declared; isOfObject: boolean }[] {
  const { members, types } = code.resolver;
  return code.resolver.shared(Flow).sourcesOf(object).flatMap(({ target, type }): ReturnType<typeof handlersIn> => {
    if (target && isCallable(target)) return [{ handler: target, isOfObject: false }];
    const names = new Set(
      types.lineage(type).flatMap(({ declared }) => declared ? membersIn(declared) : []).map(({ symbol }) =>
        symbol.name
      ),
    );
    return [...names].filter((name) => /^(?!(Init|Shut)$)\p{Lu}/u.test(name))
      .flatMap((name) => members.find(type, name, isCallable).slice(0, 1))
      .filter((method) => /^(Request|Context,\w+)$/.test(members.parametersOf(method).map(({ name }) => name).join()))
      .map(({ declared }) => ({ handler: declared, isOfObject: true }));
  });
}

/** The `g.Meta` of a handler's request type, if it has a path. */
function metaOf({ resolver }: Codebase, handler: Declared): OutlineSymbol | undefined {
  if (handler.symbol.parameters?.length !== 2) return undefined;
  const meta = resolver.members.parametersOf(asMember(handler))[1]!.declared?.members?.get("Meta")?.[0]?.symbol;
  return meta && tagOf(meta, "path") !== undefined ? meta : undefined;
}

function provide(code: Codebase, symbol: Declared, mount: Mount, usualPath: string, verb: string): void {
  const meta = metaOf(code, symbol);
  const key = routeKey(mount.prefix, meta ? tagOf(meta, "path")! : usualPath);
  const verbs = ((meta && tagOf(meta, "method")) ?? verb).toUpperCase().split(/\s*,\s*/).filter((each) =>
    VERB.test(each)
  );
  symbol.summary ??= meta?.doc || undefined;
  const certainty = mount.isPartial ? "guessed" : "resolved";
  for (const method of verbs.length > 0 ? verbs : [undefined]) {
    code.provide("http", { key, method, symbol, certainty, contract: { guards: mount.guards } });
  }
}
