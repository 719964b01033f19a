/** RocketMQ, through Spring's template and listeners or its own client. A destination is "topic:tag". */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isType } from "../../resolving/program.ts";
import { isKnown } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { methodNamed } from "./implementations.ts";
import { callsOn, consumeAt, destinationsOf, namesIn } from "./messaging.ts";
import { textWithSettings } from "./placeholders.ts";

const SENDS = /^(a?syncSend\w*|send(OneWay\w*|Oneway|AndReceive|Async|MessageInTransaction)?|convertAndSend)$/;
const BROKER = "RocketMQ";

export const rocketmq: Framework = {
  name: "RocketMQ",
  languages: JVM_LANGUAGES,
  read(code) {
    for (const listener of code.annotations("RocketMQMessageListener")) {
      const symbol = isType(listener.scope)
        ? methodNamed(code, listener.scope, "onMessage") ?? methodNamed(code, listener.scope, "consume")
        : undefined;
      const tags = listener.argument(-1, "selectorType")?.name === "SQL92"
        ? undefined
        : listener.argument(-1, "selectorExpression", "tag");
      listen(code, symbol ?? listener.scope, listener.argument(-1, "topic"), tags, "@RocketMQMessageListener");
    }
    for (const call of callsOn(code, /^Default(MQPush|LitePull)Consumer$/, /^subscribe$/)) {
      listen(code, call.scope, call.argument(0), call.argument(1), "RocketMQ consumer");
    }
    for (const call of callsOn(code, /^(RocketMQ(Client)?Template|\w*MQProducer)$/, SENDS)) {
      for (const { site, texts: [destination, given] } of destinationsOf(code, call, destinationOf)) {
        const [topic, tag = given] = destination?.split(":") ?? [];
        consumeAt(code, site, topic, { broker: BROKER, tags: isKnown(tag) ? [tag] : undefined });
        if (isKnown(tag)) consumeAt(code, site, `${topic}:${tag}`);
      }
    }
  },
};

function listen(
  code: Codebase,
  symbol: Declared,
  topics: Expression | undefined,
  selector: Expression | undefined,
  detail: string,
): void {
  const text = textWithSettings(code, selector);
  const tags = isKnown(text) && text !== "*" ? text.split("||").map((tag) => tag.trim()) : undefined;
  for (const key of namesIn(code, topics)) {
    code.provide("message", { broker: BROKER, key, symbol, tags, detail: tags ? `${detail} for ${text}` : detail });
  }
}

/** The client's own `Message` takes the topic, and the tag if a body follows it. */
function destinationOf(call: Expression): (Expression | undefined)[] {
  const message = call.argument(0)?.evaluated;
  if (message?.use?.form !== "new" || message.name !== "Message") return [call.argument(0)];
  return message.arguments.slice(0, -1).slice(0, 2);
}
