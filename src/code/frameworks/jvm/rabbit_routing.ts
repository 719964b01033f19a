/** RabbitMQ's exchanges, bindings and dead letters, as the code declares them: which queues a message reaches. */

import type { Expression } from "../../resolving/expression.ts";
import { addTo } from "../../resolving/program.ts";
import type { Certainty } from "../../structure/columns.ts";
import { isKnown } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import { callsOn, nameOf, namesIn } from "./messaging.ts";

interface Binding {
  queue: string;
  /** Absent if every message of the exchange passes. */
  pattern: string | undefined;
}

interface DeadLetters {
  exchange: string;
  /** By default a message keeps its own. */
  key: string | undefined;
}

const MAX_HOPS = 100;

export class RabbitRouting {
  readonly #code: Codebase;
  /** By exchange. */
  readonly #bindings = new Map<string, Binding[]>();
  /** By queue. */
  readonly #deadLetters = new Map<string, DeadLetters>();

  constructor(code: Codebase) {
    this.#code = code;
    const name = (given: Expression | undefined): string | undefined => nameOf(code, given);
    for (
      const to of code.calls("to").filter(({ receiver }) => receiver?.name === "bind" && receiver.target === undefined)
    ) {
      const key = to.continuations.find((call) => call.name === "with")?.argument(0);
      this.#bind(name(to.argument(0)), name(to.receiver!.argument(0)), name(key));
    }
    for (const { arguments: given, target } of code.uses("new", "Binding")) {
      if (!target && given.length === 5) this.#bind(name(given[2]), name(given[0]), name(given[3]));
    }
    for (const { arguments: [queue, exchange, key] } of callsOn(code, /^Channel$/, /^queueBind$/)) {
      this.#bind(name(exchange), name(queue), name(key));
    }
    const builders = code.calls("durable", "nonDurable").filter(({ receiver }) => receiver?.name === "QueueBuilder");
    for (const queue of [...code.uses("new", "Queue"), ...builders, ...callsOn(code, /^Channel$/, /^queueDeclare$/)]) {
      this.#addDeadLetters(name(queue.argument(0)), (option) => name(optionOf(queue, option)));
    }
  }

  /** Reads a `@QueueBinding`, and gives its queue. One that the broker names goes by its exchange. */
  declare(binding: Expression): string | undefined {
    const code = this.#code;
    const [queue, exchange] = [binding.argument(0, "value"), binding.argument(-1, "exchange")];
    const [exchangeName] = namesIn(code, exchange?.argument(0, "value", "name"));
    const [given] = namesIn(code, queue?.argument(0, "value", "name"));
    const type = exchange?.argument(-1, "type");
    const keys = /fanout|headers/i.test(type?.name || (type?.text ?? ""))
      ? []
      : namesIn(code, binding.argument(-1, "key"));
    const name = given && !given.includes("#{") ? given : exchangeName && [exchangeName, ...keys].join("/");
    for (const key of keys.length > 0 ? keys : [undefined]) this.#bind(exchangeName, name, key);
    const options = queue?.argument(-1, "arguments")?.items ?? [];
    this.#addDeadLetters(
      name,
      (option) =>
        nameOf(code, options.find((each) => each.argument(-1, "name")?.text === option)?.argument(-1, "value")),
    );
    return name;
  }

  knows(exchange: string): boolean {
    return this.#bindings.has(exchange);
  }

  /** The exchange "" takes the key for a queue's name. */
  queuesFor(exchange: string, key: string | undefined): Map<string, Certainty> {
    const reached = new Map<string, Certainty>();
    const hops: [string, string | undefined, Certainty][] = [[exchange, key, "resolved"]];
    for (const [exchange, key, certainty] of hops) {
      const bindings = exchange === "" && isKnown(key)
        ? [{ queue: key, pattern: key }]
        : this.#bindings.get(exchange) ?? [];
      for (const { queue, pattern } of bindings) {
        const isOpen = pattern !== undefined && !(isKnown(key) && isKnown(pattern));
        if (reached.has(queue) || (pattern !== undefined && !isOpen && !matchesTopic(pattern, key!))) continue;
        const here = isOpen ? "guessed" : certainty;
        reached.set(queue, here);
        const dead = this.#deadLetters.get(queue);
        // Where a queue has a listener, only the messages that fail go on.
        const isHeard = this.#code.providersOf("message", queue).length > 0;
        if (dead && hops.length < MAX_HOPS) hops.push([dead.exchange, dead.key ?? key, isHeard ? "guessed" : here]);
      }
    }
    return reached;
  }

  #bind(exchange: string | undefined, queue: string | undefined, pattern: string | undefined): void {
    if (isKnown(exchange) && isKnown(queue)) addTo(this.#bindings, exchange, { queue, pattern: pattern || undefined });
  }

  #addDeadLetters(queue: string | undefined, option: (name: string) => string | undefined): void {
    const exchange = isKnown(queue) ? option("x-dead-letter-exchange") : undefined;
    if (exchange !== undefined) this.#deadLetters.set(queue!, { exchange, key: option("x-dead-letter-routing-key") });
  }
}

/** A queue's option: from its builder, from `addArgument`, or from the map of options that it is given. */
function optionOf(queue: Expression, option: string): Expression | undefined {
  const shortcut = option.endsWith("exchange") ? "deadLetterExchange" : "deadLetterRoutingKey";
  const maps = [queue, ...queue.continuations].flatMap((call) =>
    call.arguments.slice(-1).map(({ evaluated }) => evaluated)
  );
  for (const call of [...queue.continuations, ...maps.flatMap((map) => [...map.receivers, ...map.continuations])]) {
    if (call.name === shortcut) return call.argument(0);
    if (call.arguments.length === 2 && call.argument(0)!.text === option) return call.argument(1);
  }
  return maps.map((map) => map.entry(option)).find(Boolean);
}

/** In a pattern, `*` is one word and `#` any number of them. */
function matchesTopic(pattern: string, key: string): boolean {
  const words = key.split(".");
  // Whether the pattern so far matches the first so many words.
  let matched = [true, ...words.map(() => false)];
  for (const part of pattern.split(".")) {
    const first = matched.indexOf(true);
    matched = matched.map((_, count) =>
      part === "#"
        ? first >= 0 && first <= count
        : count > 0 && matched[count - 1]! && (part === "*" || part === words[count - 1])
    );
  }
  return matched.at(-1)!;
}
