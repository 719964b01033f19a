import assert from "node:assert/strict";
import { linked, structureOf } from "../structure/support.ts";
import { assertSurvivesCuts, factsOf, guardsOf } from "./support.ts";

const routesOf = async (files: Record<string, string>) => factsOf(await structureOf(files), "http");

const CONTROLLERS = {
  "s/Program.cs": `app.MapControllerRoute("areas", "{area:exists}/{controller=Home}/{action=Index}/{id?}");
    app.MapControllerRoute(name: "default", pattern: "{controller=Home}/{action=Index}/{id?}");`,
  "s/Controllers.cs": `
    [Authorize(Roles = "staff")] [Route("api/v{version:apiVersion}/[controller]")]
    public abstract class Crud<T> : ControllerBase { [HttpDelete("{id:long:min(1)}")] public void Drop(long id) {} }
    public class BoxesController : Crud<int> {
      [HttpGet, Route("[action]/{*path}")] public Task FindAsync(string path) => null;
      [HttpPut("~/boxes/{id=1}")] public void Move() {}
      [NonAction] public void Helper() {}
    }
    public class HomeController : Controller { public void Index() {} [HttpPost] public void Edit(int id) {} }
    [Area("Admin")] public class UsersController : Controller { [ActionName("All")] public void List() {} }
    public class PlayerController : MonoBehaviour { public void Jump() {} }`,
};

Deno.test("controllers have attribute routes, inherited ones, and conventional ones", async () => {
  const structure = await structureOf(CONTROLLERS);
  assert.deepEqual(factsOf(structure, "http"), [
    "/ HomeController.Index",
    "/Admin/Users/All UsersController.List",
    "/Home HomeController.Index",
    "/Home/Index HomeController.Index",
    "DELETE /api/v{version}/Boxes/{id} Crud.Drop",
    "GET /api/v{version}/Boxes/Find/{*path} BoxesController.FindAsync",
    "POST /Home/Edit/{id?} HomeController.Edit",
    "PUT /boxes/{id?} BoxesController.Move",
  ]);
  assert.deepEqual(guardsOf(structure, "BoxesController.Move"), [`[Authorize(Roles = "staff")]`]);
});

Deno.test("Web API 2 takes the method from an action's name", async () => {
  assert.deepEqual(
    await routesOf({
      "s/A.cs": `class Setup { void Run(HttpConfiguration c) {
          c.Routes.MapHttpRoute("Api", "api/{controller}/{id}", new { id = RouteParameter.Optional }); } }
        public class CarsController : ApiController { public void GetAll() {} public void Delete(int id) {} }
        [RoutePrefix("v2/vans")] public class VansController : ApiController { [Route("{id}")] public void Get(int id) {} }`,
    }),
    [
      "DELETE /api/Cars/{id} CarsController.Delete",
      "GET /api/Cars CarsController.GetAll",
      "GET /v2/vans/{id} VansController.Get",
    ],
  );
});

Deno.test("Furion's and ABP's services have routes by their names", async () => {
  const furion = `public class SysUserService : IDynamicApiController {
    public void GetOwnRoleList(long userId) {}
    [ApiDescriptionSettings(Name = "Add"), HttpPost] public void AddUser(Input input) {} }`;
  assert.deepEqual(await routesOf({ "s/A.cs": furion }), [
    "GET /api/sys-user/own-role-list/{userId} SysUserService.GetOwnRoleList",
    "POST /api/sys-user/add SysUserService.AddUser",
  ]);
  const settings = `{ "DynamicApiControllerSettings": { "AsLowerCamelCase": true } }`;
  assert.equal(
    (await routesOf({ "s/A.cs": furion, "s/Configuration/App.json": settings }))[1],
    "POST /api/sysUser/add SysUserService.AddUser",
  );
  assert.deepEqual(
    await routesOf({
      "s/A.cs": `class Module { void Run(Options o) { o.ConventionalControllers.Create(typeof(Module).Assembly); } }
        public class ReadingBookAppService : ApplicationService {
          public void GetListAsync() {} public void CreateEditorAsync(Guid id) {} }`,
    }),
    [
      "GET /api/app/reading-book ReadingBookAppService.GetListAsync",
      "POST /api/app/reading-book/{id}/editor ReadingBookAppService.CreateEditorAsync",
    ],
  );
});

const MINIMAL = {
  "s/Program.cs": `var api = app.MapGroup("/api").RequireAuthorization();
    api.MapGroup("notes").MapNotes();
    api.MapGet("/ping", () => Notes.Count()).AllowAnonymous();
    app.MapGroup("/todos").MapPut(Notes.Save, "{id}");`,
  "s/Notes.cs": `public static class Notes {
    public static RouteGroupBuilder MapNotes(this RouteGroupBuilder group) { group.MapDelete("/{id:guid}", Drop); return group; }
    public static void MapPut(this IEndpointRouteBuilder builder, Delegate handler, string pattern = "") {
      builder.MapPut(pattern, handler); }
    static void Drop() {} public static void Save() {} public static int Count() => 0; }`,
};

