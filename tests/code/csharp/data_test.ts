import assert from "node:assert/strict";
import { keysBySymbol } from "../data/support.ts";
import { linked, structureOf } from "../structure/support.ts";
import { assertSurvivesCuts, factsOf } from "./support.ts";

const EF = `
  public class Order { public int Id { get; set; } public int State { get; set; } public Buyer Buyer { get; set; }
    [NotMapped] public int Total { get; set; } public void Cancel() { State = 9; } }
  [Table("buyer")] public class Buyer { [Column("full_name")] public string Name { get; set; } }
  public class Db : DbContext { public DbSet<Order> Orders => Set<Order>();
    void OnModelCreating(ModelBuilder m) { m.Entity<Order>(e => { e.Property(o => o.State).HasColumnName("status"); }); } }
  class Work(Db db) {
    void List() { db.Orders.Include(o => o.Buyer).Where(o => o.State == 1).ToList().Add(null); }
    void Add(Buyer buyer) { db.Add(buyer); }
    void Bulk() { db.Orders.ExecuteUpdate(s => s.SetProperty(o => o.State, 2)); }
    void Tracked(Order order) { order.Cancel(); db.SaveChanges(); }
  }`;

Deno.test("EF Core's entities have tables, and its calls read and write them", async () => {
  const structure = await structureOf({ "s/A.cs": EF });
  assert.deepEqual(factsOf(structure, "table"), [
    "Orders Order",
    "Orders.Id Order.Id",
    "Orders.status Order.State",
    "buyer Buyer",
    "buyer.full_name Buyer.Name",
  ]);
  const uses = keysBySymbol(structure, "table");
  assert.deepEqual(uses["Work.List"]!.split(" ").sort(), ["Orders", "Orders.status", "buyer"]);
  assert.equal(uses["Work.Add"], "buyer!");
  assert.equal(uses["Work.Bulk"], "Orders! Orders.status!");
  assert.equal(uses["Work.Tracked"], "Orders!");
});

const SUGAR = `
  [SugarTable("sys_note")] public class Note { public int Id { get; set; } [SugarColumn(ColumnName = "hits")] public int Views { get; set; } }
  public class Repository<T> : SimpleClient<T> { public int Update(T row, Expression<Func<T, object>> columns) => 0;
    public int Update(Expression<Func<T, bool>> where, Expression<Func<T, T>> set) => 0; }
  class Notes(ISqlSugarClient db) : Repository<Note> {
    void Touch() { Update(n => n.Id == 1, n => new Note { Views = 1 }); }
    void Some(Note note) { Update(note, n => new { n.Views }); }
    void One() { GetFirst(n => n.Id == 1); }
    void Set() { db.Updateable<Note>().SetColumns(n => n.Views == 1).ExecuteCommand(); }
    void Raw(IDbConnection c) { c.Execute("DELETE FROM sys_note"); }
  }`;

Deno.test("SqlSugar's calls write the columns that they set, also through a generic base", async () => {
  const structure = await structureOf({ "s/A.cs": SUGAR });
  assert.deepEqual(keysBySymbol(structure, "table"), {
    "Notes.Touch": "sys_note! sys_note.hits! sys_note.Id",
    "Notes.Some": "sys_note! sys_note.hits!",
    "Notes.One": "sys_note sys_note.Id",
    "Notes.Set": "sys_note! sys_note.hits!",
    "Notes.Raw": "sys_note!",
  });
  assert.ok(linked(structure, "Notes.Set", "writes").includes("Note.Views"));
});

Deno.test("a generic repository's entity has a table of its name", async () => {
  const structure = await structureOf({
    "s/A.cs": `public class Product { public int Stock { get; set; } }
      public interface IRepository<T> { IQueryable<T> Table { get; } Task DeleteAsync(T row); }
      class Shop(IRepository<Product> products) {
        void Low() { products.Table.Where(p => p.Stock < 5); }
        void Drop(Product p) { products.DeleteAsync(p); } }`,
  });
  assert.deepEqual(keysBySymbol(structure, "table"), { "Shop.Low": "Product Product.Stock", "Shop.Drop": "Product!" });
});

const SETTINGS = `
  class Mail { public string Host { get; set; } }
  static class App { static IConfiguration Settings; public static string Read(params string[] keys) => Settings[string.Join(":", keys)]; }
  class Use(IConfiguration c, IServiceCollection services, Dictionary<string, string> map) {
    void Nested() { var jwt = c.GetSection("Jwt"); jwt.GetValue<int>("Minutes"); }
    void Bound() { services.Configure<Mail>(c.GetSection(nameof(Mail))); }
    string Host(IOptions<Mail> mail) => mail.Value.Host;
    void Wrapped() { App.Read("Upload", "Path"); }
    void Others() { c.GetConnectionString("Main");
      Environment.GetEnvironmentVariable("REGION"); _ = map["Jwt"]; }
  }`;

Deno.test("settings are read by key, by section, by binding and through wrappers", async () => {
  assert.deepEqual(keysBySymbol(await structureOf({ "s/A.cs": SETTINGS }), "config"), {
    "Mail.Host": "Mail:Host",
    "Use.Nested": "Jwt:Minutes",
    "Use.Bound": "Mail",
    "Use.Host": "Mail:Host",
    "Use.Wrapped": "Upload:Path",
    "Use.Others": "ConnectionStrings:Main REGION",
  });
});

const MESSAGES = `
  record Paid : INotification; record Shipped;
  class OnPaid : INotificationHandler<Paid> { public Task Handle(Paid paid, CancellationToken t) => null; }
  class OnShipped : IConsumer<Shipped> { public Task Consume(ConsumeContext<Shipped> context) => null; }
  class Topics { public const string Low = "stock.low"; [CapSubscribe(Low)] public void Refill() {} }
  class Sender(IMediator mediator, IPublishEndpoint bus, ICapPublisher cap) {
    void All() { mediator.Publish(new Paid()); bus.Publish<Shipped>(new { }); cap.PublishAsync(Topics.Low, 1); }
    void Plan(Quartz q) { q.AddJob<Sweep>(); q.AddTrigger(t => t.WithCronSchedule("0 0 2 * * ?"));
      RecurringJob.AddOrUpdate<Topics>("refill", t => t.Refill(), Cron.Daily()); }
  }
  class Sweep : IJob { public Task Execute(IJobExecutionContext c) => null; }
  class Pump : BackgroundService { protected override Task ExecuteAsync(CancellationToken t) => null; }`;

Deno.test("messages reach their handlers, and jobs have their timing", async () => {
  const structure = await structureOf({ "s/A.cs": MESSAGES });
  assert.deepEqual(linked(structure, "Sender.All", "notifies"), [
    "OnPaid.Handle",
    "OnShipped.Consume",
    "Topics.Refill",
  ]);
  assert.deepEqual(structure.facts.inChannel("schedule").map(({ key, detail }) => `${key} ${detail}`), [
    "Pump BackgroundService",
    `Sweep WithCronSchedule("0 0 2 * * ?")`,
    "refill Cron.Daily",
  ]);
});

Deno.test("half-written data access costs no framework", () =>
  assertSurvivesCuts({ "s/A.cs": EF, "s/B.cs": SUGAR, "s/C.cs": SETTINGS, "s/D.cs": MESSAGES }));
