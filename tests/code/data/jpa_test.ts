import assert from "node:assert/strict";
import { trace } from "../../../src/tools/trace.ts";
import { javaFiles, kbOfRepos, structureOf } from "../structure/support.ts";
import { keysBySymbol } from "./support.ts";

const ENTITIES = [
  "@MappedSuperclass class Row { @Id Long id; }",
  "@Embeddable class Address { String city; String zipCode; }",
  `@Entity class HomeBuyer extends Row {
    @Embedded @AttributeOverride(name = "city", column = @Column(name = "town")) Address home;
    @OneToMany(mappedBy = "buyer") List<Bill> bills;
    @ManyToMany @JoinTable(name = "liked", joinColumns = @JoinColumn(name = "fan")) List<Bill> likes;
  }`,
  `@Entity @Table(name = "bills") class Bill extends Row {
    @ManyToOne HomeBuyer buyer; @Transient int tip; int fee; int feeRate;
    @Column(name = "amount") int getFee() { return fee; }
    void setFee(int fee) { this.fee = Math.abs(fee); }
  }`,
  "@Entity class Refund extends Bill { String cause; }",
];

async function consumed(...sources: string[]) {
  return keysBySymbol(await structureOf(javaFiles(...ENTITIES, ...sources)), "table");
}

Deno.test("an entity's columns come from its own, inherited and embedded fields and its associations", async () => {
  assert.deepEqual(keysBySymbol(await structureOf(javaFiles(...ENTITIES)), "table", "provides"), {
    "Row.id": "bills.id home_buyer.id",
    "Address.city": "home_buyer.town",
    "Address.zipCode": "home_buyer.zip_code",
    HomeBuyer: "home_buyer",
    "HomeBuyer.likes": "liked liked.fan",
    Bill: "bills",
    "Bill.buyer": "bills.buyer_id",
    "Bill.fee": "bills.amount",
    "Bill.feeRate": "bills.fee_rate",
    Refund: "bills",
    "Refund.cause": "bills.cause",
  });
});

Deno.test("a repository's methods are read from their names and their JPQL", async () => {
  assert.deepEqual(
    await consumed(`interface Bills extends JpaRepository<Bill, Long> {
      List<Bill> findTop3ByFeeRateBetweenAndBuyerIdOrderByFeeDesc();
      void deleteByFee();
      @Query("select b from Bill b left join fetch b.buyer u where u.home.city = :city") List<Bill> inTown();
      @Query("from HomeBuyer u join u.likes") List<Bill> liked();
      @Modifying @Query("update Bill b set b.fee = 0 where b.buyer.id = ?1") void waive();
      @Query(value = "select amount from bills", nativeQuery = true) int sum();
    }`),
    {
      "Bills.findTop3ByFeeRateBetweenAndBuyerIdOrderByFeeDesc": "bills bills.amount bills.buyer_id bills.fee_rate",
      "Bills.deleteByFee": "bills! bills.amount",
      "Bills.inTown": "bills bills.buyer_id home_buyer home_buyer.town",
      "Bills.liked": "bills home_buyer liked liked.fan",
      "Bills.waive": "bills! bills.amount! bills.buyer_id home_buyer.id",
      "Bills.sum": "bills bills.amount",
    },
  );
});

