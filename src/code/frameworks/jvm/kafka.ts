/** Kafka, through Spring's template and listeners or its own client. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import { isKnown } from "../call_contexts.ts";
import type { Framework } from "../framework.ts";
import { callsOn, consumeAt, destinationsOf, handlersOf, matchesGlob, namesIn } from "./messaging.ts";

const BROKER = "Kafka";

export const kafka: Framework = {
  name: "Kafka",
  languages: JVM_LANGUAGES,
  read(code) {
    const patterns: string[] = [];
    for (const listener of code.annotations("KafkaListener")) {
      const partitioned = listener.argument(-1, "topicPartitions")?.items.map((each) => each.argument(-1, "topic")) ??
        [];
      const topics = [listener.argument(-1, "topics"), ...partitioned].flatMap((list) => namesIn(code, list));
      const matching = namesIn(code, listener.argument(-1, "topicPattern"));
      patterns.push(...matching);
      for (const symbol of handlersOf(listener, /^KafkaHandler$/)) {
        for (const key of [...topics, ...matching]) {
          code.provide("message", { broker: BROKER, key, symbol, detail: "@KafkaListener" });
        }
      }
    }
    for (const call of callsOn(code, /^(Kafka)?Consumer$/, /^subscribe$/)) {
      for (const key of namesIn(code, call.argument(0))) {
        code.provide("message", { broker: BROKER, key, symbol: call.scope, line: call.line, detail: "Kafka consumer" });
      }
    }
    const send = (site: Expression, topic: string | undefined): void => {
      if (!isKnown(topic)) return;
      // Of a pattern's syntax, only what stands for any text is followed.
      const matching = patterns.filter((pattern) =>
        matchesGlob(pattern.replace(/\.[*+]/g, "*").replace(/[\\^$]/g, ""), topic)
      );
      for (const key of [topic, ...matching]) consumeAt(code, site, key, { broker: BROKER });
    };
    for (
      const call of callsOn(
        code,
        /^(\w*Kafka\w*(Template|Operations|Producer)|Producer)$/,
        /^send(Default|AndReceive)?$/,
      )
    ) {
      if (call.name === "sendDefault") send(call, code.setting("spring.kafka.template.default-topic", call.scope.file));
      else for (const { site, texts: [topic] } of destinationsOf(code, call, topicOf)) send(site, topic);
    }
  },
};

/** A name, a record, or a message with a header for its topic. */
function topicOf(call: Expression): (Expression | undefined)[] {
  const given = call.argument(0);
  const made = given?.evaluated;
  const header = made?.receivers.find((each) => each.name === "setHeader" && each.argument(0)?.name === "TOPIC");
  return [made?.name === "ProducerRecord" ? made.argument(0) : header?.argument(1) ?? given];
}
