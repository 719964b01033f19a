import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Linker } from "../../../src/code/link.ts";
import { javaFiles, linked, structureOf } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";
import { describedFacts } from "./support.ts";

const EMPTY = "<template><p /></template>";

Deno.test("route tables give pages their paths and translated titles", async () => {
  const structure = await structureOf({
    "v/src/router/index.js": `import shop from './shop'
      export default [{ path: '/admin', component: Layout, children: [shop] }]`,
    "v/src/router/shop.js":
      "export default { path: 'orders/:id', component: () => import('@/views/Orders'), meta: { title: t('menu.orders') } }",
    "v/src/locales/zh-CN/index.js": "import menu from './menu'\nexport default { menu }",
    "v/src/locales/zh-CN/menu.js": "export default { orders: '订单' }",
    "v/src/locales/fr.js": "export default { menu: { orders: 'Commandes' } }",
    "v/src/views/Orders.vue": EMPTY,
    "r/src/App.jsx": `const Late = lazy(() => import('./Late')); function Home() {}
      const App = () => <Route path="/shop"><Route path="late" element={<RequireAuth><Late /></RequireAuth>} /></Route>
      export const Route = createFileRoute('/_frame/home/$id')({ component: Home })`,
    "r/src/Late.jsx": "export default function LatePage() {}",
    "u/pages.json": `{ "subPackages": [{ "root": "sub", "pages": [
      { "path": "pay", "style": { "navigationBarTitleText": "支付" } }] }] }`,
    "u/sub/pay.vue": EMPTY,
  });
  assert.deepEqual(describedFacts(structure, "page", "provides"), [
    "/admin/orders/{id} Orders 订单",
    "/home/{id} Home",
    "/shop/late LatePage",
    "/sub/pay pay 支付",
  ]);
  assert.deepEqual(describedFacts(structure, "text", "provides"), ["menu.orders menu 订单"]);
  assert.deepEqual(describedFacts(structure, "text", "consumes"), ["menu.orders shop"]);
});

Deno.test("a request gets its prefix and method from the wrappers that it passes through", async () => {
  const structure = await structureOf({
    "w/src/http.js": `const service = axios.create({ baseURL: process.env.HOST + '/shop' })
      const send = ({ headers, ...rest }) => service({ ...rest })
      export const drop = (options) => send({ method: 'DELETE', ...options })
      export function ask(path, method) { return new Promise(() => uni.request({ url: '/app/' + path, method: method || 'GET' })) }
      export const talk = (url, method) => uni.request({ url: '/api/' + url, method: method || 'GET' })
      export const plain = () => service({ url: '/plain/one' })`,
    "w/src/Page.vue": `<template><el-upload :action="base + '/file/up'" /></template><script>
      import { drop, talk } from './http'
      export default { data: () => ({ id: '', urls: { list: '/page/list' } }), methods: {
        one() { drop({ url: '/page/' + this.id }) }, two() { talk('home') }, three() { talk('page/save', 'post') },
        four(verb) { talk('page/any', verb) }, five() { uni.navigateTo({ url: '/page/list' }); cache.get('a/b') } } }</script>`,
  });
  assert.deepEqual(describedFacts(structure, "http", "consumes").filter((fact) => !fact.endsWith("ask")), [
    "/api/page/any four",
    "/page/list Page",
    "DELETE /shop/page/{} one",
    "GET /api/home two",
    "GET /shop/plain/one plain",
    "POST /api/page/save three",
    "POST /file/up Page",
  ]);
});

Deno.test("a host on the internet is the system's own only if most requests to it are its routes", async () => {
  const paths = ["a", "b", "c", "d", "e"];
  const structure = await structureOf({
    ...javaFiles(
      `@RestController class Shop { ${paths.map((p) => `@GetMapping("/shop/${p}") void ${p}() {}`).join("\n")}
      @DeleteMapping("/shop/{id}") void remove() {} }`,
    ),
    "w/api.js": `const own = axios.create({ baseURL: 'https://api.shop.example' })
      ${paths.map((p) => `function own_${p}() { own.get('/shop/${p}') }`).join("\n")}
      function partner() { axios.get('https://partner.example/shop/a') }
      function unserved() { axios.get('/shop/export') }`,
  });
  assert.deepEqual(["own_a", "partner", "unserved"].map((name) => linked(structure, name, "requests")), [["Shop.a"], [
    "Shop.a?",
  ], []]);
});

