import assert from "node:assert/strict";
import { factsOf, linked, structureOf } from "../structure/support.ts";
import { describedFacts } from "./support.ts";

Deno.test("Express routes get the prefixes of their mounts, across files", async () => {
  const structure = await structureOf({
    "s/app.js": `const express = require('express'), app = express()
      app.use('/api', require('./routes')); app.get('env'); app.get('/ping', (req, res) => pong())
      require('./old')(app); function pong() {}`,
    "s/routes/index.js": `const router = require('express').Router(), books = require('./books')
      const table = [{ path: '/books', route: books }]
      table.forEach((row) => { router.use(row.path, row.route) }); module.exports = router`,
    "s/routes/books.js": `import { Router } from 'express'; import * as books from '../books'
      const router = Router()
      router.route('/:id(\\\\d+)').get(auth('read'), books.show).delete(wrap(books.drop)); export default router`,
    "s/books.js": "export const show = () => {}\nexport const drop = () => {}",
    "s/old.js": "module.exports = function (app) { app.post('/old/*', function (req, res) {}) }",
  });
  assert.deepEqual(describedFacts(structure, "http", "provides"), [
    "DELETE /api/books/{id} drop",
    "GET /api/books/{id} show",
    "GET /ping GET /ping",
    "POST /old/{*} POST /old/*",
  ]);
  assert.deepEqual(describedFacts(structure, "http", "consumes"), []);
  assert.deepEqual(linked(structure, "app", "calls").filter((name) => name.includes("pong")), []);
});

Deno.test("Koa, Fastify and Egg have routes too", async () => {
  const structure = await structureOf({
    "koa/a.js": `const Router = require('@koa/router'), inner = new Router({ prefix: '/tags' }), outer = new Router()
      inner.get('one', '/:id', show); outer.use('/v1', inner.routes(), inner.allowedMethods()); function show() {}`,
    "fast/a.js": `import Fastify from 'fastify'; const app = Fastify(); app.register(plugin, { prefix: '/v2' })
      function plugin(fastify) { fastify.route({ method: 'PUT', url: '/x', handler: put }) } function put() {}`,
    "egg/app/router.js": `module.exports = (app) => { const { router, controller } = app
      router.post('/pay', controller.shop.payOrder.pay); router.resources('posts', '/posts', controller.shop.payOrder) }`,
    "egg/app/controller/shop/pay_order.js":
      "class Pay extends Controller { pay() { this.ctx.service.bank.charge() } show() {} }\nmodule.exports = Pay",
    "egg/app/service/bank.js": "module.exports = class Bank extends Service { charge() {} }",
  });
  assert.deepEqual(describedFacts(structure, "http", "provides"), [
    "GET /posts/{id} show",
    "GET /v1/tags/{id} show",
    "POST /pay pay",
    "PUT /v2/x put",
  ]);
  assert.deepEqual(linked(structure, "Pay.pay", "calls"), ["Bank.charge"]);
});

Deno.test("NestJS has its prefix, versions, modules' paths, jobs, events, queues and settings", async () => {
  const structure = await structureOf({
    "n/src/main.ts": `import { NestFactory } from '@nestjs/core'; import { Bills } from './bills'
      app.setGlobalPrefix('api', { exclude: ['admin/bills/health'] }); app.enableVersioning({ type: VersioningType.URI })
      @Module({ controllers: [Bills] }) class BillsModule {}
      RouterModule.register([{ path: 'admin', children: [BillsModule] }])`,
    "n/src/bills.ts": `@Controller('bills') export class Bills {
        constructor(private events: EventEmitter2, @InjectQueue('mail') private queue: Queue, private config: ConfigService) {}
        @Version('2') @Post([':id/pay']) pay() { this.events.emit('bill.paid'); this.queue.add('receipt') }
        @Get('health') health() { this.config.get('db.host'); const { PORT } = process.env }
        @Cron('0 0 * * *') sweep() {}
        @OnEvent('bill.paid') onPaid() {}
      }
      @Processor('mail') class Mails { @Process('receipt') receipt() {} @Process('other') other() {} }
      export const db = registerAs('db', () => ({ host: 'here' }))`,
  });
  assert.deepEqual(describedFacts(structure, "http", "provides"), [
    "GET /admin/bills/health health",
    "POST /api/v2/admin/bills/{id}/pay pay",
  ]);
  assert.deepEqual(linked(structure, "pay", "notifies"), ["Bills.onPaid", "Mails.receipt"]);
  assert.deepEqual(describedFacts(structure, "schedule", "provides"), ['sweep sweep @Cron("0 0 * * *")']);
  assert.deepEqual(describedFacts(structure, "config", "consumes"), ["PORT health", "db.host health"]);
  assert.deepEqual(describedFacts(structure, "config", "provides"), ["db.host db here"]);
});

