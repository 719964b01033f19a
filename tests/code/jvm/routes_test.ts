import assert from "node:assert/strict";
import { javaFiles, linked, structureOf } from "../structure/support.ts";
import { kotlinFile, routesOf, service } from "./support.ts";

Deno.test("a controller has the handlers that it inherits, under its own prefix and with its own types", async () => {
  const structure = await structureOf(javaFiles(
    "class Brand {}",
    'class Crud<T> { @GetMapping("/one") T one() { return null; } @PostMapping("/save") void save(T row) {} }',
    'interface Counted { @GetMapping("/count") default int count() { return 0; } }',
    '@RestController @RequestMapping("/brand") class Brands extends Crud<Brand> implements Counted { void save(Brand row) {} }',
  ));
  assert.deepEqual(routesOf(structure), ["GET /brand/count count", "GET /brand/one one", "POST /brand/save save"]);
  assert.deepEqual(structure.routesOf(structure.find("Crud.save")[0]!), []);
  assert.deepEqual(structure.facts.contractOf(structure.find("one")[0]!)!.response, structure.find("Brand"));
});

Deno.test("a project's annotations map as those that they carry do", async () => {
  const structure = await structureOf(javaFiles(
    `@RequestMapping(method = RequestMethod.GET) @interface OpenGet {
      @AliasFor(annotation = RequestMapping.class, attribute = "path") String[] at() default {};
      @AliasFor(annotation = RequestMapping.class) String[] value() default {}; }`,
    '@RestController @RequestMapping("/v2") @interface Api {}',
    '@GetMapping @interface Listing { @AliasFor(annotation = GetMapping.class) String value() default "/list"; }',
    '@Api class Shop { @OpenGet(at = "/a") void a() {} @OpenGet({"/b", "/c"}) void b() {} @Listing void all() {} }',
  ));
  assert.deepEqual(routesOf(structure), ["GET /v2/a a", "GET /v2/b b", "GET /v2/c b", "GET /v2/list all"]);
});

Deno.test("Kotlin's mappings take arrays, several paths and templates", async () => {
  const structure = await structureOf(kotlinFile(
    "Shop",
    `const val ROOT = "/v1"
    @RestController
    @RequestMapping("$ROOT/shop")
    class Shop {
      @GetMapping("/a", "/b") fun a() = 1
      @RequestMapping(path = ["/c"], method = [RequestMethod.PUT]) fun c() = 1
      @PostMapping(value = arrayOf("/d")) fun d() = 1
    }`,
  ));
  assert.deepEqual(routesOf(structure), [
    "GET /v1/shop/a a",
    "GET /v1/shop/b a",
    "POST /v1/shop/d d",
    "PUT /v1/shop/c c",
  ]);
});

Deno.test("a route has its gateway's prefix, its context path and its settings, and a client may leave out the first two", async () => {
  const handler = (name: string) =>
    `@RestController class ${name} { @PostMapping("\${api.root:/x}/login") void in${name}() {} }`;
  const structure = await structureOf({
    ...service(
      "gate",
      [],
      "spring.cloud.gateway.routes:\n  - uri: lb://staff\n    predicates: [Path=/hr/**]\n    filters: [StripPrefix=1]",
    ),
    ...service(
      "staff",
      [handler("Staff")],
      "server.servlet.context-path: /boot\nspring.mvc.servlet.path: /mvc\napi.root: /v3",
    ),
    ...service("plain", [
      handler("Plain"),
      '@FeignClient("staff") interface Hr { @PostMapping("/mvc/v3/login") void ask(); }',
    ]),
  });
  assert.deepEqual(routesOf(structure), ["POST /hr/boot/mvc/v3/login inStaff", "POST /x/login inPlain"]);
  assert.deepEqual(linked(structure, "Hr.ask", "requests"), ["Staff.inStaff"]);
  assert.deepEqual(structure.matchRoutes("/dev-api/mvc/v3/login").map(({ symbol }) => structure.nameOf(symbol)), [
    "inStaff",
  ]);
});

const CONTROLLERS = Object.fromEntries(["staff", "guest"].map((side) => [
  `shop/src/main/java/shop/web/${side}/Pages.java`,
  `package shop.web.${side}; @RestController class Pages { @GetMapping("/page") void ${side}() {} }`,
]));

const PREFIX_RULES: [string, string][] = [
  ["a package", 'c.addPathPrefix("/office", HandlerTypePredicate.forBasePackage("shop.web.staff"));'],
  ["a builder", 'c.addPathPrefix("/office", HandlerTypePredicate.builder().basePackage("shop.web.staff").build());'],
  [
    "predicates joined",
    'c.addPathPrefix("/office", forAnnotation(RestController.class).and(forBasePackage("shop.web.guest").negate()));',
  ],
  [
    "a lambda",
    'c.addPathPrefix("/office", t -> t.isAnnotationPresent(RestController.class) && !t.getPackageName().contains("guest"));',
  ],
  ["a helper", "add(c, sides.getOffice());"],
  [
    "a map that a helper fills",
    "var all = new HashMap<>(); put(all, sides.getOffice()); mapping.setPathPrefixes(all);",
  ],
];

Deno.test("prefixes that code adds reach the controllers that their predicates accept", async (test) => {
  for (const [name, rule] of PREFIX_RULES) {
    await test.step(name, async () => {
      const structure = await structureOf({
        ...CONTROLLERS,
        ...javaFiles(
          "@Data @AllArgsConstructor class Side { String prefix; String packages; }",
          '@Data class Sides { Side office = new Side("/office", "**.web.staff.**"); }',
          `class Config {
            void configure(PathMatchConfigurer c, Sides sides) { ${rule} }
            void add(PathMatchConfigurer c, Side side) { c.addPathPrefix(side.getPrefix(), t -> ant.match(side.getPackages(), t.getPackage().getName())); }
            void put(Map all, Side side) { all.put(side.getPrefix(), t -> ant.match(side.getPackages(), t.getName())); }
          }`,
        ),
      });
      assert.deepEqual(routesOf(structure), ["GET /office/page staff", "GET /page guest"]);
    });
  }
});

