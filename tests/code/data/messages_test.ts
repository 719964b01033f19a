import assert from "node:assert/strict";
import { javaFiles, linked, structureOf } from "../structure/support.ts";
import { keysBySymbol } from "./support.ts";

const SETTINGS = { "shop/src/main/resources/application.yml": "mq:\n  bill-topic: bills\n" };

/** The listeners that each method of the class Sender reaches. */
async function reached(sources: string[], settings: Record<string, string> = SETTINGS) {
  const structure = await structureOf({ ...settings, ...javaFiles(...sources) });
  const senders = Object.keys(keysBySymbol(structure, "message")).filter((name) => name.startsWith("Sender."));
  return Object.fromEntries(
    senders.map((name) => [name.slice("Sender.".length), linked(structure, name, "notifies").join(" ")]),
  );
}

Deno.test("an event reaches the listeners of its class and its ancestors", async () => {
  assert.deepEqual(
    await reached([
      "class BillEvent {}",
      "class Paid extends BillEvent {}",
      "class Lost {}",
      "class All implements ApplicationListener<BillEvent> { public void onApplicationEvent(BillEvent event) {} }",
      "class Mail { @EventListener(Paid.class) void paid() {} @Subscribe void lost(Lost lost) {} }",
      "class Events { static void fire(Object event) { context.publishEvent(event); } }",
      `class Sender { EventBus bus; Mailbox box;
        void pay() { publisher.publishEvent(new Paid()); }
        void wrapped() { Events.fire(new BillEvent()); }
        void lose() { bus.post(new Lost()); }
        void other() { box.post(new Lost()); }
      }`,
    ]),
    { pay: "All.onApplicationEvent Mail.paid", wrapped: "All.onApplicationEvent", lose: "Mail.lost" },
  );
});

Deno.test("Kafka topics come from settings, records, patterns and wrappers", async () => {
  assert.deepEqual(
    await reached([
      `class Ledger {
        @KafkaListener(topics = "\${mq.bill-topic}") void bill() {}
        @KafkaListener(topics = "\${mq.notSet}") void unset() {}
        @KafkaListener(topicPattern = "log-.*") void log() {}
        @JmsListener(destination = "bills") void otherBroker() {}
      }`,
      `class Sender { KafkaTemplate<String, String> kafka; Mailer mail; @Value("\${mq.not-set}") String unset;
        private void emit(String topic) { kafka.send(new ProducerRecord<>(topic, "")); }
        void bill() { emit("bills"); }
        void either(boolean b) { kafka.send(b ? unset : "log-1", ""); }
        void mail() { mail.send("bills"); }
      }`,
    ]),
    { bill: "Ledger.bill", either: "Ledger.log Ledger.unset" },
  );
});

Deno.test("RocketMQ's tags choose among a topic's listeners, also when an event carries them", async () => {
  assert.deepEqual(
    await reached([
      `@ConfigurationProperties("mq") @Data class Topics { String billTopic; }`,
      "enum Tag { PAID, LOST }",
      `@RocketMQMessageListener(topic = "\${mq.bill-topic}", selectorExpression = "PAID || LATE") class Paid { void onMessage(String m) {} }`,
      `@RocketMQMessageListener(topic = "bills") class All { void onMessage(String m) {} }`,
      "@Getter class Later { String topic; Later(String topic) { this.topic = topic; } }",
      "class Relay { RocketMQTemplate mq; @TransactionalEventListener void send(Later event) { mq.syncSend(event.getTopic(), 1); } }",
      `class Sender { RocketMQTemplate mq; Topics topics;
        void pay() { String to = topics.getBillTopic() + ":" + Tag.PAID.name(); mq.asyncSend(to, 1, null); }
        void lose() { publisher.publishEvent(new Later("bills:LOST")); }
      }`,
    ]),
    { pay: "All.onMessage Paid.onMessage", lose: "All.onMessage Relay.send" },
  );
});

