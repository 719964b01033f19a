import assert from "node:assert/strict";
import { javaFiles, linked, structureOf } from "../structure/support.ts";
import { kotlinFile } from "./support.ts";

const sender = (annotations: string, name: string) =>
  `${annotations} class ${name} implements Sender { public void send() {} }`;

const SENDERS = [
  "interface Sender { void send(); }",
  "@Qualifier @interface Urgent {}",
  sender('@Service("text")', "Sms"),
  sender("@Component", "Mail"),
  sender("@Component @Urgent", "Siren"),
  sender("", "Fax"),
  "@Configuration class Config { @Bean Sender paper() { return new Fax(); } }",
];

const POINTS: [string, string, string, string][] = [
  ["@Named", '@Inject @Named("text") Sender it;', "Sms", "Sms"],
  ["a @Bean method", '@Resource(name = "paper") Sender it;', "Fax", "Fax"],
  ["a constructor's qualifier", 'Sender it; Till(@Qualifier("mail") Sender given) { it = given; }', "Mail", "Mail"],
  ["a project's qualifier", "@Autowired @Urgent Sender it;", "Siren", "Siren"],
  ["a parameter's name", "Sender it; Till(Sender mail) { this.it = mail; }", "Mail", "Push"],
  ["a name that no bean has", "@Autowired Sender it;", "Sender", "Push"],
  ["a field that is not injected", "Sender it; void use(Sender mail) { it = mail; }", "Sender", "Sender"],
];

Deno.test("a call through an injected field reaches the bean that Spring chooses", async (test) => {
  for (const [name, members, plain, withPrimary] of POINTS) {
    await test.step(name, async () => {
      const till = `@Service class Till { ${members} void ring() { it.send(); } }`;
      const reached = async (...more: string[]) =>
        linked(await structureOf(javaFiles(...SENDERS, till, ...more)), "ring", "calls");
      assert.deepEqual(await reached(), [`${plain}.send`]);
      assert.deepEqual(await reached(sender("@Service @Primary", "Push")), [`${withPrimary}.send`]);
    });
  }
});

Deno.test("generated constructors and getBean choose by name, and a primary bean that may not exist is not chosen", async () => {
  const structure = await structureOf({
    ...javaFiles(
      ...SENDERS,
      '@Service @RequiredArgsConstructor class Till { final Sender mail; void ring() { mail.send(); } void look() { context.getBean("text", Sender.class).send(); } }',
    ),
    ...kotlinFile(
      "Kiosk",
      '@Service class Kiosk(@Qualifier("text") private val sender: Sender) { fun beep() = sender.send() }',
    ),
  });
  assert.deepEqual(["ring", "look", "beep"].flatMap((name) => linked(structure, name, "calls")), [
    "Mail.send",
    "Sms.send",
    "Sms.send",
  ]);
  const conditional = await structureOf(javaFiles(
    ...SENDERS,
    sender('@Service @Primary @Profile("dev")', "Fake"),
    "@Service class Till { @Autowired Sender mail; void ring() { mail.send(); } }",
  ));
  assert.deepEqual(linked(conditional, "ring", "calls"), ["Sender.send"]);
});

Deno.test("another module's primary bean does not replace a module's own", async () => {
  const structure = await structureOf({
    ...javaFiles(SENDERS[0]!, sender("@Service @Primary", "Push")),
    "shop/edge/pom.xml": "<project/>",
    "shop/edge/src/main/java/Edge.java": `package shop; ${sender("@Service", "Relay")}
      @Service class Edge { @Resource Sender sender; void ring() { sender.send(); } }`,
  });
  assert.deepEqual(linked(structure, "ring", "calls"), ["Sender.send"]);
});

Deno.test("a MapStruct mapping reads its source and writes its target", async () => {
  const structure = await structureOf(javaFiles(
    "class Buyer { String name; }",
    "class Order { Buyer buyer; }",
    "class Bill { String payer; long id; }",
    `@Mapper interface Bills { Bills INSTANCE = Mappers.getMapper(Bills.class);
      @Mappings({@Mapping(source = "order.buyer.name", target = "payer"), @Mapping(target = "id", ignore = true)}) Bill of(Order order); }`,
    "class Till { void print(Order order) { Bills.INSTANCE.of(order); } }",
  ));
  assert.deepEqual(linked(structure, "Bills.of", "reads"), ["Buyer.name", "Order.buyer"]);
  assert.deepEqual(linked(structure, "Bills.of", "writes"), ["Bill.payer"]);
  assert.deepEqual(linked(structure, "print", "calls"), ["Bills.of"]);
});
