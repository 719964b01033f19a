import assert from "node:assert/strict";
import { factsOf, javaFiles, linked, structureOf } from "../structure/support.ts";
import { kotlinFile, service } from "./support.ts";

const stockHandlers = (name: string) =>
  `@RestController @RequestMapping("/stock") class ${name} { @GetMapping("/{id}/level") void read() {} @PostMapping("/{id}/level") void set() {} }`;

const CALLS: [string, string, string[]][] = [
  ["RestTemplate", 'rest.postForObject("http://depot/stock/" + id + "/level", null, Void.class);', ["Depot.set"]],
  ["a setting", 'rest.exchange(depotUrl + "/stock/{id}/level", HttpMethod.GET, null, Void.class, id);', ["Depot.read"]],
  ["a wrapper", 'fetch(String.format("/stock/%d/level", id));', ["Depot.read"]],
  ["WebClient with its bean's base URL", 'depotClient.post().uri("/{id}/level", id).retrieve();', ["Depot.set"]],
  ["a URI builder", 'depotClient.method(HttpMethod.GET).uri(b -> b.path("/{id}/level").build(id));', ["Depot.read"]],
  ["RestClient", 'RestClient.create("http://depot").get().uri("/stock/1/level");', ["Depot.read"]],
  ["Hutool", 'HttpUtil.createPost("http://depot/stock/1/level").execute();', ["Depot.set"]],
  ["OkHttp", 'new Request.Builder().url("http://depot/stock/1/level").post(body).build();', ["Depot.set"]],
  ["the JDK", 'HttpRequest.newBuilder(URI.create("http://depot/stock/1/level")).build();', ["Depot.read"]],
  ["Apache", 'new HttpPost("http://depot/stock/1/level");', ["Depot.set"]],
  ["an unknown host", 'rest.getForObject(unknown + "/stock/1/level", Void.class);', ["Depot.read?"]],
  ["a map", 'cache.put("http://depot/stock/1/level", id);', []],
];

Deno.test("a request made in code reaches the handler of its service, path and method", async (test) => {
  const structure = await structureOf({
    ...service("depot", [stockHandlers("Depot")]),
    ...service("till", [
      stockHandlers("Own"),
      '@Configuration class Clients { @Bean WebClient depotClient(WebClient.Builder b) { return b.baseUrl("http://depot/stock").build(); } }',
      `import okhttp3.Request;
      class Till {
        RestTemplate rest; WebClient depotClient; Map<String, Long> cache; String unknown;
        @Value("\${depot.url}") String depotUrl;
        void fetch(String path) { rest.getForObject(depotUrl + path, Void.class); }
        ${CALLS.map(([, code], at) => `void m${at}(long id) { ${code} }`).join("\n")}
      }`,
    ], "depot.url: http://depot:8080"),
  });
  for (const [at, [name, , expected]] of CALLS.entries()) {
    await test.step(name, () => assert.deepEqual(linked(structure, `m${at}`, "requests"), expected));
  }
});

Deno.test("a declared client reaches the service that it names, and no handler for another company's URL", async () => {
  const structure = await structureOf({
    ...service("depot", [stockHandlers("Depot")]),
    ...service("till", [
      stockHandlers("Own"),
      'interface Levels { @GetMapping("/{id}/level") void inherited(); }',
      '@FeignClient(name = "${depot.name}", path = "/stock") interface ByName extends Levels { @RequestLine("POST /{id}/level?a={a}") void line(); }',
      '@FeignClient(name = "partner", url = "https://api.partner.example/v9") interface Partner { @GetMapping("/stock/{id}/level") void outside(); }',
      '@HttpExchange("http://depot/stock") interface Exchange { @PostExchange(url = "/{id}/level") void exchanged(); }',
      '@RetrofitClient(baseUrl = "http://depot/") interface Retro { @GET("stock/{id}/level") Call<Void> retro(@Path("id") long id); }',
    ], "depot.name: depot"),
  });
  assert.deepEqual(
    ["inherited", "line", "outside", "exchanged", "retro"].map((name) => linked(structure, name, "requests")),
    [["Depot.read"], ["Depot.set"], [], ["Depot.set"], ["Depot.read"]],
  );
});

Deno.test("a MockMvc test requests the handler that it exercises", async () => {
  const structure = await structureOf({
    ...javaFiles(stockHandlers("Depot")),
    "shop/src/test/java/DepotTest.java":
      `import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
      class DepotTest { void sets() { mvc.perform(post("/stock/{id}/level", 1)); } }`,
  });
  assert.deepEqual(linked(structure, "sets", "requests"), ["Depot.set"]);
});

Deno.test("Dubbo and gRPC clients invoke their servers, without the shared interface's source", async () => {
  const structure = await structureOf({
    ...service("depot", [
      "import org.apache.dubbo.config.annotation.Service;\n@Service class Stock implements StockApi { public void lock() {} }",
      "import org.springframework.stereotype.Service;\n@Service class Local implements StockApi { public void lock() {} }",
      "class Prices extends PricingGrpc.PricingImplBase { public void quote(Ask ask, StreamObserver<Bid> bids) {} void helper() {} }",
    ]),
    ...service("till", [`import api.PricingGrpc;
      class Till { @DubboReference StockApi stock; PricingGrpc.PricingBlockingStub prices;
        void byDubbo() { stock.lock(); }
        void byStub() { prices.withDeadlineAfter(1, SECONDS).quote(null); }
        void byNewStub() { var stub = PricingGrpc.newFutureStub(channel); stub.quote(null); } }`]),
    ...kotlinFile(
      "Kiosk",
      "import api.PricingGrpcKt.PricingCoroutineStub\nclass Kiosk(val stub: PricingCoroutineStub) { suspend fun byKotlin() = stub.quote(ask) }",
    ),
  });
  assert.deepEqual(
    ["byDubbo", "byStub", "byNewStub", "byKotlin"].map((name) => linked(structure, name, "invokes")),
    [["Stock.lock"], ["Prices.quote"], ["Prices.quote"], ["Prices.quote"]],
  );
});

Deno.test("a Java wrapper's request is that of its Kotlin caller", async () => {
  const structure = await structureOf({
    ...javaFiles(`class Remote { RestTemplate rest; void load(String url) { rest.getForObject(url, String.class); } }`),
    ...kotlinFile("Stock", `class Stock(val remote: Remote) { fun count() = remote.load("http://stock/items/count") }`),
  });
  assert.deepEqual(factsOf(structure, "http", "consumes"), ["http://stock/items/count GET Stock.count"]);
});
