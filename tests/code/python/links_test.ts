import assert from "node:assert/strict";
import { assertSurvivesCuts, systemOf } from "../go/support.ts";
import { linked } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";

const CLASSES = `
--- shop/base.py
from contextlib import contextmanager
from typing import Annotated, Generic, Optional, TypeVar
T = TypeVar("T")
class Root:
    def __init__(self):
        self.state = 0
    def run(self): pass
class Left(Root): pass
class Right(Root):
    def run(self): pass
class Both(Left, Right):
    def go(self):
        self.run()
        self.state = 1
class Line:
    def total(self): pass
class Cart:
    def total(self): pass
    def check_out_now(self, code): pass
class Repo(Generic[T]):
    def load(self) -> "Optional[T]": ...
class Order:
    def __init__(self, line: Line):
        self.line = line
    @property
    def lines(self) -> list[Line]: ...
    @classmethod
    def make(cls):
        return cls(Line())
    class Inner:
        @staticmethod
        def help(): pass
Current = Annotated[Cart, "x"]
@contextmanager
def opened():
    yield Cart()
def hinted(repo: Repo[Order], cart: Current):
    repo.load().line.total()
    cart.total()
def comprehended():
    return [each.total() for each in Order.make().lines]
def entered():
    with opened() as held:
        held.total()
    Order.Inner.help()
def branched(flag):
    if flag:
        x = Line()
    else:
        x = Cart()
    x.total()
def replaced():
    x = Line()
    x = Cart()
    x.total()
def untyped(thing):
    thing.total()
def caller():
    untyped(Line())
def ducks(cart, other):
    cart.total()
    other.total()
    other.check_out_now(1)
def pair():
    return Line(), Cart()
def unpacked():
    _, second = pair()
    second.total()
def listed():
    for kind in [Right, Left]:
        kind().run()
def created():
    Left()
`;

Deno.test("Python calls follow hints, assignments, inheritance and what callers pass", async () => {
  const system = await systemOf(CLASSES);
  const calls = (name: string) => linked(system, name, "calls");
  assert.deepEqual(linked(system, "go", "calls", "writes"), ["Right.run", "Root.state"]);
  assert.deepEqual(calls("hinted"), ["Cart.total", "Line.total", "Repo.load"]);
  assert.deepEqual(calls("comprehended"), ["Line.total", "Order.make"]);
  assert.deepEqual(calls("entered"), ["Cart.total", "Order.Inner.help", "base.opened"]);
  assert.deepEqual(calls("branched"), ["Cart.total", "Line.total"]);
  assert.deepEqual(calls("replaced"), ["Cart.total"]);
  assert.deepEqual(calls("unpacked"), ["Cart.total", "base.pair"]);
  assert.deepEqual(calls("listed"), ["Root.run"]);
  assert.deepEqual(calls("untyped"), ["Line.total"]);
  assert.deepEqual(calls("ducks"), ["Cart.check_out_now?", "Cart.total?"]);
  assert.deepEqual(linked(system, "created", "creates", "calls"), ["Left", "Root.__init__"]);
});

const IMPORTS = `
--- server/manage.py
--- server/apps/__init__.py
--- server/apps/pay/__init__.py
from .api import *
--- server/apps/pay/api.py
from pay import refund
from .core import charge as take
def refund(): pass
--- server/apps/pay/core.py
def charge(): pass
--- server/tools/text/words.py
def split(): pass
--- server/tools/json.py
def dumps(): pass
--- server/tools/one.py
def pick(): pass
--- server/tools/two.py
def pick(): pass
--- server/tools/main.py
import json
import tools.text.words
from pay.core import charge
from pay import take, refund
def run():
    json.dumps()
    tools.text.words.split()
    take()
    refund()
def first():
    from .one import pick
    pick()
def second():
    from .two import pick
    pick()
`;

Deno.test("Python imports go through source roots, re-exports and namespace packages", async () => {
  const system = await systemOf(IMPORTS);
  assert.deepEqual(linked(system, "run", "calls"), ["api.refund", "core.charge", "words.split"]);
  assert.deepEqual([linked(system, "first", "calls"), linked(system, "second", "calls")], [["one.pick"], ["two.pick"]]);
});

Deno.test("a Python outline is described by docstrings, comments and labels, also with CRLF", async () => {
  const text = `class State(models.IntegerChoices):
    """订单状态"""
    PAID = 1, _("已支付")
class Order(Model):
    # 编号
    code = CharField()
    note = CharField("备注")
    def pay(self):
        """支付"""
`;
  const { symbols } = (await outlineText("repos/a/m.py", text.replaceAll("\n", "\r\n"), "hand-written"))!;
  assert.deepEqual(symbols.filter(({ doc }) => doc).map(({ kind, name, doc }) => `${kind} ${name} ${doc}`), [
    "enum State 订单状态",
    "constant PAID 已支付",
    "field code 编号",
    "field note 备注",
    "method pay 支付",
  ]);
});

Deno.test("Python that is cut short, circular or deeply nested is still linked", async () => {
  await assertSurvivesCuts(CLASSES, IMPORTS);
  const system = await systemOf(`
--- a.py
from b import *
from b import x
class A(B): pass
class B(A): pass
y = z
z = y
def f(a: A):
    a.m(); x.m(); y.m()
    a${".n()".repeat(3000)}
    s = ${'"a" + a + '.repeat(3000)}""
${"    if a: s = s + s\n".repeat(500)}    open(s)
    g()
def g(): pass
--- b.py
from a import *
from a import x
`);
  assert.deepEqual(linked(system, "f", "calls"), ["a.g"]);
});
