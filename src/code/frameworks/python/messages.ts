/** Senders and listeners in Python: Django's and Blinker's signals, Redis lists and channels, Kafka and RabbitMQ. */

import { libraryName } from "../../languages/python/names.ts";
import { Models } from "../../languages/python/models.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { bindQueue, type Part, type QueueCall, stateMessages, topicsIn } from "../queues.ts";
import { callablesOf, callsOf, libraryCallsOf } from "./calls.ts";

interface Rule extends QueueCall {
  library: RegExp;
  names: RegExp;
  /** No other library has such a name, so a receiver of unknown type will do. */
  isDistinctive?: true;
}

const at = (position: number, ...names: string[]): Part => (call) => [call.argument(position, ...names)];
const all: Part = (call) => call.arguments;
const [REDIS, KAFKA, PIKA] = [/redis/, /kafka/, /pika/];

const RULES: Rule[] = [
  { library: REDIS, names: /^([lr]push|xadd)$/, isDistinctive: true, topics: at(0, "name") },
  {
    library: REDIS,
    names: /^(b?[lr]pop|b?rpoplpush)$/,
    isDistinctive: true,
    listens: true,
    topics: at(0, "keys", "name"),
  },
  { library: REDIS, names: /^publish$/, topics: at(0, "channel") },
  { library: REDIS, names: /^subscribe$/, listens: true, topics: all },
  { library: KAFKA, names: /^(send|send_and_wait|produce)$/, topics: at(0, "topic") },
  {
    library: KAFKA,
    names: /^((AIO)?KafkaConsumer|subscribe)$/,
    listens: true,
    topics: (call) => [...all(call), ...at(-1, "topics")(call)],
  },
  { library: PIKA, names: /^basic_publish$/, isDistinctive: true, topics: at(1, "routing_key") },
  {
    library: PIKA,
    names: /^basic_consume$/,
    isDistinctive: true,
    listens: true,
    topics: at(0, "queue"),
    handlers: (call) => callablesOf(call.argument(1, "on_message_callback")),
  },
];

export const pythonMessages: Framework = {
  name: "Python messaging",
  languages: ["python"],
  read(code) {
    for (const rule of RULES.filter(({ library }) => code.importsAny(library))) {
      const calls = rule.isDistinctive
        ? callsOf(code, rule.names).filter(({ target }) => !target)
        : libraryCallsOf(code, rule.library, rule.names);
      for (const call of calls) stateMessages(code, call, rule);
    }
    for (const call of callsOf(code, /^queue_bind$/)) {
      bindQueue(code, topicsIn(at(0, "queue")(call)), topicsIn(at(2, "routing_key")(call)));
    }
    readSignals(code);
  },
};

/** A model's signal has the key "post_save Order", and the ORM's calls send it. */
function readSignals(code: Codebase): void {
  const nameOf = (signal: Expression | undefined): string | undefined =>
    signal && /^django\..*signals\.|[Ss]ignal$/.test(signal.type.library ?? "") ? signal.name : undefined;
  const listen = (signals: Expression[], call: Expression, symbol: Declared): void => {
    const sender = call.argument(-1, "sender");
    const type = sender &&
      (sender.constant ? code.resolver.shared(Models).named(sender.constant, symbol) : sender.type).declared;
    for (const signal of signals.filter(nameOf)) {
      const isModels = type && /^(pre|post)_(save|delete)$/.test(signal.name);
      code.provide(
        "message",
        isModels ? { key: `${signal.name} ${type.symbol.name}`, type, symbol } : { key: signal.name, symbol },
      );
    }
  };
  if (!code.importsAny(/^(django|blinker)/)) return;
  for (const call of callsOf(code, /^(receiver|connect|a?send(_robust)?)$/)) {
    const { name, receiver, scope, line, use } = call;
    if (name === "receiver") {
      if (libraryName(call).startsWith("django")) listen(call.argument(0, "signal")?.items ?? [], call, scope);
    } else if (!nameOf(receiver)) continue;
    else if (name !== "connect") code.consume("message", { key: receiver!.name, symbol: scope, line });
    else {for (const symbol of use!.form === "annotation" ? [scope] : callablesOf(call.argument(0, "receiver"))) {
        listen([receiver!], call, symbol);
      }}
  }
}