Deno.test("calls write an entity's table through repositories, sessions and generic services", async () => {
  assert.deepEqual(
    await consumed(
      "interface Bills extends CrudRepository<Bill, Long> { int countByFee(); }",
      "interface Service<E> { void create(E row); }",
      `class BaseService<E> implements Service<E> {
        JpaRepository<E, Long> rows;
        public void create(E row) { store(row); }
        void store(E row) { rows.save(row); }
      }`,
      "interface Buyers extends Service<HomeBuyer> {}",
      `class Shop {
        Bills bills; Buyers buyers; EntityManager em; List<Bill> open;
        void add(Bill bill) { bill.setFee(1); bills.save(bill); }
        void free() { bills.countByFee(); }
        void join(HomeBuyer buyer) { buyers.create(buyer); }
        void drop(Bill bill) { em.remove(bill); }
        void forget(Bill bill) { open.remove(bill); }
        void search() { bills.findAll((root, query, cb) -> cb.equal(root.get("fee"), 1)); }
        void count(CriteriaQuery<Long> query) { Root<Bill> from = query.from(Bill.class); from.get("feeRate"); }
      }`,
    ),
    {
      "Bills.countByFee": "bills bills.amount",
      "Shop.add": "bills! bills.amount!",
      "Shop.free": "bills bills.amount",
      "Shop.join": "home_buyer!",
      "Shop.drop": "bills!",
      "Shop.search": "bills bills.amount",
      "Shop.count": "bills bills.fee_rate",
    },
  );
});

Deno.test("a MongoDB collection is a table", async () => {
  assert.deepEqual(
    await consumed(
      `@Document class ReadLog { @Field("n") int times; Long userId; }`,
      `class Logs { MongoTemplate mongo;
        void read() { mongo.updateFirst(new Query(Criteria.where("userId").is(1)), new Update().inc("times"), ReadLog.class); } }`,
    ),
    { "Logs.read": "readLog! readLog.n! readLog.userId" },
  );
});

Deno.test("QueryDSL and jOOQ are read with or without their generated classes", async () => {
  assert.deepEqual(
    await consumed(
      `import com.querydsl.jpa.impl.JPAQueryFactory;
      class Dsl { void waive() { QBill bill = QBill.bill; factory.update(bill).set(bill.fee, bill.feeRate); } }`,
      `import org.jooq.DSLContext; import static db.Tables.*;
      class Books { void sell() { dsl.update(BOOK).set(BOOK.SOLD, 1).where(BOOK.ID.eq(1)); } }`,
      `import org.jooq.impl.TableImpl;
      class Shelf extends TableImpl<ShelfRecord> {
        static final Shelf SHELF = new Shelf();
        final TableField<ShelfRecord, Integer> SIZE = createField(DSL.name("width"));
        Shelf() { this(DSL.name("shelves")); }
      }`,
      "class ShelfRecord extends UpdatableRecordImpl<ShelfRecord> { void setSize(int size) { set(0, size); } }",
      `import org.jooq.DSLContext;
      class Shelves {
        void list() { dsl.select(Shelf.SHELF.SIZE).from(Shelf.SHELF); }
        void grow(ShelfRecord shelf) { shelf.setSize(2); shelf.store(); }
      }`,
    ),
    {
      "Dsl.waive": "bills! bills.amount! bills.fee_rate",
      "Books.sell": "book! book.id book.sold!",
      "Shelves.list": "shelves shelves.width",
      "Shelves.grow": "shelves! shelves.width!",
    },
  );
});

Deno.test("an inherited field is the column of the entity that it is set on", async () => {
  using kb = await kbOfRepos(javaFiles(
    ...ENTITIES,
    "class Shop { void bill(Bill bill) { bill.id = 1L; } void buyer(HomeBuyer buyer) { buyer.id = 1L; } }",
  ));
  const { steps } = (await kb.call(trace, { target: "bills.id" })).data;
  assert.deepEqual(steps.map(({ symbol }) => symbol), ["Shop.bill"]);
});

Deno.test("with joined tables, a field stays in the table of the entity that declares it", async () => {
  const structure = await structureOf(javaFiles(
    "@Entity @Inheritance(strategy = InheritanceType.JOINED) class Pay { int fee; }",
    "@Entity class CardPay extends Pay { String bank; }",
  ));
  assert.deepEqual(keysBySymbol(structure, "table", "provides"), {
    Pay: "pay",
    "Pay.fee": "pay.fee",
    CardPay: "card_pay",
    "CardPay.bank": "card_pay.bank",
  });
});
