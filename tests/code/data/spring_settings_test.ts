import assert from "node:assert/strict";
import { javaFiles, structureOf } from "../structure/support.ts";
import { keysBySymbol } from "./support.ts";

Deno.test("placeholders, conditions and getters read settings", async () => {
  const structure = await structureOf(javaFiles(
    `@ConditionalOnProperty(prefix = "pay", name = {"on", "live"}) class Pay {
      static final String FEE = "pay.fee";
      @Value("\${" + FEE + ":\${fee.default:1}}") int fee;
      @Value("#{'\${pay.banks}'.split(',')}") List<String> banks;
      @Value("#{systemProperties['user.zone']}") String zone;
      Environment env; Map<String, String> other;
      Pay(@Value("\${pay.url}") String url) {}
      @Select("select \${column} from pay") void query() {}
      String option(String name) { return env.getProperty("pay." + name); }
      void run() { option("retries"); System.getenv("PAY_KEY"); other.getProperty("not.set"); }
    }`,
  ));
  assert.deepEqual(keysBySymbol(structure, "config"), {
    Pay: "pay.live pay.on",
    "Pay.fee": "fee.default pay.fee",
    "Pay.banks": "pay.banks",
    "Pay.zone": "user.zone",
    "Pay.Pay": "pay.url",
    "Pay.run": "pay.retries PAY_KEY",
  });
});

Deno.test("a bound class's fields, and the code that gets them, read their own keys", async () => {
  const structure = await structureOf(javaFiles(
    "class Base { boolean on; }",
    "record Limit(int perDay) {}",
    `@ConfigurationProperties("pay") @Data class Pay extends Base { Limit card; Limit cash; Map<String, Limit> banks; Pay self; }`,
    `class Pools { @Bean @ConfigurationProperties(prefix = "db.main") DataSource main() { return null; } }`,
    "class Till { Pay pay; void take() { pay.getCash().perDay(); } void off() { pay.setOn(false); } }",
  ));
  assert.deepEqual(keysBySymbol(structure, "config"), {
    "Base.on": "pay.on",
    "Limit.perDay": "pay.card.per-day pay.cash.per-day",
    "Pay.banks": "pay.banks",
    "Pay.self": "pay.self",
    "Pools.main": "db.main",
    "Till.take": "pay.cash.per-day",
  });
});

Deno.test("a bundle's keys are found in calls and constraints", async () => {
  const structure = await structureOf({
    "shop/messages.properties": "pay.late=Too late\nrequired=Needed\nname=Name",
    ...javaFiles(
      `class Pay { @NotNull(message = "{required}") int fee; void pay() { map.put("name", 1); throw new Refusal("pay.late"); } }`,
    ),
  });
  assert.deepEqual(keysBySymbol(structure, "text"), { "Pay.fee": "required", "Pay.pay": "pay.late" });
});
