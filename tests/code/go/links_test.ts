import assert from "node:assert/strict";
import { linked } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";
import { assertSurvivesCuts, goSystem, systemOf } from "./support.ts";

const CALLS = `
--- order/types.go
package order
// Order 订单
type Order struct {
	Base
	State State \`json:"state" gorm:"comment:状态"\`
	Lines []*Line
}
type Line struct{}
type Base struct{ ID int }
type State int
const (
	Open State = iota + 1 // 待支付
	Paid
)
type Repo[T any] struct{}
type Orders struct{ *Repo[Order] }
type Group struct{ Orders }
var App = new(Group)
type Alias = Line
--- order/methods.go
package order
func (b *Base) Touch() {}
func (b *Base) Check() {}
func (o *Order) Check() {}
func (l Line) Total() int { return 0 }
func (r *Repo[T]) Load(id int) (*T, []Line, error) { return nil, nil, nil }
func First[T any](all []T) T { return all[0] }
--- cmd/main.go
package main
import (
	o "shop/order"
	"github.com/samber/lo"
)
func several() {
	found, lines, _ := o.App.Load(1)
	found.Touch()
	found.Check()
	for _, line := range lines { line.Total() }
}
func generic(all []o.Order) { o.First(all).Check(); o.First[o.Line](nil).Total() }
func narrowed(x any) {
	switch v := x.(type) {
	case *o.Base: v.Check()
	case o.Alias: v.Total()
	}
}
func closure(order o.Order) {
	sum := func() { order.Lines[0].Total() }
	sum()
	go func() { order.Base.Check() }()
}
func shadowed(o o.Line) { o.Total() }
func literal() { _ = []o.Order{{State: o.Paid}} }
func filtered(all []o.Order) { lo.Filter(all, nil)[0].Check() }
`;

Deno.test("Go calls follow results, embedding, generics, type switches and closures", async () => {
  const system = await goSystem(CALLS);
  const calls = (name: string) => linked(system, name, "calls");
  assert.deepEqual(calls("several"), ["Base.Touch", "Line.Total", "Order.Check", "Repo.Load"]);
  assert.deepEqual(calls("generic"), ["Line.Total", "Order.Check", "order.First"]);
  assert.deepEqual(calls("narrowed"), ["Base.Check", "Line.Total"]);
  assert.deepEqual(calls("closure").map((name) => name.split(".").at(-1)), ["Check", "sum"]);
  assert.deepEqual(calls("sum"), ["Line.Total"]);
  assert.deepEqual(calls("shadowed"), ["Line.Total"]);
  assert.deepEqual(calls("filtered"), ["Order.Check"]);
  assert.deepEqual(linked(system, "literal", "writes", "uses"), ["Order.State", "State.Paid"]);
  assert.deepEqual(linked(system, "Check", "overrides"), [], "embedding is no inheritance");
});

Deno.test("a Go outline has enums with their values, and descriptions from comments and tags", async () => {
  const { symbols } = (await outlineText("repos/a/types.go", CALLS.split(/^--- .*\n/m)[1]!, "hand-written"))!;
  const described = symbols.filter(({ doc }) => doc).map(({ kind, name, doc }) => `${kind} ${name} ${doc}`);
  assert.deepEqual(described, ["class Order 订单", "field State 状态", "constant Open 待支付"]);
  assert.deepEqual(symbols.find(({ name }) => name === "Paid")!.value, { literal: "2", type: "int" });
  assert.deepEqual(symbols.filter(({ kind }) => kind === "enum").map(({ name }) => name), ["State"]);
});

Deno.test("a Go type implements an interface only with every method and the same signatures", async () => {
  const system = await goSystem(`
--- a/a.go
package a
type Item struct{}
type Reader interface { Get(id int) (*Item, error) }
type Store interface { Reader; Put(item *Item) }
type half struct{}
func (half) Get(id int) (*Item, error) { return nil, nil }
type Whole struct{ half }
func (*Whole) Put(item *Item) {}
type Other struct{}
func (Other) Get(id string) (*Item, error) { return nil, nil }
func (Other) Put(item *Item) {}
`);
  assert.deepEqual(linked(system, "Whole", "extends"), ["Reader", "Store", "half"]);
  assert.deepEqual(linked(system, "half", "extends"), ["Reader"]);
  assert.deepEqual(linked(system, "Other", "extends"), []);
  assert.deepEqual(linked(system, "Put", "overrides"), ["Store.Put"]);
});

Deno.test("a Go import finds its package across modules and replacements, and never a library's namesake", async () => {
  const system = await systemOf(`
--- api/go.mod
module example.com/api
replace (
	example.com/legacy => ../old
)
--- api/errors/errors.go
package errors
func New(text string) {}
--- api/main.go
package main
import (
	"errors"
	"example.com/legacy/pay"
	"example.com/lib/v2/go-text"
	. "example.com/api/util"
)
func run() { errors.New(""); pay.Charge(); words.Split(); Trim() }
--- api/util/util.go
package util
func Trim() {}
--- lib/go.mod
module example.com/lib/v2
--- lib/go-text/words.go
package words
func Split() {}
--- old/pay/pay.go
package pay
func Charge() {}
`);
  assert.deepEqual(linked(system, "run", "calls"), ["pay.Charge", "util.Trim", "words.Split"]);
});

Deno.test("Go that is cut short, circular or deeply nested is still linked", async () => {
  await assertSurvivesCuts(`--- go.mod\nmodule shop\n${CALLS}`);
  const system = await goSystem(`
--- a.go
package a
type A = B
type B = A
type C struct{ *C }
var x, y = y, x
func f(a A, c C) { a.M(); c.M(); x.M(); _ = ${"(".repeat(3000)}1${")".repeat(3000)}; c${".N()".repeat(3000)}; g() }
func g() {}
`);
  assert.deepEqual(linked(system, "f", "calls"), ["a.g"]);
});