Deno.test("RabbitMQ messages follow bindings, wildcards and dead letters", async () => {
  assert.deepEqual(
    await reached([
      `class Config {
        @Bean TopicExchange events() { return ExchangeBuilder.topicExchange("events").durable(true).build(); }
        @Bean Queue wait() {
          Map<String, Object> options = new HashMap<>();
          options.put("x-dead-letter-exchange", "");
          options.put("x-dead-letter-routing-key", "late");
          return new Queue("wait", true, false, false, options);
        }
        @Bean("audit") Queue other() { return QueueBuilder.durable("audit.q").deadLetterExchange("dead").build(); }
        @Bean Binding a(TopicExchange any) { return BindingBuilder.bind(wait()).to(any).with("bill.*.due"); }
        @Bean Binding b(@Qualifier("audit") Queue queue) { return BindingBuilder.bind(queue).to(events()).with("#.paid"); }
      }`,
      `class Ears {
        @RabbitListener(queues = "late") void late() {}
        @RabbitListener(queues = "#{audit.name}") void audit() {}
        @RabbitListener(bindings = @QueueBinding(value = @Queue, exchange = @Exchange(value = "dead", type = "fanout"))) void dead() {}
      }`,
      `class Sender { RabbitTemplate rabbit;
        void due() { rabbit.convertAndSend("events", "bill.7.due", 1, m -> m); }
        void pay() { rabbit.convertAndSend("events", "bill.7.paid", 1); }
        void direct() { rabbit.convertAndSend("late", 1, m -> m); }
        void unbound() { rabbit.convertAndSend("events", "late", 1); }
        void elsewhere() { rabbit.convertAndSend("other", "late", 1); }
      }`,
    ]),
    { due: "Ears.late", pay: "Ears.audit Ears.dead?", direct: "Ears.late", unbound: "", elsewhere: "Ears.late?" },
  );
});

Deno.test("JMS, Redis and Spring Cloud Stream tie senders to listeners", async () => {
  const bindings = "spring.cloud.stream.bindings:\n  out.destination: sms\n  text-in-0.destination: sms";
  assert.deepEqual(
    await reached([
      `class Ears {
        @Bean Queue mails() { return new ActiveMQQueue("mail"); }
        @JmsListener(destination = "mail") void mail() {}
        @Bean Consumer<String> text() { return text -> {}; }
        void evict(String key) {}
        void setUp(RedisMessageListenerContainer container) {
          container.addMessageListener(new MessageListenerAdapter(this, "evict"), new PatternTopic("cache.*"));
        }
      }`,
      `class Sender { JmsTemplate jms; Queue mails; StringRedisTemplate redis; StreamBridge bridge;
        void mail() { jms.convertAndSend(mails, 1); }
        void evict() { redis.convertAndSend("cache.bills", 1); }
        void text() { bridge.send("out", 1); }
      }`,
    ], { "shop/src/main/resources/application.yml": bindings }),
    { mail: "Ears.mail", evict: "Ears.evict", text: "Ears.text" },
  );
});

Deno.test("a project's own bus goes by a message's class, or by the topic that a listener names", async () => {
  assert.deepEqual(
    await reached([
      "abstract class Note { String getChannel() { return getClass().getSimpleName(); } }",
      "class Sms extends Note {}",
      `abstract class ChannelListener<T extends Note> implements MessageListener {
        T sample;
        String getChannel() { return sample.getChannel(); }
        abstract void onMessage(T message);
      }`,
      "class Texts extends ChannelListener<Sms> { void onMessage(Sms message) {} }",
      "interface Subscriber { String getTopic(); void onMessage(Object message); }",
      `class Meters implements Subscriber { public String getTopic() { return "meter"; } public void onMessage(Object m) {} }`,
      `abstract class Gateway implements Subscriber {
        public String getTopic() { return "gate_" + host.id(); }
        public void onMessage(Object m) {}
      }`,
      "interface Bus { <T> void send(T message); void post(String topic, Object message); }",
      `class Sender { Bus bus;
        void text() { bus.send(new Sms()); }
        void meter() { bus.post("meter", 1); }
        void gate(String id) { bus.post("gate_" + id, 1); }
      }`,
    ]),
    { text: "Texts.onMessage", meter: "Meters.onMessage", gate: "Gateway.onMessage?" },
  );
});

Deno.test("Redis streams and Redisson's topics tie senders to listeners", async () => {
  assert.deepEqual(
    await reached([
      "class Reader implements StreamListener { public void onMessage(Object record) {} }",
      `class Ears { RedissonClient client; void hear() {}
        void setUp(StreamMessageListenerContainer container, Reader reader) {
          container.receive(group, StreamOffset.create("log", last), reader);
          client.getTopic("news").addListener(String.class, this::hear);
        }
      }`,
      `class Sender { RedissonClient client;
        void log() { redis.opsForStream().add(StreamRecords.newRecord().ofObject(1).withStreamKey("log")); }
        void tell() { RTopic news = client.getTopic("news"); news.publish(1); }
      }`,
    ]),
    { log: "Reader.onMessage", tell: "Ears.hear" },
  );
});
