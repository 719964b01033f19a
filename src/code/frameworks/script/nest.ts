/** NestJS: controllers with their global prefix, versions and modules' paths; jobs, events and queues. */

import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isTest, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { projectsUsing, routePattern } from "./marks.ts";

const LIBRARY = /^@(nestjs|midwayjs)\/|^routing-controllers$/;
const VERB = /^(Get|Post|Put|Patch|Delete|Del|Head|Options|All|Sse)$/;
const METHOD_OF: Record<string, string> = { Sse: "GET", Del: "DELETE" };
const GUARD = /Guard|Auth|Role|Perm|Public|Anon|Access|Polic/;
const HOOK = /^(onModuleInit|onApplicationBootstrap|onModuleDestroy|onApplicationShutdown)$/;
const MAX_NESTING = 10;

export const nest: Framework = {
  name: "NestJS",
  languages: ["script"],
  read(code) {
    const projects = projectsUsing(code, LIBRARY);
    if (projects.size === 0) return;
    const isOwn = ({ scope }: Expression): boolean => projects.has(scope.file.project) && !isTest(scope);
    const settings = code.calls("setGlobalPrefix", "enableVersioning").filter(isOwn);
    const modulePaths = new Map<Declared, string>();
    for (
      const call of code.calls("register", "forRoutes").filter(({ receiver }) => receiver?.name === "RouterModule")
    ) {
      for (const route of call.argument(0)?.items ?? []) readModulePaths(code, route, "", modulePaths, 0);
    }
    for (const controller of code.annotations("Controller", "JsonController").filter(isOwn)) {
      readController(code, controller, settings, modulePaths.get(controller.scope) ?? "");
    }
    readJobs(code, isOwn);
    readMessages(code, isOwn);
  },
};

/** Gives each controller the path that `RouterModule` gives its module. */
function readModulePaths(
  code: Codebase,
  route: Expression,
  outer: string,
  paths: Map<Declared, string>,
  depth: number,
): void {
  const path = routePath(outer, route.entry("path")?.text ?? "");
  const module = (route.entry("module") ?? route).target;
  const controllers = module && code.annotationOf(module, /^Module$/)?.argument(0)?.entry("controllers");
  for (const { target } of controllers?.items ?? []) if (target) paths.set(target, path);
  const children = depth < MAX_NESTING ? route.entry("children")?.items : undefined;
  for (const child of children ?? []) readModulePaths(code, child, path, paths, depth + 1);
}

function textsOf(value: Expression | undefined): string[] | undefined {
  return value?.items.map((item) => item.name === "VERSION_NEUTRAL" ? "" : item.text);
}

function readController(code: Codebase, controller: Expression, all: Expression[], modulePath: string): void {
  const type = controller.scope;
  const given = controller.argument(0);
  const prefixes = textsOf(given?.entries.length ? given.entry("path") : given) ?? [""];
  const settings = nearestSettings(all, type);
  const [prefix, options] = settings.find(({ name }) => name === "setGlobalPrefix")?.arguments ?? [];
  const excluded = options?.entry("exclude")?.items.map((item) => routePath((item.entry("path") ?? item).text)) ?? [];
  const versioning = settings.find(({ name }) => name === "enableVersioning");
  const scheme = versioning?.argument(0);
  const isInUri = versioning && (scheme?.entry("type")?.name ?? "URI") === "URI";
  const mark = (scheme?.entry("prefix")?.text ?? "v").replace(/^false$/, "");
  const methods = code.resolver.types.lineage(ownType(type)).flatMap(({ declared }) =>
    declared ? membersIn(declared) : []
  );
  for (const symbol of new Map(methods.toReversed().map((method) => [method.symbol.name, method])).values()) {
    const mapping = code.annotationOf(symbol, VERB);
    if (!mapping) continue;
    const version = code.annotationOf(symbol, /^Version$/)?.argument(0) ?? given?.entry("version") ??
      scheme?.entry("defaultVersion");

    const guards = [type, symbol].flatMap((declared) => code.annotationsOf(declared))
      .filter(({ name }) => GUARD.test(name) && !name.startsWith("Api")).map(asWritten);
    for (
      const path of prefixes.flatMap((outer) =>
        (textsOf(mapping.argument(0)) ?? [""]).map((own) => routePath(modulePath, outer, own))
      )
    ) {
      for (const number of (isInUri && textsOf(version)) || [""]) {
        const global = excluded.includes(path) ? "" : prefix?.constant ?? "";
        code.provide("http", {
          key: routePattern(routePath(global, number && mark + number, path)),
          method: mapping.name === "All" ? undefined : METHOD_OF[mapping.name] ?? mapping.name.toUpperCase(),
          symbol,
          contract: { guards },
        });
      }
    }
  }
}

