/** Routes that are built by calls: Spring's `RouterFunctions` and its Kotlin DSL, and Ktor's routing. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { HTTP_METHOD } from "../../languages/java/values.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember } from "../../resolving/members.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { asWritten, imports } from "./annotations.ts";
import { handlerOf, pathsOf, RouteWriter } from "./routes.ts";

const MAX_NESTING = 12;
const MAX_CHAIN = 200;
const MAX_CALLERS = 8;

export const routerFunctions: Framework = {
  name: "Spring router functions",
  languages: JVM_LANGUAGES,
  read(code) {
    const routes = new RouteWriter(code);
    const provide = (call: Expression, path: string, method: string | undefined): void => {
      // Springdoc's builder takes a further lambda after the handler.
      const given = call.arguments.find(({ value }) => has(value, "arity") || has(value, "symbol")) ??
        call.arguments.at(-1);
      const handler = handlerOf(code, given, "handle") ??
        (has(given?.value, "arity") ? asMember(call.scope) : undefined);
      if (!handler) return;
      for (const outer of surroundings(call)) {
        const prefix = outer.map((each) => nestedPath(code, each)).join("/");
        routes.provide({ handler, holder: call.scope, path: `${prefix}/${path}`, method });
      }
    };
    for (const call of code.calls(HTTP_METHOD)) {
      const [first, second] = call.arguments;
      if (call.target || !first || !isRouting(call)) continue;
      if (second) provide(call, isPredicate(first) ? "" : pathsOf(code, [first])[0]!, call.name);
      else if (has(first.value, "arity") || has(first.value, "symbol")) provide(call, "", call.name);
    }
    for (const call of code.calls("route", "andRoute")) {
      const [predicate, handler] = call.arguments;
      if (call.target || !handler || !isRouting(call)) continue;
      const tests = testsIn(predicate!);
      const method = tests.find(({ name }) => HTTP_METHOD.test(name))?.name;
      for (const test of tests.filter(takesPath)) {
        provide(call, pathsOf(code, test.arguments)[0]!, test.name === "path" ? method : test.name);
      }
    }
  },
};

export const ktor: Framework = {
  name: "Ktor",
  languages: ["kotlin"],
  read(code) {
    const routes = new RouteWriter(code);
    for (const call of code.calls("get", "post", "put", "delete", "patch", "head", "options")) {
      const [last, ...given] = call.arguments.toReversed();
      if (!has(last?.value, "symbol") || call.receiver || !imports(call, /^io\.ktor\.(server\.)?(routing|resources)/)) {
        continue;
      }
      const path = given.length > 0 ? pathsOf(code, given)[0] : resourcePath(code, call);
      for (const outer of surroundings(call)) {
        const prefixes = outer.filter(({ name }) => name === "route").map((each) =>
          pathsOf(code, each.arguments.slice(0, -1))[0]
        );
        routes.provide({
          handler: asMember(last.target!),
          holder: call.scope,
          path: [...prefixes, path].join("/").replace(/\{(\w*)\.\.\.\}/, "{*$1}"),
          method: call.name.toUpperCase(),
          guards: outer.filter(({ name }) => name === "authenticate").map((each) => asWritten(each)),
        });
      }
    }
  },
};

/** `get<Orders.ById> { … }` takes its path from the class, and from the classes around it. */
function resourcePath(code: Codebase, call: Expression): string {
  let path = "";
  for (let type = call.typeArguments[0]?.declared; type; type = type.parent) {
    path = `${code.annotationOf(type, /^Resource$/)?.argument(0, "path")?.text ?? ""}/${path}`;
  }
  return path;
}

function isRouting(call: Expression): boolean {
  return imports(call, /^org\.springframework\.web\.(reactive|servlet)\.function/) ||
    call.scope.symbol.type?.includes("RouterFunction") || call.receivers.at(-1)!.name === "RouterFunctions" ||
    enclosingCalls(call).some(({ name }) => name === "router" || name === "coRouter");
}

function isPredicate({ name, type }: Expression): boolean {
  return type.name === "RequestPredicate" || /^(accept|contentType|and|or|queryParam|headers|all)$/.test(name);
}

function takesPath({ name, arguments: given }: Expression): boolean {
  return given.length === 1 && (name === "path" || HTTP_METHOD.test(name));
}

/** The parts of a predicate such as `GET("/a").and(accept(JSON))`. */
function testsIn(predicate: Expression, depth = 0): Expression[] {
  const { name, receiver } = predicate;
  if ((name !== "and" && name !== "or") || !receiver || depth > MAX_NESTING) return [predicate];
  return [receiver, ...predicate.arguments].flatMap((each) => testsIn(each, depth + 1));
}

function nestedPath(code: Codebase, call: Expression): string {
  if (!/^(path|nest|andNest)$/.test(call.name)) return "";
  const predicate = call.arguments.length > 1 ? call.argument(0) : call.receiver;
  const paths = (predicate ? testsIn(predicate) : []).flatMap((test) =>
    takesPath(test) ? test.arguments : test.type.name === "String" ? [test] : []
  );
  return pathsOf(code, paths)[0]!;
}

function enclosingCalls(call: Expression): Expression[] {
  const calls: Expression[] = [];
  for (let outer = call.enclosing; outer && calls.length < MAX_NESTING; outer = outer.enclosing) calls.push(outer);
  return calls;
}

/** The `nest(…)` that takes the chain of calls in which a route stands. */
function nestOf(route: Expression): Expression | undefined {
  const { asReceiver, asArgument } = route.resolver.uses.takersOf(route.scope);
  let use = route.value as number | undefined;
  for (let steps = 0; use !== undefined && steps < MAX_CHAIN; steps++) {
    const nest = asArgument.get(use)?.map((taker) => route.sibling(taker)).find(({ name }) =>
      /^(nest|andNest)$/.test(name)
    );
    if (nest) return nest;
    use = asReceiver.get(use)?.at(-1);
  }
}

/** The calls that a route stands in, outermost first: one list for each place where its function is used. */
function surroundings(route: Expression, depth = 0): Expression[][] {
  if (depth > MAX_NESTING) return [[]];
  const outer = nestOf(route) ?? route.enclosing;
  if (outer) return surroundings(outer, depth + 1).map((calls) => [...calls, outer]);
  const callers = route.resolver.uses.callsOf(route.scope).filter(({ scope }) =>
    scope !== route.scope && scope.file.outline.kind !== "test"
  );
  // Past a few levels, only the first caller is followed.
  const found = callers.slice(0, depth < 3 ? MAX_CALLERS : 1).flatMap((caller) => surroundings(caller, depth + 1));
  return found.length > 0 ? found : [[]];
}