Deno.test("router functions nest, and an inline handler has its own calls", async () => {
  const structure = await structureOf(javaFiles(
    "class Tides { void today() {} void save() {} void drop() {} void count() {} }",
    "class Code implements HandlerFunction<ServerResponse> { public void handle(ServerRequest r) {} }",
    `import static org.springframework.web.reactive.function.server.RouterFunctions.*;
    class Routes {
      RouterFunction<?> built(Tides t) {
        return route().path("/sea", b -> b.nest(accept(JSON), c -> c.GET("/today", t::today, doc -> doc.tag("sea"))).POST(t::save))
          .GET("/count", accept(JSON), request -> t.count()).build();
      }
      RouterFunction<?> joined(Tides t, Code code) { return nest(path("/old"), inner(t)).andRoute(GET("/code").and(accept(TEXT)), code); }
      RouterFunction<?> inner(Tides t) { return route(DELETE("/{id}"), t::drop); }
    }`,
  ));
  assert.deepEqual(routesOf(structure), [
    "DELETE /old/{id} drop",
    "GET /code handle",
    "GET /count GET /count",
    "GET /sea/today today",
    "POST /sea save",
  ]);
  assert.deepEqual(linked(structure, "GET /count", "calls"), ["Tides.count"]);
});

Deno.test("Spring's Kotlin DSL and Ktor nest their routes, also across functions", async () => {
  const structure = await structureOf({
    ...kotlinFile(
      "Spring",
      `class Tides { fun today() {} }
      fun all(tides: Tides) = coRouter { "/sea".nest { accept(JSON).nest { GET("/today", tides::today) }
        POST("/log") { tides.today() } } }`,
    ),
    ...kotlinFile(
      "Ktor",
      `import io.ktor.server.routing.*
      fun Application.module() { routing { authenticate("jwt") { route("/api") { orders(Tides()) } } } }
      fun Route.orders(tides: Tides) {
        val limit = 1
        get("/files/{path...}") { tides.today() }
        route("/orders") { post { } }
      }`,
    ),
  });
  assert.deepEqual(routesOf(structure).map((route) => route.split(" ", 2).join(" ")), [
    "GET /api/files/{*path}",
    "GET /sea/today",
    "POST /api/orders",
    "POST /sea/log",
  ]);
  const [{ symbol }] = structure.matchRoutes("/api/files/a/b");
  assert.deepEqual(structure.callees(symbol).map(({ to }) => structure.nameOf(to)), ["today"]);
  assert.deepEqual(structure.facts.contractOf(symbol)!.guards, ['authenticate("jwt")']);
});

Deno.test("JAX-RS joins the application's path, interfaces and sub-resources; servlets have their patterns", async () => {
  const structure = await structureOf(javaFiles(
    '@ApplicationPath("rest") class App extends Application {}',
    '@Path("crates") interface CrateApi { @GET void all(); }',
    'class Crates implements CrateApi { public void all() {} @Path("{id}/lid") Lid lid() { return null; } }',
    'class Lid { @PUT @Path("seal") void seal() {} @Path("again") Lid again() { return this; } }',
    '@WebServlet(urlPatterns = "/files/*") class Files extends HttpServlet { void doGet() {} }',
    "class Ping extends HttpServlet { void service() {} }",
    'class Config { Object ping() { return new ServletRegistrationBean<>(new Ping(), "/ping"); } }',
  ));
  assert.deepEqual(routesOf(structure), [
    "ANY /ping service",
    "GET /files/** doGet",
    "GET /rest/crates all",
    "PUT /rest/crates/{id}/lid/seal seal",
  ]);
});

Deno.test("a contract has the guards of the method, its class and the first URL rule, and not the session's user", async () => {
  const structure = await structureOf(javaFiles(
    "class Member {}",
    "class Query {}",
    'interface Rights { String EDIT = "shop:edit"; }',
    "@PreAuthorize(\"hasRole('BOSS')\") @interface BossOnly {}",
    '@Service("rights") class Checker { boolean has(String right) { return true; } }',
    `@RestController @SaCheckLogin class Shop {
      @Log @BossOnly @RequiresPermissions(value = {Rights.EDIT}, logical = Logical.OR) @PreAuthorize("@rights.has('a')")
      @PostMapping("/staff/edit") void edit(@AuthenticationPrincipal Member member, Query query) {} }`,
    `class Security { void chain(HttpSecurity http) { http.authorizeRequests().antMatchers(HttpMethod.GET, "/**").permitAll()
      .antMatchers("/a", "/staff/**").hasRole("STAFF").antMatchers("/**").denyAll(); } }`,
  ));
  const { guards, request } = structure.facts.contractOf(structure.find("Shop.edit")[0]!)!;
  assert.deepEqual(guards, [
    "@BossOnly",
    '@RequiresPermissions(value = {"shop:edit"}, logical = Logical.OR)',
    "@PreAuthorize(\"@rights.has('a')\")",
    "@SaCheckLogin",
    'antMatchers("/staff/**").hasRole("STAFF")',
  ]);
  assert.deepEqual(request, structure.find("Query"));
  assert.ok(linked(structure, "Shop.edit", "uses").includes("Checker.has"));
});
