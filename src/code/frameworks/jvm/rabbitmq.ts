/** RabbitMQ. A listener provides its queues. A sender consumes the names that it gives, and the queues that it reaches. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { isKnown } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { callsOn, consumeAt, destinationsOf, handlersOf, namesIn } from "./messaging.ts";
import { RabbitRouting } from "./rabbit_routing.ts";

const TEMPLATE = /^((Async|Batching)?(Rabbit|Amqp)(Messaging)?(Template|Operations)|Channel)$/;
const SENDS = /^(convertAndSend|convertSendAndReceive(AsType)?|send|sendAndReceive|basicPublish)$/;
/** An exchange or a routing key may have the name of a queue that it does not lead to. The tags keep them apart. */
const [QUEUE, ROUTE] = [["queue"], ["route"]];
const BROKER = "RabbitMQ";

export const rabbitmq: Framework = {
  name: "RabbitMQ",
  languages: JVM_LANGUAGES,
  read(code) {
    const listeners = code.annotations("RabbitListener");
    const consumers = callsOn(code, /^Channel$/, /^basicConsume$/);
    const sends = callsOn(code, TEMPLATE, SENDS);
    if (listeners.length + consumers.length + sends.length === 0) return;
    const routing = new RabbitRouting(code);
    const listen = (symbol: Declared, queues: string[], detail: string): void =>
      queues.forEach((key) => code.provide("message", { broker: BROKER, key, symbol, tags: QUEUE, detail }));
    for (const listener of listeners) {
      const declared = listener.argument(-1, "queuesToDeclare")?.items.map((queue) =>
        queue.argument(0, "value", "name")
      ) ?? [];
      const named = [listener.argument(-1, "queues"), ...declared].flatMap((list) => namesIn(code, list));
      const bound = listener.argument(-1, "bindings")?.items.flatMap((binding) => routing.declare(binding) ?? []) ?? [];
      for (const handler of handlersOf(listener, /^RabbitHandler$/)) {
        listen(
          handler,
          [...named, ...bound],
          "@RabbitListener",
        );
      }
    }
    for (const call of consumers) listen(call.scope, namesIn(code, call.argument(0)), "RabbitMQ consumer");
    for (const call of sends) {
      for (const { site, texts } of destinationsOf(code, call, addressOf)) send(code, routing, site, texts);
    }
  },
};

/** The exchange and the routing key, or the key alone. After the message there may be a callback or correlation data. */
function addressOf(call: Expression): Expression[] {
  const given = call.arguments;
  const end = given.findLastIndex(({ type }) =>
    !/^(->|new MessagePostProcessor|MessagePostProcessor|CorrelationData|ParameterizedTypeReference)$/.test(type.name)
  );
  return given.slice(0, Math.min(2, Math.max(0, end)));
}

function send(
  code: Codebase,
  routing: RabbitRouting,
  site: Expression,
  texts: (string | undefined)[],
): void {
  const fallback = (name: string): string | undefined =>
    code.setting(`spring.rabbitmq.template.${name}`, site.scope.file);
  const [exchange = "", key] = texts.length === 2 ? texts : [fallback("exchange"), texts[0] ?? fallback("routing-key")];
  const queues = routing.queuesFor(exchange, key);
  for (const [key, certainty] of queues) consumeAt(code, site, key, { broker: BROKER, tags: QUEUE, certainty });
  for (const name of [exchange, key].filter(isKnown).filter((name) => !queues.has(name) && name !== "#")) {
    // The bindings may be made on the broker, where a queue is often named as its key.
    const isLikelyQueue = name === key && !routing.knows(exchange) && code.providersOf("message", name).length > 0;
    consumeAt(code, site, name, { broker: BROKER, ...isLikelyQueue ? { certainty: "guessed" } : { tags: ROUTE } });
  }
}