Deno.test("Next and Nuxt name endpoints and pages by their files", async () => {
  const structure = await structureOf({
    "next/package.json": '{ "dependencies": { "next": "15" } }',
    "next/app/(shop)/items/[id]/page.tsx":
      "export const metadata = { title: 'Item' }\nexport default function Item() {}",
    "next/app/api/files/[...path]/route.ts": "export async function GET() {}",
    "nuxt/nuxt.config.ts": "export default {}",
    "nuxt/server/api/users/[id].delete.ts": "export default defineEventHandler(() => {})",
    "nuxt/pages/users/index.vue":
      "<template><BaseButton /></template><script setup>useHead({ title: 'Users' })</script>",
    "nuxt/components/base/Button.vue": "<template><p /></template>",
    "other/pages/about.vue": "<template><p /></template>",
  });
  assert.deepEqual(describedFacts(structure, "http", "provides"), [
    "DELETE /api/users/{id} default",
    "GET /api/files/{*path} GET",
  ]);
  assert.deepEqual(describedFacts(structure, "page", "provides"), ["/items/{id} Item Item", "/users users Users"]);
  assert.deepEqual(linked(structure, "users", "renders"), ["Button"]);
});

Deno.test("ORM calls read and write their models' tables and columns", async () => {
  const structure = await structureOf({
    "a/typeorm.ts": `import { Entity, Repository } from 'typeorm'
      @Entity() class OrderItem { @Column({ name: 'st' }) status: number; @PrimaryColumn() id: number }
      class Items { constructor(private items: Repository<OrderItem>) {}
        close(id) { this.items.update({ id }, { status: 1 }) }
        async save() { const item = await this.items.findOne({}); item.status = 2; this.items.save(item) } }`,
    "b/sequelize.js": `const Tag = sequelize.define('PostTag', { hitCount: INTEGER }, { underscored: true })
      function hit() { Tag.update({ hitCount: 1 }) }`,
    "c/user.js": "const schema = new mongoose.Schema({ age: Number })\nmodule.exports = mongoose.model('User', schema)",
    "c/use.js": "const Person = require('./user')\nfunction old() { Person.find({ age: 9 }); [].find(old) }",
    "d/schema.prisma": 'model Note {\n  body String @map("text")\n  next Note?\n  @@map("notes")\n}',
    "d/notes.ts": "function edit() { prisma.note.update({ where: {}, data: { body: '' } }) }",
  });
  assert.deepEqual(describedFacts(structure, "table", "consumes"), [
    "reads order_item save",
    "reads order_item.id close",
    "reads users old",
    "reads users.age old",
    "writes notes edit",
    "writes notes.text edit",
    "writes order_item close",
    "writes order_item save",
    "writes order_item.st close",
    "writes order_item.st save",
    "writes post_tags hit",
    "writes post_tags.hit_count hit",
  ]);
});

Deno.test("in Next, a file called index stands for its folder, and a folder called index for itself", async () => {
  const structure = await structureOf({
    "web/package.json": '{ "dependencies": { "next": "15" } }',
    "web/app/page.tsx": "export default function Home() {}",
    "web/app/index/page.tsx": "export default function Contents() {}",
    "web/app/api/index/route.ts": "export function POST() {}",
    "web/pages/books/index.tsx": "export default function Books() {}",
    "web/pages/books/index/index.tsx": "export default function Register() {}",
  });
  assert.deepEqual(factsOf(structure, "page", "provides"), [
    "/ page.Home",
    "/books books.Books",
    "/books/index index.Register",
    "/index page.Contents",
  ]);
  assert.deepEqual(factsOf(structure, "http", "provides"), ["/api/index POST route.POST"]);
});
