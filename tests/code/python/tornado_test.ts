import assert from "node:assert/strict";
import { factsOf, structureOf } from "../structure/support.ts";

const HANDLERS = `
from tornado.web import RequestHandler
class Show(RequestHandler):
    def get(self): pass
class Edit(Show):
    def post(self): pass
    def prepare(self): pass
class Own(Show):
    def get(self): pass
`;

async function routesOf(app: string, urls = ""): Promise<string[]> {
  const head = "import tornado.web\nfrom handlers import Show, Edit, Own\n";
  const files = { "shop/handlers.py": HANDLERS, "shop/urls.py": head + urls, "shop/app.py": head + app };
  return factsOf(await structureOf(files), "http", "provides");
}

const shown = (...keys: string[]): string[] => keys.map((key) => `${key} GET Show.get`).sort();

Deno.test("Tornado: a handler's own and inherited methods", async () => {
  assert.deepEqual(await routesOf(`tornado.web.Application([("/edit", Edit), ("/own", Own, {})])`), [
    "/edit GET Show.get",
    "/edit POST Edit.post",
    "/own GET Own.get",
  ]);
});

Deno.test("Tornado: each form of a rule", async () => {
  const routes = await routesOf(`
from tornado.web import Application as App, url as u, URLSpec
from tornado.routing import Rule, PathMatches, HostMatches
app = App(handlers=[
    u("/a", Show, name="a"), tornado.web.url("/b", Show), URLSpec(pattern="/c", handler=Show),
    Rule(PathMatches("/d"), Show), (HostMatches("x"), [("/e", Show)]), ("/f.*", [("/f/g", Show)]),
])
app.add_handlers("example.com", [("/h", Show)])
`);
  assert.deepEqual(routes, shown("/a", "/b", "/c", "/d", "/e", "/f/g", "/h"));
});

Deno.test("Tornado: lists in variables, other modules and subclasses", async () => {
  const routes = await routesOf(
    `
import urls
from urls import A, made
class Shop(tornado.web.Application):
    def __init__(self, more):
        rules = [("/local", Show), *A]
        rules.extend(more)
        super().__init__(rules)
        self.add_handlers(".*", made())
class Old(tornado.web.Application):
    def __init__(self):
        tornado.web.Application.__init__(self, urls.B + urls.C)
class Bare(tornado.web.Application): pass
Shop([("/passed", Show)])
Bare([("/bare", Show)])
`,
    `
A = [("/a", Show)]
A.append(("/appended", Show))
B = [("/b", Show)]
C = [("/c", Show)]
def made(): return [("/made", Show)]
`,
  );
  assert.deepEqual(routes, shown("/a", "/appended", "/b", "/bare", "/c", "/local", "/made", "/passed"));
});

Deno.test("Tornado: patterns become keys", async () => {
  const routes = await routesOf(String.raw`
API = "/api"
tornado.web.Application([
    (r"^/a/(?P<id>[^/]+)/?$", Show), (r"/b/(\d{4})/([a-z]+)", Show), (r"/c/(.*)", Show),
    (r"/d\.txt", Show), (r"/e(?:/(\d+))?", Show), (API + "/f", Show), (r"/", Show),
])
`);
  assert.deepEqual(routes, shown("/a/{id}", "/b/{id}/{id}", "/c/{*rest}", "/d.txt", "/e/{id?}", "/api/f", "/"));
});

Deno.test("Tornado: a list that never reaches it is no route", async () => {
  const routes = await routesOf(`
from other import Application
UNUSED = [("/unused", Show), tornado.web.url("/spec", Show)]
Application([("/other", Show)]).add_handlers(".*", [("/added", Show)])
class Menu(tornado.web.Application):
    def __init__(self, entries):
        super().__init__([("/real", Show)])
Menu([("/entry", Show)])
`);
  assert.deepEqual(routes, shown("/real"));
});
