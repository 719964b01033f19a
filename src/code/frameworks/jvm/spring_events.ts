/** Events that stay in their process and go by their class: Spring's, and those of Guava's event bus. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { has } from "../../outline.ts";
import { UNKNOWN_TEXT } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember } from "../../resolving/members.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Type } from "../../resolving/types.ts";
import { IndirectCalls, textsAtCallers } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { implementationsOf } from "./implementations.ts";
import { callsOn } from "./messaging.ts";
import { ownMethod } from "./stores.ts";

/** The container sends these itself. */
const LIFE_CYCLE =
  /^(Application(Ready|Started|Starting|Failed|Prepared|EnvironmentPrepared)|Context(Refreshed|Started|Stopped|Closed)|(Servlet)?WebServerInitialized)Event$/;

export const springEvents: Framework = {
  name: "Spring events",
  languages: JVM_LANGUAGES,
  read(code) {
    for (
      const annotation of code.annotations(
        "EventListener",
        "TransactionalEventListener",
        "ApplicationModuleListener",
        "Subscribe",
      )
    ) {
      const { scope, name } = annotation;
      const listed = annotation.argument(0, "value", "classes")?.items.map(({ namedType }) => namedType);
      for (const event of listed ?? code.resolver.members.parametersOf(asMember(scope)).slice(0, 1)) {
        listen(code, scope, event, `@${name}`);
      }
    }
    for (const { method, base } of implementationsOf(code, { ApplicationListener: "onApplicationEvent" })) {
      const event = base.arguments[0] ?? code.resolver.members.parametersOf(asMember(method))[0];
      if (event) listen(code, method, event, base.name);
    }
    const published = code.calls("publishEvent", "multicastEvent").filter((call) => !ownMethod(call));
    for (const call of [...published, ...callsOn(code, /^(Async)?EventBus$/, /^post$/)]) publish(code, call);
  },
};

function listen(code: Codebase, symbol: Declared, { name: key, declared: type }: Type, detail: string): void {
  if (LIFE_CYCLE.test(key) && !type) code.provide("hook", { key, symbol, detail: `${detail} of ${key}` });
  else if (key) code.provide("message", { key, type, symbol, detail });
}

/** An event that is a parameter may be of any subclass, which only the callers show. */
function publish(code: Codebase, call: Expression): void {
  const events = new Map<string, Type>();
  const read = (site: Expression): string[] => {
    const event = site.argument(0);
    const { direct } = event ?? site;
    const type = [direct.type, event?.type].find((type) => type?.name);
    const id = `${type?.declared?.id ?? type?.name}${has(direct.value, "parameter") ? UNKNOWN_TEXT : ""}`;
    if (event && type && !type.variable) events.set(id, type);
    return [id];
  };
  for (const { site, texts: [id] } of textsAtCallers(call, read)) {
    const event = events.get(id!);
    const { scope: symbol, line } = site;
    for (const each of event ? [event, ...event.alternatives ?? []] : []) {
      code.resolver.types.lineage(each).forEach(({ name: key, declared: type }, height) => {
        const listeners = code.providersOf("message", key).filter((listener) => listener.type === type);
        if (listeners.length > 0 || (height === 0 && type)) code.consume("message", { key, type, symbol, line });
        for (const listener of listeners) code.resolver.shared(IndirectCalls).add(listener.symbol, site);
      });
    }
  }
}
