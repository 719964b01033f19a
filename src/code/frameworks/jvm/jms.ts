/** JMS, through Spring's template and listeners. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Framework } from "../framework.ts";
import { callsOn, consumeAt, destinationsOf, namesIn } from "./messaging.ts";

const BROKER = "JMS";

export const jms: Framework = {
  name: "JMS",
  languages: JVM_LANGUAGES,
  read(code) {
    for (const listener of code.annotations("JmsListener")) {
      for (const key of namesIn(code, listener.argument(-1, "destination"))) {
        code.provide("message", { broker: BROKER, key, symbol: listener.scope, detail: "@JmsListener" });
      }
    }
    for (
      const call of callsOn(code, /^Jms(Messaging)?(Template|Operations)$/, /^(convertAndSend|send(AndReceive)?)$/)
    ) {
      const sends = call.arguments.length < 2
        ? [{ site: call, texts: [code.setting("spring.jms.template.default-destination", call.scope.file)] }]
        : destinationsOf(code, call, (call) => [call.argument(0)]);
      for (const { site, texts: [key] } of sends) consumeAt(code, site, key, { broker: BROKER });
    }
  },
};
