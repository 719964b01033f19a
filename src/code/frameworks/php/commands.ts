/** The PHP that nothing in the code calls: console commands, scheduled tasks, middleware, providers and observers. */

import type { Expression } from "../../resolving/expression.ts";
import { addTo, closestTo, type Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { actionsOf, callableOf, classOf, isConcrete, lineageOf, methodOf, propertyOf } from "./php.ts";

const TIMING =
  /^(cron|every|hourly|daily|twice|weekly|monthly|quarterly|yearly|at$|weekdays|weekends|between|\w+days$)/;

export const phpCommands: Framework = {
  name: "PHP commands and schedules",
  languages: ["php"],
  read(code) {
    const commands = new Map<string, Declared[]>();
    for (const type of code.symbols.filter(isConcrete)) readClass(code, type, commands);
    for (const call of code.calls("command")) {
      const symbol = call.receiver?.name === "Artisan" && callableOf(call.argument(1));
      if (symbol) addTo(commands, symbol.symbol.name, symbol);
    }
    for (const [key, symbols] of commands) {
      for (const symbol of new Set(symbols)) code.provide("hook", { key, symbol, detail: "console command" });
    }
    const commandOf = (given: Expression | undefined): Declared | undefined =>
      (given && closestTo(given.scope.file, commands.get(given.text.split(" ")[0]!) ?? [])[0]) ??
        callableOf(given, "handle", "__invoke");
    for (const call of code.calls("command", "job", "call", "queue")) {
      const { receiver, scope, line } = call;
      const target = receiver && commandOf(call.argument(0));
      if (receiver?.type.name === "Schedule") provideTask(code, call, target);
      else if (target && /^(Artisan|Console)$/.test(receiver.name)) code.program.link(scope, target, "calls", line);
    }
    for (const crontab of code.annotations("Crontab")) {
      const { scope } = crontab;
      const symbol = scope.symbol.kind === "method"
        ? scope
        : methodOf(code.resolver, scope, crontab.argument(-1, "callback")?.text ?? "execute");
      const key = crontab.argument(-1, "name")?.text ?? scope.symbol.name;
      if (symbol) code.provide("schedule", { key, symbol, detail: crontab.argument(0, "rule")?.text });
    }
    for (const crontab of code.uses("new", "Crontab")) {
      const { scope: symbol, line } = crontab;
      if (crontab.arguments.length > 1) {
        code.provide("schedule", { key: symbol.symbol.name, symbol, line, detail: crontab.argument(0)!.text });
      }
    }
    const observers = [...code.calls("observe"), ...code.annotations("ObservedBy")].flatMap((use) =>
      use.argument(0)?.items ?? []
    );
    for (const observer of new Set(observers.flatMap((each) => classOf(each) ?? []))) {
      for (const symbol of actionsOf(observer)) {
        code.provide("hook", { key: observer.symbol.name, symbol, detail: "model observer" });
      }
    }
  },
};

function readClass(code: Codebase, type: Declared, commands: Map<string, Declared[]>): void {
  const { resolver } = code;
  const base = lineageOf(resolver, type).find(({ declared, name }) =>
    !declared && /^(Command|ServiceProvider|Service)$/.test(name)
  );
  const entry = methodOf(resolver, type, "handle", "execute", "process", "__invoke");
  const hook = (symbol: Declared | undefined, detail: string): void =>
    symbol && code.provide("hook", { key: type.symbol.name, symbol, detail });
  if (entry?.symbol.parameters?.[1]?.name.match(/^(next|handler)$/)) hook(entry, "middleware");
  if (base && base.name !== "Command") {
    for (const name of ["register", "boot"]) hook(type.members?.get(name)?.[0], "service provider");
  }
  if (base?.name !== "Command" || !entry) return;
  const configure = methodOf(resolver, type, "configure");
  const setName = configure?.symbol.uses?.findIndex(({ name }) => name === "setName") ?? -1;
  const name = (setName >= 0 ? resolver.expression(setName, configure!).argument(0) : undefined) ??
    code.annotationOf(type, /^AsCommand$/)?.argument(0, "name") ??
    ["signature", "name", "defaultName"].map((property) => propertyOf(resolver, type, property)).find(Boolean);
  addTo(commands, name?.text.trim().split(/\s/)[0] ?? type.symbol.name, entry);
}

/** A closure has no symbol, so the code that schedules it stands for it. */
function provideTask(code: Codebase, call: Expression, target: Declared | undefined): void {
  const detail = call.continuations.filter(({ name }) => TIMING.test(name))
    .map(({ name, arguments: given }) => `${name}(${given.map(({ text }) => text).join(", ")})`).join("->");
  const key = call.argument(0)?.constant ?? target?.owner?.symbol.name ?? call.scope.symbol.name;
  code.provide("schedule", { key, symbol: target ?? call.scope, line: target ? undefined : call.line, detail });
}
