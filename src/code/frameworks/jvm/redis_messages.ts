/** Redis channels and streams, through Spring Data Redis and Redisson. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { isKnown } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { Components } from "./components.ts";
import { referenceIn } from "./entities.ts";
import { methodNamed } from "./implementations.ts";
import { callsOn, consumeAt, destinationsOf, matchesGlob, nameOf } from "./messaging.ts";

const BROKER = "Redis";

export const redisMessages: Framework = {
  name: "Redis messages",
  languages: JVM_LANGUAGES,
  read(code) {
    const channels = new Set<string>();
    const listen = (
      call: Expression,
      listener: Expression | undefined,
      names: (Expression | undefined)[],
      detail: string,
    ): void => {
      const symbol = (listener && handlerOf(code, listener)) ?? call.scope;
      for (const key of names.map((name) => nameOf(code, name)).filter(isKnown)) {
        code.provide("message", { broker: BROKER, key, symbol, detail });
        channels.add(key);
      }
    };
    const send = (call: Expression, read: (call: Expression) => Expression | undefined): void => {
      for (const { site, texts: [name] } of destinationsOf(code, call, (call) => [read(call)])) {
        if (isKnown(name)) {
          for (
            const key of [
              name,
              ...channels.values().filter((glob) => glob !== name && matchesGlob(glob, name)),
            ]
          ) consumeAt(code, site, key, { broker: BROKER });
        }
      }
    };
    for (const call of callsOn(code, /^RedisMessageListenerContainer$/, /^addMessageListener$/)) {
      const topics = call.argument(1)?.items.map((topic) => topic.name === "of" ? topic.argument(0) : topic) ?? [];
      listen(call, call.argument(0), topics, "Redis channel");
    }
    for (const call of callsOn(code, /^StreamMessageListenerContainer$/, /^receive(AutoAck)?$/)) {
      listen(call, call.argument(call.arguments.length - 1), [
        call.argument(call.arguments.length - 2)?.evaluated.argument(0),
      ], "Redis stream");
    }
    const topics = callsOn(code, /^Redisson(Client)?$/, /^get(Pattern|Reliable|Sharded)?Topic$/);
    for (const topic of topics) {
      for (const call of topic.continuations.filter(({ name }) => name.startsWith("addListener"))) {
        listen(call, call.argument(1), [topic.argument(0)], "Redis channel");
      }
    }
    for (const topic of topics) {
      if (topic.continuations.some(({ name }) => name.startsWith("publish"))) {
        send(topic, (call) => call.argument(0));
      }
    }
    for (const call of callsOn(code, /Redis(Template|Operations)$/, /^convertAndSend$/)) {
      send(call, (call) => call.argument(0));
    }
    for (const operations of code.calls("opsForStream")) {
      for (const call of operations.continuations.filter(({ name }) => name === "add")) send(call, streamOf);
    }
  },
};

/** A listener is an object, a reference to a method, or an adapter around an object and a method's name. */
function handlerOf(code: Codebase, listener: Expression): Declared | undefined {
  const made = code.resolver.shared(Components).valueOf(listener);
  const isAdapter = made.name === "MessageListenerAdapter";
  const type = (isAdapter ? made.argument(0) : listener)?.type.declared;
  const names = isAdapter ? [made.argument(1)?.text ?? "handleMessage", "onMessage"] : ["onMessage"];
  return referenceIn(listener)?.target ?? (type && names.map((name) => methodNamed(code, type, name)).find(Boolean));
}

function streamOf(add: Expression): Expression | undefined {
  const [first, second] = add.arguments;
  return second
    ? first
    : first?.evaluated.receivers.find(({ name }) => /^(withStreamKey|in|create)$/.test(name))?.argument(0);
}
