import assert from "node:assert/strict";
import { assertSurvivesCuts } from "../csharp/support.ts";
import { linked, structureOf } from "../structure/support.ts";

const FILES = {
  "s/app/helpers.php": String.raw`<?php if (!function_exists('cart')) { function cart(): \App\Cart { } }`,
  "s/app/provider.php": String.raw`<?php return ['cart' => \App\Cart::class];`,
  "s/app/Core.php": String.raw`<?php namespace App;
    use Illuminate\Database\Eloquent\{Model, Builder};
    class Cart { function add() {} static function make(): static {} }
    class Carts extends \Illuminate\Support\Facades\Facade { static function getFacadeAccessor() { return 'cart'; } }
    trait Logs { function log() { $this->label(); } }
    class Base { /** @var object */ protected $dao; function __construct() {}
      function __call($name, $given) { return call_user_func_array([$this->dao, $name], $given); } }
    class Service extends Base { use Logs;
      function __construct(Cart $dao) { parent::__construct(); $this->dao = $dao; } function label() {} }
    class Line extends Model { function price() {} }
    class Order extends Model { function lines() { return $this->hasMany(Line::class); }
      function scopeOpen(Builder $query) {} function getFullNameAttribute() {} function ship() {} }`,
  "s/app/Http/Till.php": String.raw`<?php namespace App\Http;
    use App\{Cart as Basket, Carts, Service, Order};
    class Till { function __construct(private Service $service) {}
      function forwarded() { $this->service->ADD(); $this->service->log(); }
      function container() { app()->make(Basket::class)->add(); }
      function bound() { app('cart')->add(); }
      function facade() { Carts::add(); }
      function helper() { cart()?->add(); Basket::make(); }
      /** @param Basket[] $all */ function documented($all) { foreach ($all as $one) $one->add(); }
      function inline($any) { /** @var Order $order */ $order = $any->get(); $order->ship(); }
      function branches($a) { if ($a) { $x = new Basket; } else { $x = new Order; } $x->add(); $x->ship(); }
      function model() { $order = Order::where('a', 1)->open()->first(); $order->full_name;
        $order->lines->each(fn($line) => $line->price()); }
      function callables() { array_map([$this, 'bound'], []); return view('till.show', ['order' => new Order]); }
    }`,
  "s/resources/views/till/show.blade.php":
    `<div>@foreach($order->lines as $line) @include('till.line') {{ $line->price() }} @endforeach</div>`,
  "s/resources/views/till/line.blade.php": `<li>@if(cart()) {{ $order->ship() }} @endif</li>`,
};
const structure = await structureOf(FILES);
const calls = (name: string) => linked(structure, name, "calls");

Deno.test("a PHP call follows containers, facades, helpers and __call", () => {
  assert.deepEqual(calls("Till.forwarded"), ["Cart.add", "Logs.log"]);
  for (const name of ["container", "bound", "facade"]) assert.deepEqual(calls(`Till.${name}`), ["Cart.add"], name);
  assert.deepEqual(calls("Till.helper"), ["Cart.add", "Cart.make", "helpers.cart"]);
});

Deno.test("docblocks and branches give variables their types", () => {
  assert.deepEqual(calls("Till.documented"), ["Cart.add"]);
  assert.deepEqual(calls("Till.inline"), ["Order.ship"]);
  assert.deepEqual(calls("Till.branches"), ["Cart.add", "Order.ship"]);
});

Deno.test("templates in docblocks and a project's own container helper carry a type", async () => {
  const generic = await structureOf({
    "s/a.php": `<?php function di($id) {} class Note { function pin() {} function drop() {} }
      /** @template T */ class Store { /** @return T|null */ function one(): mixed {} }
      /** @extends Store<Note> */ class Notes extends Store {}
      function run(Notes $notes) { $notes->one()->pin(); di(Note::class)->drop(); }`,
  });
  assert.deepEqual(linked(generic, "a.run", "calls"), ["Note.drop", "Note.pin", "Store.one", "a.di"]);
});

Deno.test("traits, parents and callables resolve", () => {
  assert.deepEqual(calls("Logs.log"), ["Service.label"]);
  assert.deepEqual(calls("Service.__construct"), ["Base.__construct"]);
  assert.deepEqual(calls("Till.callables"), ["Till.bound"]);
});

Deno.test("a model's scopes, relations and accessors are its methods", () => {
  assert.deepEqual(calls("Till.model"), ["Line.price", "Order.getFullNameAttribute", "Order.lines", "Order.scopeOpen"]);
});

Deno.test("a Blade view's variables have the types that it is shown with", () => {
  assert.deepEqual(calls("show.render"), ["Line.price", "Order.lines"]);
  assert.deepEqual(calls("line.render"), ["Order.ship", "helpers.cart"]);
});

Deno.test("half-written and deeply nested PHP is still linked", async () => {
  await assertSurvivesCuts(FILES);
  const deep = `<?php function b() { $x${"->c()".repeat(3_000)}; ${
    "$a[] = $a; $a = $a ?: 1;".repeat(2_000)
  } $a->d(); }`;
  assert.equal((await structureOf({ "s/a.php": deep })).find("a.b").length, 1);
});
