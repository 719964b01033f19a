import assert from "node:assert/strict";
import { linked, structureOf } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";
import { assertSurvivesCuts, factsOf } from "./support.ts";

const FILES = {
  "s/Core/Core.csproj": `<Project />`,
  "s/Other/Other.csproj": `<Project />`,
  "s/Other/Order.cs": `namespace Shop.Core; public class Order { public void Pay() {} }`,
  "s/Web/Web.csproj":
    `<Project><ItemGroup><ProjectReference Include="..\\Core\\Core.csproj" /><Using Include="Shop.Core" /></ItemGroup></Project>`,
  "s/Core/Order.cs": `namespace Shop.Core {
    /// <summary>An order of a <see cref="Buyer"/>.</summary>
    public partial class Order { public int Status { get; set; } public void Pay() => Audit(); }
    public record Buyer(string Name) { public void Greet() {} }
    public class Result { public void Plain() {} public virtual void Show() {} }
    public class Failure : Result { public new void Plain() {} public override void Show() {} }
    public class Result<T> { public T Data { get; } }
    public static class Money { public static int Round(int a) => a; public static int Round(string a, int b = 0) => b; }
    public interface IStore<T> { Task<List<T>> All(); }
    public class OrderStore : IStore<Order> { public async Task<List<Order>> All() => new(); }
  }
  namespace Shop.Text { public static class Texts {
    public static string Slug(this string text) => text;
    public static List<int> ToList(this DataTable table) => null;
  } }`,
  "s/Core/Order.Audit.cs": `namespace Shop.Core;\npublic partial class Order {\n#if DEBUG\n void Audit() {}\n#endif\n}`,
  "s/Web/Till.cs": `using static Shop.Core.Money; using Shop.Text; using Client = Shop.Core.Buyer;
    namespace Shop.Web;
    public class Till(IStore<Order> store) {
      async Task Linq() { (await store.All().ConfigureAwait(false)).Where(o => o.Status > 0).ToList().First()?.Pay(); }
      void Query(List<Order> all) { foreach (var o in from each in all where each.Status == 1 select each) o.Pay(); }
      void Pattern(object o) { if (o is Client { Name: "x" } buyer) buyer.Greet(); }
      void Generic(Result<Order> result, Result plain) { result.Data.Pay(); plain.Plain(); }
      void Overload() { Round("1"); }
      void Extension(string title) { title.Slug(); }
      void Out(Dictionary<int, Buyer> all) { if (all.TryGetValue(1, out var found)) found.Greet(); }
      Order Create() => new() { Status = 1 };
      string Named() => nameof(Overload);
      void Group(List<int> all) { all.ForEach(Local); void Local(int a) { Create(); } }
    }`,
  "s/Web/Pages/_Imports.razor": `@using Shop.Web`,
  "s/Web/Pages/Row.razor": `<li>row</li>`,
  "s/Web/Pages/Cart.razor": `@page "/cart/{id:int}"
@inject IStore<Order> Store
<h1>Your cart</h1> mail@shop.example
@foreach (var order in orders) { <Row /> <button @onclick="Load">@order.Status</button> }
@code { List<Order> orders; async Task Load() { orders = await Store.All(); Track(); } }`,
  "s/Web/Pages/Cart.razor.cs": `namespace Web.Pages; public partial class Cart { void Track() {} }`,
  "s/Web/Views/Hello.cshtml": `@model Buyer\n<div>@{ Model.Greet(); } @Money.Round(1)</div>`,
};
const structure = await structureOf(FILES);
const calls = (name: string) => linked(structure, name, "calls");

Deno.test("a C# call follows its receiver through await, LINQ, patterns and generics", () => {
  assert.deepEqual(calls("Till.Linq"), ["IStore.All", "Order.Pay"]);
  assert.deepEqual(calls("Till.Query"), ["Order.Pay"]);
  assert.deepEqual(calls("Till.Pattern"), ["Buyer.Greet"]);
  assert.deepEqual(calls("Till.Out"), ["Buyer.Greet"]);
  assert.deepEqual(calls("Till.Generic"), ["Order.Pay", "Result.Plain"]);
  assert.deepEqual(linked(structure, "OrderStore.All", "overrides"), ["IStore.All"]);
});

Deno.test("only a virtual method is overridden", () => {
  assert.deepEqual(linked(structure, "Failure.Show", "overrides"), ["Result.Show"]);
  assert.deepEqual(linked(structure, "Failure.Plain", "overrides"), []);
});

Deno.test("a project sees only those that it refers to", () => {
  const [pay] = structure.outgoing(structure.find("Till.Query")[0]!, ["calls"]);
  assert.equal(structure.pathOf(pay!.to), "repos/s/Core/Order.cs");
});

Deno.test("static usings, overloads, extensions, partial classes and method groups resolve", () => {
  const [round] = structure.outgoing(structure.find("Till.Overload")[0]!, ["calls"]);
  assert.match(structure.signatureOf(round!.to), /string a/);
  assert.deepEqual(calls("Till.Extension"), ["Texts.Slug"]);
  assert.deepEqual(calls("Order.Pay"), ["Order.Audit"]);
  assert.deepEqual(calls("Till.Group"), ["Till.Group.Local"]);
  assert.deepEqual(calls("Till.Named"), []);
  assert.deepEqual(linked(structure, "Till.Create", "creates", "writes"), ["Order", "Order.Status"]);
});

Deno.test("an XML doc comment loses its tags", async () => {
  const outline = await outlineText("repos/Order.cs", FILES["s/Core/Order.cs"], "hand-written");
  assert.equal(outline!.symbols[0]!.doc, "An order of a Buyer.");
});

Deno.test("Razor's markup and code use the project's C#", () => {
  assert.deepEqual(calls("Cart.Load"), ["Cart.Track", "IStore.All"]);
  assert.deepEqual(linked(structure, "Cart", "renders", "calls"), ["Cart.Load", "Row"]);
  assert.ok(linked(structure, "Cart", "reads").includes("Order.Status"));
  assert.deepEqual(factsOf(structure, "page").filter((page) => page.includes("cart")), ["/cart/{id} Cart"]);
  assert.deepEqual(calls("Hello.render"), ["Buyer.Greet", "Money.Round"]);
});

Deno.test("half-written and deeply nested C# is still linked", async () => {
  await assertSurvivesCuts(FILES);
  const deep = `class A { void B() { x${".C()".repeat(3_000)}; ${"F(() => ".repeat(300)}1${")".repeat(300)}; } }`;
  assert.equal((await structureOf({ "s/A.cs": deep })).find("A.B").length, 1);
});