Deno.test("a minimal API's groups reach it through variables and extension methods", async () => {
  const structure = await structureOf(MINIMAL);
  assert.deepEqual(factsOf(structure, "http"), [
    "DELETE /api/notes/{id} Notes.Drop",
    "GET /api/ping Program.GET /ping",
    "PUT /todos/{id} Notes.Save",
  ]);
  assert.deepEqual(guardsOf(structure, "Notes.Drop"), ["RequireAuthorization"]);
  assert.deepEqual(linked(structure, "GET /ping", "calls"), ["Notes.Count"]);
});

Deno.test("a Razor page's handlers answer at its path", async () => {
  assert.deepEqual(
    await routesOf({
      "s/Pages/Movies/Edit.cshtml": `@page "{id:int}"\n<div></div>`,
      "s/Pages/Movies/Edit.cshtml.cs":
        `public class EditModel : PageModel { public void OnGet() {} public Task OnPostAsync() => null; }`,
    }),
    ["GET /Movies/Edit/{id} EditModel.OnGet", "POST /Movies/Edit/{id} EditModel.OnPostAsync"],
  );
});

const CLIENTS = {
  "s/A.cs": `services.AddHttpClient<Stock>(c => c.BaseAddress = new Uri("http://stock/api/"));
    class Stock(HttpClient http) {
      Task Find(int id) => http.GetFromJsonAsync<int>($"items/{id}");
      Task Send(string path) => http.SendAsync(new HttpRequestMessage(HttpMethod.Put, path));
      Task Hold(int id) => Send(string.Format("holds/{0}", id));
      Task Cached(Cache cache) => cache.GetAsync("items/all");
      Task Remote(Orders.OrdersClient client) => client.ShipAsync(null);
    }
    interface IBills { [Post("/bills/{id}")] Task Pay(int id); }
    class OrderService : Orders.OrdersBase { public override Task Ship(Request r, ServerCallContext c) => null; }`,
};

Deno.test("clients request through base addresses and wrappers, and gRPC reaches its service", async () => {
  const structure = await structureOf(CLIENTS);
  assert.deepEqual(factsOf(structure, "http", "consumes"), [
    "GET http://stock/api/items/{} Stock.Find",
    "POST /bills/{id} IBills.Pay",
    "PUT http://stock/api/holds/{} Stock.Hold",
  ]);
  assert.deepEqual(linked(structure, "Stock.Remote", "invokes"), ["OrderService.Ship"]);
});

Deno.test("half-written routes cost no framework", () =>
  assertSurvivesCuts({ ...CONTROLLERS, ...MINIMAL, ...CLIENTS, "s/Startup.cs": CONTROLLERS["s/Program.cs"] }));

Deno.test("one repository's conventions do not rename the routes and tables of another", async () => {
  const app = (name: string) =>
    `namespace ${name};
    [Route("[controller]")] public class OrderLinesController : ControllerBase { [HttpGet] public void All() {} }
    public class ${name}AppService : ApplicationService { public void Get() {} }
    public class Line { public int UnitPrice { get; set; } }
    public class Db : DbContext { public DbSet<Line> OrderLines { get; set; } }`;
  const structure = await structureOf({
    "a/App.cs": app("Book"),
    "a/Program.cs": `options.Conventions.Add(new RouteTokenTransformerConvention(slugs));
      db.UseSnakeCaseNamingConvention(); options.ConventionalControllers.Create(assembly);`,
    "b/App.cs": app("Pen"),
    "b/Program.cs": `modules.CreateControllersForAppServices(assembly);`,
  });
  const keys = (channel: "http" | "table") =>
    structure.facts.inChannel(channel, "provides").map(({ key }) => key).sort();
  assert.deepEqual(keys("http"), ["/OrderLines", "/api/app/book", "/api/services/app/Pen/Get", "/order-lines"]);
  assert.deepEqual(keys("table"), ["OrderLines", "OrderLines.UnitPrice", "order_lines", "order_lines.unit_price"]);
});

Deno.test("a named client has the base address that its own repository registers", async () => {
  const caller = (name: string) =>
    `public class ${name}(IHttpClientFactory factory) {
      public async Task Count() { await factory.CreateClient("stock").GetAsync("items/count"); }
      public async Task Pay() { var client = factory.CreateClient("bills"); await client.PostAsync("pay/now", null); }
    }`;
  const register = (name: string, url: string) =>
    `services.AddHttpClient("${name}", (client) => client.BaseAddress = new Uri("${url}"));`;
  const structure = await structureOf({
    "a/Program.cs": register("stock", "http://stock/api/") + register("bills", "http://bills/v1/"),
    "a/Shop.cs": caller("Shop"),
    "b/Program.cs": register("stock", "http://depot/"),
    "b/Till.cs": caller("Till"),
  });
  assert.deepEqual(factsOf(structure, "http", "consumes"), [
    "GET http://depot/items/count Till.Count",
    "GET http://stock/api/items/count Shop.Count",
    "POST http://bills/v1/pay/now Shop.Pay",
    "POST pay/now Till.Pay",
  ]);
});