const TEMPLATES = {
  "t/thyme.html": `<a th:href="@{/pets/{id}/edit(id=\${pet.id})}">Edit</a><p th:text="#{pet.name}"></p>
    <script>var prefix = [[@{/}]] + "pets"; function wipe() { $.post(prefix + "/wipe") }</script>
    <button onclick="wipe()">清空</button><!-- <a href="/gone/away">x</a> -->`,
  "t/old.jsp": `<form action="<c:url value="/jsp/save"/>" method="post"></form><a href="\${ctx}/jsp/<%= id %>">x</a>`,
  "t/page.blade.php": `@include('parts.bar')<form action="{{ url("/blade/{$id}") }}" method="POST">@method('PUT')</form>
    <form action="{{ url('/blade/' . $id . '/copy') }}" method="POST">{{ trans('books.copy') }}</form>`,
  "t/parts/bar.blade.php": '<a href="https://cdn.example/a.png">x</a><a href="#top">y</a>',
  "t/app/view/user/list.html": `<script>layui.table.render({ url: "{:url('rows')}" })</script>`,
};

Deno.test("templates of every kind request what their forms, links and scripts name", async () => {
  const structure = await structureOf(TEMPLATES);
  assert.deepEqual(describedFacts(structure, "http", "consumes"), [
    "/user/rows list",
    "GET /jsp/{} old",
    "GET /pets/{}/edit thyme",
    "POST /blade/{}/copy page",
    "POST /jsp/save old",
    "POST /pets/wipe wipe",
    "PUT /blade/{} page",
  ]);
  assert.deepEqual(describedFacts(structure, "text", "consumes"), ["books.copy page", "pet.name thyme"]);
  assert.deepEqual([linked(structure, "page", "renders"), linked(structure, "thyme", "calls")], [["bar"], [
    "thyme.wipe",
  ]]);
  const outline = await outlineText("thyme.html", TEMPLATES["t/thyme.html"], "hand-written");
  assert.deepEqual(outline!.symbols.find(({ name }) => name === "wipe")!.labels, ["清空"]);
});

Deno.test("a form with no action posts to the address that showed it", async () => {
  const structure = await structureOf({
    ...javaFiles(`@Controller class Pets {
      @GetMapping("/pets/new") String blank() { return "pets/form"; }
      @PostMapping("/pets/new") String create() { return "redirect:/"; }
    }`),
    "shop/src/main/resources/templates/pets/form.html": '<form method="post"></form>',
  });
  assert.deepEqual(linked(structure, "blank", "renders"), ["form"]);
  assert.deepEqual(linked(structure, "form", "requests"), ["Pets.create"]);
});

Deno.test("a template reaches a route by its name, or by its controller and action", async () => {
  const structure = await structureOf({
    "dj/site/urls.py": `from django.urls import path\nfrom . import views
urlpatterns = [path("polls/<int:id>/vote/", views.vote, name="cast")]`,
    "dj/site/views.py": "def vote(request, id):\n    return render(request, 'polls/ballot.html')",
    "dj/site/templates/polls/ballot.html": `<form action="{% url 'polls:cast' poll.id %}" method="post"></form>`,
    "net/Controllers/CartController.cs": `[Route("cart")] public class CartController : Controller {
      [HttpGet("show")] public IActionResult Basket() { return View(); }
      [HttpPost("empty")] public IActionResult Empty() {} [HttpGet("count")] public int Count() {} }`,
    "net/Views/Cart/Basket.cshtml": `@model Cart\n<form asp-action="Empty"></form>
      <script>$.get('@Url.Action("Count", "Cart")')</script>`,
  });
  assert.deepEqual([linked(structure, "vote", "renders"), linked(structure, "ballot", "requests")], [["ballot"], [
    "views.vote",
  ]]);
  assert.deepEqual(linked(structure, "Basket", "renders", "requests"), [
    "Basket",
    "CartController.Count",
    "CartController.Empty",
  ]);
});