/** One project may hold several applications, each with its `main.ts` at the top of its own folder. */
function nearestSettings(settings: Expression[], { file }: Declared): Expression[] {
  const application = (path: string): string | undefined => /\/apps\/[^/]+\//.exec(path)?.[0];
  return settings.filter(({ scope }) =>
    scope.file.project === file.project && application(scope.file.outline.path) === application(file.outline.path)
  );
}

function asWritten(annotation: Expression): string {
  const given = annotation.arguments.flatMap(({ items }) => items)
    .map((value) => value.constant ? `"${value.constant}"` : value.path);
  return `@${annotation.name}(${given.join(", ")})`;
}

function readJobs(code: Codebase, isOwn: (use: Expression) => boolean): void {
  for (const job of code.annotations("Cron", "Interval", "Timeout").filter(isOwn)) {
    code.provide("schedule", { key: job.scope.symbol.name, symbol: job.scope, detail: asWritten(job) });
  }
  for (const { scope } of code.annotations("Injectable", "Module").filter(isOwn)) {
    for (const symbol of membersIn(scope)) {
      if (HOOK.test(symbol.symbol.name)) code.provide("hook", { key: symbol.symbol.name, symbol });
    }
  }
}

/** A pattern may be an object such as `{ cmd: "sum" }`, and a CQRS message goes by its class. */
function topicOf(value: Expression | undefined): string | undefined {
  return value?.constant ?? (value?.entries.map(([, { text }]) => text).join(":") || undefined);
}

function readMessages(code: Codebase, isOwn: (use: Expression) => boolean): void {
  for (const listener of code.annotations("OnEvent", "EventPattern", "MessagePattern").filter(isOwn)) {
    for (const key of listener.argument(0)?.items.flatMap((item) => topicOf(item) ?? []) ?? []) {
      code.provide("message", { key, symbol: listener.scope, detail: asWritten(listener) });
    }
  }
  for (const { scope, arguments: [queue] } of code.annotations("Processor").filter(isOwn)) {
    const key = (queue?.entry("name") ?? queue)?.constant;
    for (const symbol of membersIn(scope)) {
      const process = code.annotationOf(symbol, /^Process$/);
      if (!key || !(process || symbol.symbol.name === "process")) continue;
      const job = (process?.argument(0)?.entry("name") ?? process?.argument(0))?.constant;
      code.provide("message", { key, symbol, tags: job ? [job] : undefined });
    }
  }
  for (const handler of code.annotations("CommandHandler", "QueryHandler", "EventsHandler").filter(isOwn)) {
    const [symbol] = handler.scope.members?.get("execute") ?? handler.scope.members?.get("handle") ?? [];
    for (const { target: type } of handler.arguments) {
      if (symbol && type) code.provide("message", { key: type.symbol.name, symbol, type });
    }
  }
  for (const call of code.calls("emit", "emitAsync", "send", "add", "execute", "publish").filter(isOwn)) {
    const [client, first] = [call.receiver?.type.name ?? "", call.argument(0)];
    const place = { symbol: call.scope, line: call.line };
    const type = /^(Command|Query|Event)Bus$/.test(client) ? first?.type.declared : undefined;
    if (type) code.consume("message", { ...place, key: type.symbol.name, type });
    const topic = /^(EventEmitter2|Client(Proxy|Kafka|RMQ)\w*)$/.test(client) ? topicOf(first) : undefined;
    if (topic) code.consume("message", { ...place, key: topic });
    const queue = client === "Queue" && call.name === "add" ? queueOf(code, call.receiver!) : undefined;
    if (queue) code.consume("message", { ...place, key: queue, tags: first?.constant ? [first.constant] : undefined });
  }
}

function queueOf(code: Codebase, { target: field, name }: Expression): string | undefined {
  const [constructor] = field?.owner ? code.resolver.constructorsOf(field.owner) : [];
  const position = constructor?.symbol.parameters?.findIndex((parameter) => parameter.name === name) ?? -1;
  return [...field ? code.annotationsOf(field) : [], ...constructor ? code.annotationsOf(constructor, position) : []]
    .find(({ name }) => name === "InjectQueue")?.argument(0)?.constant;
}
