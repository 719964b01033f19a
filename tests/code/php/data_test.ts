import assert from "node:assert/strict";
import { assertSurvivesCuts, factsOf } from "../csharp/support.ts";
import { keysBySymbol } from "../data/support.ts";
import { linked, structureOf } from "../structure/support.ts";

const LARAVEL = {
  "s/composer.json": "{}",
  "s/database/migrations/create.php": `<?php return new class extends Migration { function up() {
    Schema::create('categories', function (Blueprint $t) { $t->id(); $t->string('name')->comment('名称'); $t->index('name'); }); } };`,
  "s/config/shop.php": `<?php return ['tax' => ['rate' => env('TAX_RATE', 6)]];`,
  "s/lang/en/cart.php": `<?php return ['empty' => 'Nothing here'];`,
  "s/lang/de/cart.php": `<?php return ['empty' => 'Leer'];`,
  "s/app/Work.php": String
    .raw`<?php namespace App; use Illuminate\Database\Eloquent\Model; use Illuminate\Support\Facades\DB;
    class Category extends Model { function tags() { return $this->belongsToMany(Tag::class); } }
    class Tag extends Model { protected $table = 'labels'; }
    class Work {
      function find() { return Category::where('name', 'a')->get()->first(); }
      function rename(Category $c) { $c->name = 'b'; $c->save(); }
      function bulk() { DB::table('labels')->where('id', 1)->update(['hits' => 0]); }
      function tag(Category $c) { $c->tags()->sync([1]); }
      function eager() { return Category::with('tags:id')->first(); }
      function show() { return __('cart.empty') . config('shop.tax.rate'); }
    }`,
  "s/app/Listeners/Mail.php": String
    .raw`<?php namespace App\Listeners; class Mail { function handle(\App\Paid $event) {} }`,
  "s/app/Events.php": String.raw`<?php namespace App; use Illuminate\Foundation\Events\Dispatchable;
    class Paid { use Dispatchable; } class Audit { function handle() {} }
    class Events extends \Illuminate\EventServiceProvider { protected $listen = [Paid::class => [Audit::class]]; }
    class Ship implements \Illuminate\ShouldQueue { function handle() {} }
    class Prune extends \Illuminate\Console\Command { protected $signature = 'shop:prune {days}'; function handle() {} }
    class Kernel { function pay() { Paid::dispatch(); dispatch(new Ship); }
      function schedule(\Illuminate\Schedule $s) { $s->command('shop:prune 3')->dailyAt('02:00'); } }`,
};
const laravel = await structureOf(LARAVEL);

Deno.test("Eloquent's tables come from migrations and models, and its calls read and write them", () => {
  assert.deepEqual([...new Set(laravel.facts.inChannel("table", "provides").map(({ key }) => key))], [
    "categories",
    "categories.id",
    "categories.name",
    "labels",
  ]);
  assert.deepEqual(keysBySymbol(laravel, "table"), {
    "Work.find": "categories categories.name",
    "Work.rename": "categories! categories.name!",
    "Work.bulk": "labels! labels.hits! labels.id",
    "Work.eager": "categories labels",
    "Work.tag": "category_tag!",
  });
});

Deno.test("returned arrays are settings and translations", () => {
  assert.deepEqual(factsOf(laravel, "config"), ["shop.tax.rate shop"]);
  assert.deepEqual(factsOf(laravel, "config", "consumes"), ["TAX_RATE shop", "shop.tax.rate Work.show"]);
  assert.deepEqual(laravel.facts.withKey("text", "cart.empty").map(({ detail }) => detail).sort(), [
    "",
    "Nothing here",
  ]);
});

Deno.test("Laravel's events and jobs reach their handlers, and its schedule its commands", () => {
  assert.deepEqual(linked(laravel, "Kernel.pay", "notifies"), ["Audit.handle", "Mail.handle", "Ship.handle"]);
  assert.deepEqual(factsOf(laravel, "schedule"), ["shop:prune 3 Prune.handle"]);
  assert.equal(laravel.facts.inChannel("schedule")[0]!.detail, "dailyAt(02:00)");
});

const THINK = {
  "t/composer.json": "{}",
  "t/config/database.php": `<?php return ['connections' => ['mysql' => ['prefix' => env('database.prefix', 'tp_')]]];`,
  "t/app/event.php": String.raw`<?php return ['listen' => ['paid' => [\app\Points::class]]];`,
  "t/app/Work.php": String.raw`<?php namespace app; use think\facade\{Db, Queue};
    class BaseModel extends \think\Model {} class UserBill extends BaseModel {}
    abstract class BaseDao { function getModel() { return app()->make($this->setModel()); }
      function change($id, $data) { $this->getModel()->where('id', $id)->update($data); } }
    class BillDao extends BaseDao { function setModel() { return UserBill::class; }
      function pick($fields) { return $this->getModel()->field($fields)->find(); }
      function total() { return $this->getModel()->sum('amount'); } }
    class Points { function handle() {} }
    class Sms { function fire(\think\queue\Job $job) {} function retry() {} }
    class Work {
      function close(BillDao $dao) { $data = ['status' => 2];
        $data['closed_at'] = time(); $dao->change(1, $data); }
      function show(BillDao $dao) { $dao->pick('b.x, title'); }
      function count() { Db::name('user')->alias('u')->join('user_bill b', 'b.uid = u.id')->select(); }
      function pay() { event('paid'); Queue::later(5, 'app\Sms@retry'); }
    }`,
};

Deno.test("ThinkPHP's tables have their prefix, also through a DAO's base class", async () => {
  const structure = await structureOf(THINK);
  assert.deepEqual(keysBySymbol(structure, "table"), {
    "BillDao.total": "tp_user_bill tp_user_bill.amount",
    "Work.close": "tp_user_bill.status! tp_user_bill! tp_user_bill.closed_at!",
    "BillDao.pick": "tp_user_bill",
    "Work.show": "tp_user_bill.title",
    "Work.count": "tp_user tp_user_bill",
  });
  assert.deepEqual(linked(structure, "Work.pay", "notifies"), ["Points.handle", "Sms.retry"]);
});

Deno.test("half-written PHP data access costs no framework", () => assertSurvivesCuts({ ...LARAVEL, ...THINK }));

Deno.test("commands of one name in two repositories are both listed, and a call reaches its own", async () => {
  const app = (name: string) =>
    `<?php namespace App;
    class Sync${name} extends Command { protected $signature = 'sync'; function handle() {} }
    class Admin${name} { function run() { Artisan::call('sync'); } }`;
  const structure = await structureOf({ "a/app/Sync.php": app("A"), "b/app/Sync.php": app("B") });
  assert.deepEqual(factsOf(structure, "hook"), ["sync SyncA.handle", "sync SyncB.handle"]);
  assert.deepEqual(linked(structure, "AdminA.run", "calls"), ["SyncA.handle"]);
});