Deno.test("requests are found in client classes, generated clients and tables' options", async () => {
  const structure = await structureOf({
    "w/class.ts": `class Http { private inner = axios.create(settings())
        post(config) { return this.request({ ...config, method: 'POST' }) }
        request(config) { let copy = prepare(config); return this.inner.request(copy) } }
      const defHttp = new Http(); enum Api { Save = '/menu/save' }
      export const save = () => defHttp.post({ url: Api.Save })
      class Heroes { private root = 'api/heroes'; constructor(private http: HttpClient) {}
        drop(id) { return this.http.delete(\`\${this.root}/\${id}\`) } }`,
    "w/generated/api.ts": `export const PetParams = function () { return { getPet: async (id) => {
      const localVarPath = \`/pet/{id}\`.replace('{id}', id), localVarRequestOptions = { method: 'GET', ...options } } } }`,
    "w/list.html": `<script th:inline="javascript">var prefix = ctx + "system/post"
      $(function () { var options = { url: prefix + "/list", removeUrl: prefix + "/remove" }; $.table.init(options) })
      function look() { const xhr = new XMLHttpRequest(); xhr.open('PUT', '/raw/one') }</script>`,
  });
  assert.deepEqual(describedFacts(structure, "http", "consumes"), [
    "DELETE api/heroes/{} drop",
    "GET /pet/{id} getPet",
    "POST /menu/save save",
    "PUT /raw/one look",
    "system/post/list list",
    "system/post/remove list",
  ]);
});

Deno.test("Umi's routes and dva's models are followed", async () => {
  const structure = await structureOf({
    "u/package.json": "{}",
    "u/config/routes.ts": "export default [{ path: '/a', routes: [{ path: 'b', name: '列表', component: './List' }] }]",
    "u/src/pages/List/index.tsx": "export default function Rows({ dispatch }) { dispatch({ type: 'rows/fetch' }) }",
    "u/src/models/any.ts": "export default { namespace: 'rows', effects: { *fetch() {} } }",
  });
  assert.deepEqual(describedFacts(structure, "page", "provides"), ["/a/b Rows 列表"]);
  assert.deepEqual(linked(structure, "Rows", "calls"), ["any.fetch"]);
});

Deno.test("a mini program's markup calls the methods of its page", async () => {
  const structure = await structureOf({
    "m/pages/cart/cart.wxml": '<view bindtap="pay">{{total}}</view>',
    "m/pages/cart/cart.js": "Page({ data: {}, pay: function () {} })",
  });
  assert.deepEqual(linked(structure, "cart", "calls"), ["cart.pay"]);
});

Deno.test("a script, component or template that is cut anywhere still outlines and links", async () => {
  const samples = Object.entries({
    ...TEMPLATES,
    "a.tsx": `import A, { b as c } from './a'; export * from './a'; @Controller('a') export class K<T> extends A<T> {
      constructor(@I() private k: K) { super() } @Get() m = async ({ a = 1, ...r }: T) => <A.B on={() => c(\`/a/\${a}\`)}>x</A.B> }
      module.exports = { a, get b() { return this.b }, ...c }; app.route('/a').get((req) => {}); enum E { X = '/a' }`,
    "b.vue":
      `<template><a-b v-for="(a, i) in b" ref="c" @d="e(a); f++" #g="{ h }">{{ i ? \`\${j}\` : '是' }}</a-b></template>
      <script>export default { mixins: [K], data: () => ({ url: '/a/b' }), methods: { e() { this.$refs.c.e(get(this.url)) } } }</script>`,
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), fc.nat(600), fc.nat(40), async ([path, whole], start, length) => {
      const cut = start % whole.length;
      const text = whole.slice(0, cut) + whole.slice(length === 0 ? Infinity : cut + length);
      const outline = await outlineText(`repos/r/${path}`, text, "hand-written");
      outline?.symbols.forEach(({ parent, startLine, line, endLine }, index) => {
        assert.ok(parent < index && startLine <= line && line <= endLine && endLine <= text.split("\n").length);
      });
      assert.deepEqual((await new Linker().link(outline ? [outline] : [])).warnings, []);
    }),
    { seed: 7, numRuns: 700 },
  );
});

Deno.test("a page or a locale file that passes on a package's default export does not hide the others", async () => {
  const structure = await structureOf({
    "web/package.json": `{ "dependencies": { "next": "15" } }`,
    "web/pages/about.tsx": `export { default } from "@acme/about";`,
    "web/pages/orders.tsx": `export default function Orders() {}`,
    "web/locales/en.ts": `export { default } from "@acme/texts";`,
    "web/locales/zh.ts": `export default { title: "订单" };`,
  });
  const keys = (channel: "page" | "text") =>
    structure.facts.inChannel(channel, "provides").map(({ key }) => key).sort();
  assert.deepEqual(keys("page"), ["/about", "/orders"]);
  assert.deepEqual(keys("text"), ["title"]);
});
