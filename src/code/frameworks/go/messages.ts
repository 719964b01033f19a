/** Senders and listeners in Go: Kafka's clients, asynq, NSQ, NATS, RocketMQ, RabbitMQ and Redis. */

import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { bindQueue, type Part, type QueueCall, stateMessages, topicsIn } from "../queues.ts";
import { argumentsOf, handlersOf, usesOf } from "./calls.ts";
import { BoundSettings, settingNear, settingValues } from "./settings.ts";

interface Rule extends QueueCall {
  library: RegExp;
  names: RegExp;
  /** A struct literal, as against a call. */
  isLiteral?: true;
  handler?: Part;
  /** The method that is called on a handler that is an object. */
  method?: string;
}

const at = (position: number): Part => (call) => [argumentsOf(call).at(position)];
const entry = (...names: string[]): Part => (literal) => [literal.entry(...names)];
/** A part of the call or literal that made the receiver. */
const ofMaker = (part: Part): Part => (call) => call.resolver.shared(Flow).sourcesOf(call.receiver!).flatMap(part);
const inOptions: Part = (maker) => [maker, ...maker.arguments].map((each) => each.entry("Topic", "GroupTopics"));
/** `queue.Name` is the name that the queue was declared with. */
const queue = (position: number): Part => (call) => {
  const given = argumentsOf(call)[position];
  const makers = given?.name === "Name" && !given.target ? ofMaker((maker) => [maker])(given) : [];
  return makers[0]?.name === "QueueDeclare" ? [makers[0].argument(0)] : [given];
};

const [ASYNQ, KQ, SARAMA, KAFKA, NSQ] = [/hibiken\/asynq/, /go-queue\/kq/, /sarama/, /kafka-go/, /go-nsq/];
const [NATS, ROCKET, AMQP, REDIS] = [/nats-io/, /rocketmq/, /amqp/, /redis/];

const RULES: Rule[] = [
  { library: ASYNQ, names: /^NewTask$/, topics: at(0) },
  { library: ASYNQ, names: /^Handle(Func)?$/, listens: true, topics: at(0), handler: at(1), method: "ProcessTask" },
  { library: KQ, names: /^K?Push(WithKey)?$/, topics: ofMaker(at(1)) },
  { library: SARAMA, names: /^ProducerMessage$/, isLiteral: true, topics: entry("Topic") },
  { library: SARAMA, names: /^ConsumePartition$/, listens: true, topics: at(0) },
  { library: SARAMA, names: /^Consume$/, listens: true, topics: at(-2), handler: at(-1), method: "ConsumeClaim" },
  { library: KAFKA, names: /^WriteMessages$/, topics: ofMaker(inOptions) },
  { library: KAFKA, names: /^(Message|TopicPartition)$/, isLiteral: true, topics: entry("Topic") },
  { library: KAFKA, names: /^(Read|Fetch)Message$/, listens: true, topics: ofMaker(inOptions) },
  { library: KAFKA, names: /^Subscribe(Topics)?$/, listens: true, topics: at(0) },
  { library: NSQ, names: /^(Deferred|Multi)?Publish(Async)?$/, topics: at(0) },
  {
    library: NSQ,
    names: /^Add(Concurrent)?Handlers?$/,
    listens: true,
    topics: ofMaker(at(0)),
    handler: at(0),
    method: "HandleMessage",
  },
  { library: NATS, names: /^(Publish|Request)$/, topics: at(0) },
  { library: NATS, names: /^(Queue)?Subscribe$/, listens: true, topics: at(0), handler: at(-1) },
  { library: ROCKET, names: /^NewMessage$/, topics: at(0) },
  { library: ROCKET, names: /^Message$/, isLiteral: true, topics: entry("Topic") },
  { library: ROCKET, names: /^Subscribe$/, listens: true, topics: at(0), handler: at(-1) },
  { library: AMQP, names: /^Publish(WithContext)?$/, topics: (call) => queue(argumentsOf(call).length - 4)(call) },
  { library: AMQP, names: /^Consume(WithContext)?$/, listens: true, topics: queue(0) },
  { library: REDIS, names: /^(Publish|[LR]Push)$/, topics: at(0) },
  { library: REDIS, names: /^(Subscribe|[LR]Pop)$/, listens: true, topics: argumentsOf },
  { library: REDIS, names: /^B[LR]Pop$/, listens: true, topics: (call) => argumentsOf(call).slice(1) },
];

export const goMessages: Framework = {
  name: "Go messaging",
  languages: ["go"],
  read(code) {
    const settings = settingValues(code);
    for (const rule of RULES) {
      const { library, names, isLiteral, handler, method } = rule;
      const handlers = (call: Expression): Declared[] =>
        handler?.(call).flatMap((given) => given ? handlersOf(given, method) : []) ?? [];
      for (const call of usesOf(code, library, names, isLiteral && "new")) {
        stateMessages(code, call, { ...rule, handlers }, settings);
      }
    }
    for (const call of usesOf(code, AMQP, /^QueueBind$/)) {
      bindQueue(code, topicsIn(queue(0)(call), settings), topicsIn(at(1)(call), settings));
    }
    readQueues(code);
  },
};

/** go-zero's queue takes a whole section of the settings. */
function readQueues(code: Codebase): void {
  for (const { arguments: [options, handler], scope } of usesOf(code, KQ, /^(Must)?NewQueue$/)) {
    if (!options || !handler) continue;
    const sections = code.resolver.shared(BoundSettings).keysBehind(options);
    const topics = [
      options.entry("Topic")?.constant,
      ...sections.map((key) => settingNear(code, `${key}.Topic`, scope.file)),
    ];
    for (const symbol of handlersOf(handler, "Consume")) {
      for (const key of topics) if (key) code.provide("message", { key, symbol });
    }
  }
}
