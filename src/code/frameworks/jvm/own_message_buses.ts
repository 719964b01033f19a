/** A project's own layer over a broker: listeners of a base class that go by a message's class, or name their topic. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { hasModifier } from "../../outline.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isCallable, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import { isKnown } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { isConcrete, methodNamed } from "./implementations.ts";
import { textWithSettings } from "./placeholders.ts";
import { libraryBase, ownMethod } from "./stores.ts";

const BASE = /(Listener|Subscriber|Consumer)$/;
const BROKERS_BASE = /^(MessageListener|StreamListener)$/;
const HANDLER = /^(on(Message|Event)|consume|receive|handle(Message|Event)?)$/;
const TOPIC_GETTERS = ["getTopic", "topic", "getChannel", "getQueue", "getQueueName", "getStreamKey"];
const SENDS = /^(send|post|publish|produce|emit)(Message|Event|Async)?$/;

export const ownMessageBuses: Framework = {
  name: "Own message buses",
  isGeneric: true,
  languages: JVM_LANGUAGES,
  read(code) {
    const topics = new Set<string>();
    const messages = new Set<Declared | undefined>();
    for (const type of code.subtypesOf(BASE)) {
      const base = code.resolver.types.lineage(ownType(type)).slice(1).find(({ declared, name }) =>
        declared && BASE.test(name)
      );
      const symbol = membersIn(type).find((member) =>
        isCallable(member) && HANDLER.test(member.symbol.name) && code.program.targets(member, "overrides").length > 0
      );
      if (!base || !symbol || hasModifier(symbol.symbol, "abstract")) continue;
      const topic = topicOf(code, type);
      const message = code.resolver.members.parametersOf(asMember(symbol)).map(({ declared }) => declared)
        .find((declared) =>
          declared && isConcrete(declared) && base.arguments.some((argument) => argument.declared === declared)
        );
      if (topic) {
        code.provide("message", {
          key: topic,
          symbol,
          detail: base.name,
          certainty: isKnown(topic) ? "resolved" : "guessed",
        });
        topics.add(topic);
      } else if (message) {
        const certainty = libraryBase(code, base, BROKERS_BASE) ? "resolved" : "guessed";
        code.provide("message", { key: message.symbol.name, type: message, symbol, detail: base.name, certainty });
        messages.add(message);
      }
    }
    for (const call of topics.size + messages.size > 0 ? code.calls(SENDS) : []) {
      const method = ownMethod(call);
      if (!method) continue;
      const topic = textWithSettings(code, call.argument(0));
      if (topic && topics.has(topic)) code.consume("message", { key: topic, symbol: call.scope, line: call.line });
      // A method that takes just this class is a step on the way, and the bus takes any.
      const wanted = code.resolver.members.parametersOf(asMember(method));
      call.arguments.forEach(({ type: { declared: type, variable } }, index) => {
        if (!messages.has(type) || variable || wanted[index]?.declared === type) return;
        code.consume("message", { key: type!.symbol.name, type, symbol: call.scope, line: call.line });
      });
    }
  },
};

/** A part of it may be unknown, as in "device_{}". It then meets the senders that build theirs alike. */
function topicOf(code: Codebase, listener: Declared): string | undefined {
  const getters = TOPIC_GETTERS.flatMap((name) => methodNamed(code, listener, name) ?? []);
  return getters.map((getter) => textWithSettings(code, code.valueOf(getter))).find((topic) =>
    /\p{L}/u.test(topic ?? "")
  );
}
