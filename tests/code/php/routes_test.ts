import assert from "node:assert/strict";
import { assertSurvivesCuts, factsOf, guardsOf } from "../csharp/support.ts";
import { structureOf } from "../structure/support.ts";

const LARAVEL = {
  "s/composer.json": "{}",
  "s/bootstrap/app.php":
    `<?php return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php', apiPrefix: 'v1');`,
  "s/app/Providers/Routes.php": String.raw`<?php namespace App\Providers; use Illuminate\Support\Facades\Route;
    class Routes { function boot() {
      Route::prefix('admin')->middleware('auth')->namespace('App\Http\Admin')->group(base_path('routes/admin.php')); } }`,
  "s/routes/api.php": String.raw`<?php
    Route::resource('photos.tags', \App\Http\Tags::class)->only(['index', 'show']);
    Route::match(['get', 'post'], 'ping/{to?}', function () {});`,
  "s/routes/admin.php": `<?php Route::group(['as' => 'tags.', 'middleware' => ['can:edit']], function () {
      Route::get('tags', 'Tags@index')->name('all'); });`,
  "s/app/Http/Tags.php": String
    .raw`<?php namespace App\Http; class Tags { function index() {} function show() {} function store() {} }`,
  "s/app/Http/Admin/Tags.php": String.raw`<?php namespace App\Http\Admin;
    class Tags { function __construct() { $this->middleware('log')->except('show'); } function index() {} }`,
};

Deno.test("Laravel's routes have the prefixes and middleware of whatever loads their file", async () => {
  const structure = await structureOf(LARAVEL);
  assert.deepEqual(factsOf(structure, "http"), [
    "GET /admin/tags Tags.index",
    "GET /v1/photos/{photo}/tags Tags.index",
    "GET /v1/photos/{photo}/tags/{tag} Tags.show",
    "GET /v1/ping/{to?} api.MATCH ping/{to?}",
    "POST /v1/ping/{to?} api.MATCH ping/{to?}",
  ]);
  const [admin] = structure.facts.withKey("http", "/admin/tags");
  assert.equal(structure.pathOf(admin!.symbol), "repos/s/app/Http/Admin/Tags.php");
  assert.deepEqual(structure.facts.contractOf(admin!.symbol)?.guards, ["auth", "can:edit", "log"]);
});

Deno.test("a group's prefix may be a setting, and its controllers need no import", async () => {
  const structure = await structureOf({
    "s/composer.json": "{}",
    "s/config/admin.php": `<?php return ['route' => ['prefix' => env('ADMIN_PREFIX', 'office')]];`,
    "s/app/Admin/routes.php": `<?php Route::group(['prefix' => config('admin.route.prefix')], function ($router) {
      $router->apiResource('users', Users::class); });`,
    "s/app/Admin/Users.php": String.raw`<?php namespace App\Admin; class Users { function store() {} }`,
    "s/resources/views/users.blade.php": `@php $to = '/office/users'; @endphp <div x:target="{{ url($to) }}"></div>`,
  });
  assert.deepEqual(factsOf(structure, "http"), ["POST /office/users Users.store"]);
  assert.deepEqual(factsOf(structure, "http", "consumes"), ["/office/users users"]);
});

const THINK = {
  "t/composer.json": "{}",
  "t/config/app.php": `<?php return ['app_map' => ['manage' => 'admin']];`,
  "t/app/admin/config/route.php": `<?php return ['url_route_must' => true];`,
  "t/app/admin/route/app.php": String.raw`<?php use think\facade\Route;
    Route::group('shop', function () {
      Route::resource('goods', 'v1.Goods')->only(['read']);
      Route::group(function () { Route::rule('off/[:id]$', '/off', 'PUT|POST'); })->prefix('v1.goods');
    })->middleware(Auth::class);`,
  "t/app/admin/controller/v1/Goods.php": String.raw`<?php namespace app\admin\controller\v1;
    class Goods { function read() {} function off() {} function unrouted() {} }`,
  "t/app/api/controller/UserLevel.php": String.raw`<?php namespace app\api\controller;
    class UserLevel { function lists() {} protected function hidden() {} function initialize() {} }`,
};

Deno.test("ThinkPHP's routes have their application's prefix, and conventions hold unless routes are forced", async () => {
  const structure = await structureOf(THINK);
  assert.deepEqual(factsOf(structure, "http"), [
    "/api/UserLevel/lists UserLevel.lists",
    "/api/user_level/lists UserLevel.lists",
    "GET /manage/shop/goods/{id} Goods.read",
    "POST /manage/shop/off/{id?} Goods.off",
    "PUT /manage/shop/off/{id?} Goods.off",
  ]);
  assert.deepEqual(guardsOf(structure, "Goods.off"), ["Auth"]);
});

Deno.test("ThinkPHP 5's table of rules names modules", async () => {
  const structure = await structureOf({
    "t/application/route.php": `<?php return ['[news]' => [':id' => ['index/news/read', ['method' => 'get']]]];`,
    "t/application/index/controller/News.php": String.raw`<?php namespace app\index\controller;
      class News extends \think\Controller { function read() {} }`,
  });
  assert.deepEqual(factsOf(structure, "http"), ["GET /news/{id} News.read"]);
});

const ATTRIBUTES = {
  "u/A.php": String.raw`<?php namespace App\Controller;
    #[Route('/blog')] class Blog { #[Route('/{id<\d+>}', methods: ['GET'])] function show() {}
      /** @Route("/new", methods={"POST"})
       *  @OA\Get(path="/documented") */ function add() {} }
    #[Controller(prefix: 'user')] class Users { #[PutMapping(path: 'name')] function rename() {} }
    #[AutoController] class MyDataController { function index() {} }
    class Client { function load($id) { \Illuminate\Support\Facades\Http::baseUrl('http://blog')->get("/blog/$id");
      (new \GuzzleHttp\Client)->request('POST', sprintf('/blog/%s', 'new')); } }`,
};

Deno.test("attributes and annotations give routes, and clients request them", async () => {
  const structure = await structureOf(ATTRIBUTES);
  assert.deepEqual(factsOf(structure, "http"), [
    "/my_data/index MyDataController.index",
    "GET /blog/{id} Blog.show",
    "POST /blog/new Blog.add",
    "PUT /user/name Users.rename",
  ]);
  assert.deepEqual(factsOf(structure, "http", "consumes"), [
    "GET http://blog/blog/{} Client.load",
    "POST /blog/new Client.load",
  ]);
});

Deno.test("half-written PHP routes cost no framework", () =>
  assertSurvivesCuts({ ...LARAVEL, ...THINK, ...ATTRIBUTES }));
