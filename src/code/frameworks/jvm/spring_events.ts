/** Senders and listeners of Spring events and queue messages, by the message's class or its channel. */

import { hasModifier } from "../../outline.ts";
import { asMember } from "../../resolving/members.ts";
import type { Framework } from "../framework.ts";

const SENDS = /^(publishEvent|publish|post|convertAndSend|send|(a?sync)Send(Orderly)?|sendOneWay)$/;
const LISTENER_ANNOTATION = /(Listener|^RabbitHandler|^KafkaHandler|^Subscribe)$/;
const LISTENER_NAME = /^on(ApplicationEvent|Message)$/;

export const springEvents: Framework = {
  name: "Spring messaging",
  languages: ["java"],
  read(code) {
    const { types, members } = code.resolver;
    for (const symbol of code.symbols) {
      if (symbol.symbol.kind !== "method" || hasModifier(symbol.symbol, "abstract") || !symbol.owner) continue;
      const own = code.annotationOf(symbol, LISTENER_ANNOTATION);
      if (!own && !LISTENER_NAME.test(symbol.symbol.name)) continue;
      const detail = own && `@${own.name}`;
      const values = [own, code.annotationOf(symbol.owner, LISTENER_ANNOTATION)]
        .flatMap((annotation) =>
          annotation?.argument(0, "value", "queues", "topics", "topic", "destination", "classes")?.items ?? []
        );
      for (
        const { declared: type, variable } of [
          ...members.parametersOf(asMember(symbol)).slice(0, 1),
          ...values.map((value) => value.namedType),
        ]
      ) {
        if (type && !variable) code.provide("message", { key: type.symbol.name, type, symbol, detail });
      }
      for (const { constant: key } of values) if (key) code.provide("message", { key, symbol, detail });
    }
    for (const { scope: symbol, line, arguments: given } of code.calls(SENDS)) {
      for (const { type: sent, constant } of given) {
        const keys = constant
          ? [{ key: constant }]
          : types.lineage(sent).map(({ name, declared }) => ({ key: name, type: declared }));
        for (const key of keys) {
          if (code.providersOf("message", key.key).length > 0) code.consume("message", { ...key, symbol, line });
        }
      }
    }
  },
};
