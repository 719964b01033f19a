import assert from "node:assert/strict";
import { linked, structureOf } from "../structure/support.ts";
import { keysBySymbol } from "./support.ts";

const SHOP = `package shop

@ConfigurationProperties("pay")
data class Pay(val dayLimit: Int = 1)

@Entity
class Buyer(@field:Column(name = "nick") var name: String)

interface Buyers : JpaRepository<Buyer, Long> {
  fun findByName(name: String): Buyer?
}

@TableName("bill")
class Bill { var dueDay: Int = 0 }

interface BillMapper : BaseMapper<Bill>

data class Paid(val id: Long)

@Service
class Till(
  private val pay: Pay,
  private val buyers: Buyers,
  private val bills: BillMapper,
  private val kafka: KafkaTemplate<String, String>,
  @Value("\\\${pay.topic:paid}") private val topic: String,
) {
  fun join() = buyers.save(Buyer("a"))

  fun delay() {
    bills.update(null, KtUpdateWrapper(Bill::class.java).set(Bill::dueDay, pay.dayLimit))
  }

  @Scheduled(fixedRate = 5)
  fun settle() {
    kafka.send(topic, "")
    events.publishEvent(Paid(1))
  }

  @KafkaListener(topics = ["paid"])
  fun book() {}

  @EventListener
  fun thank(event: Paid) {}
}
`;

Deno.test("the frameworks serve Kotlin as they do Java", async () => {
  const structure = await structureOf({ "shop/src/main/kotlin/Shop.kt": SHOP });
  const keys = (channel: "table" | "config") =>
    Object.entries(keysBySymbol(structure, channel)).map(([symbol, keys]) => `${symbol.split(".").at(-1)}: ${keys}`);
  assert.deepEqual(keys("table"), ["findByName: buyer buyer.nick", "join: buyer!", "delay: bill! bill.due_day!"]);
  assert.deepEqual(keys("config"), ["dayLimit: pay.day-limit", "topic: pay.topic", "delay: pay.day-limit"]);
  assert.deepEqual(linked(structure, "Till.settle", "notifies"), ["Till.book", "Till.thank"]);
  assert.deepEqual(structure.facts.inChannel("schedule").map(({ key }) => key), ["Till.settle"]);
});
