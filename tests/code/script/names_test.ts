import assert from "node:assert/strict";
import { linked, structureOf } from "../structure/support.ts";

Deno.test("calls follow declared types, inheritance, generics and promises", async () => {
  const structure = await structureOf({
    "a/src/model.ts": `export interface Sender { send(): void }
      export class Mail implements Sender { send() {} }
      export class Row { stamp() {} }
      export abstract class Store<T> { async one(): Promise<T> {} all(): T[] {} }
      export class Rows extends Store<Row> { get first() { return new Row() } }`,
    "a/src/use.ts": `import * as model from "./model.js"; import type { Rows, Sender } from "./model"
      class Desk {
        constructor(private rows: Rows, sender: Sender) { this.sender = sender }
        async awaited() { (await this.rows.one()).stamp() }
        looped() { this.rows.all().forEach((row) => row.stamp()) }
        gotten = () => this.rows.first.stamp()
        assigned() { this.sender.send() }
        made({ mail }: Parts) { mail.send(); new model.Row().stamp() }
      }
      type Parts = { mail: model.Mail }`,
  });
  assert.deepEqual(
    ["awaited", "looped", "gotten", "assigned", "made"].map((name) => linked(structure, name, "calls")),
    [["Row.stamp", "Store.one"], ["Row.stamp", "Store.all"], ["Row.stamp"], ["Sender.send"], [
      "Mail.send",
      "Row.stamp",
    ]],
  );
  assert.deepEqual(linked(structure, "Mail.send", "overrides"), ["Sender.send"]);
});

Deno.test("CommonJS exports and prototypes are followed, and a listed function is not called by its list", async () => {
  const structure = await structureOf({
    "a/one.js": "function inner() {}\nmodule.exports = { outer: inner, nested: { deep() {} } }",
    "a/two.js": "function Queue() {}\nQueue.prototype.take = function () { this.wait() }\n" +
      "Queue.prototype.wait = function () {}\nmodule.exports = Queue",
    "a/three.js": "module.exports = require('./four')",
    "a/four.js": "module.exports.far = () => {}",
    "a/five.js": "function listed() {}\nexport default { listed }",
    "a/main.js": `const { outer: renamed } = require('./one'), Queue = require('./two')
      function run() { renamed(); require('./one').nested.deep(); new Queue().take(); require('./three').far() }`,
  });
  assert.deepEqual(linked(structure, "run", "calls"), ["Queue.take", "four.far", "one.inner", "one.nested.deep"]);
  assert.deepEqual(linked(structure, "take", "calls"), ["Queue.wait"]);
  assert.deepEqual(linked(structure, "five", "calls"), []);
});

Deno.test("a table's entry that is picked at run time may be any of them", async () => {
  const structure = await structureOf({
    "a/card.js": "function pay() {}\nexport default { pay }",
    "a/cash.js": "export const cash = { pay() {} }",
    "a/till.ts": `import card from './card'; import { cash } from './cash'
      const payers = { card, cash }, payerOf = (kind) => payers[kind]
      function undo() {} const steps = { undo }; type Done = () => void
      function settle(kind, done: Done) { payerOf(kind).pay(); steps[kind](); done() }`,
  });
  assert.deepEqual(linked(structure, "settle", "calls", "creates"), ["card.pay?", "cash.cash.pay?", "till.payerOf"]);
  assert.deepEqual(linked(structure, "steps", "calls"), ["till.undo"]);
});

Deno.test("an import goes by tsconfig, the bundler's aliases and workspace packages", async () => {
  const structure = await structureOf({
    "m/app/package.json": "{}",
    "m/app/tsconfig.app.json": '{ "compilerOptions": { "paths": { "#lib/*": ["./shared/*"], "a/*/*": ["x"] } } }',
    "m/app/vite.config.ts":
      "export default defineConfig({ resolve: { alias: { tools: resolve(__dirname, 'src/kit') } } })",
    "m/app/shared/a.ts": "export function byPaths() {}",
    "m/app/src/kit/index.ts": "export function byAlias() {}",
    "m/ui/package.json": '{ "name": "@m/ui", "main": "./dist/entry.js" }',
    "m/ui/src/entry.ts": "export { default as byPackage } from './b'",
    "m/ui/src/b.ts": "export default function packaged() {}",
    "m/app/src/lodash.ts": "export function pick() {}",
    "m/app/src/main.ts": `import { byPaths } from '#lib/a'; import { byAlias } from 'tools'
      import { byPackage } from '@m/ui'; import { pick } from 'lodash'
      function run() { byPaths(); byAlias(); byPackage(); pick() }`,
  });
  assert.deepEqual(linked(structure, "run", "calls"), ["a.byPaths", "b.packaged", "kit.byAlias"]);
});

Deno.test("a variable that is declared later, or shadows a name, is not mistaken for a function", async () => {
  const structure = await structureOf({
    "a/a.js": `function save() {}
      function first() { const go = () => save(); const save = other(); for (const save of all) save() }
      function second() { try {} catch (save) { save() } [1].map(({ save }) => save()) }`,
  });
  assert.deepEqual(["go", "first", "second"].flatMap((name) => linked(structure, name, "calls")), []);
});

Deno.test("a Vue template reaches refs, global properties and automatic imports, but not its own variables", async () => {
  const structure = await structureOf({
    "w/package.json": "{}",
    "w/vite.config.js": `import Auto from 'unplugin-auto-import/vite'
      export default { plugins: [Auto({ imports: [{ '@/toast': ['useToast'] }] })] }`,
    "w/src/toast.js": "export const useToast = () => ({ warn() {} })\nexport function day() {}",
    "w/src/main.js": `import { day } from './toast'; import Pager from './Pages.vue'
      Vue.prototype.$day = day; Vue.component('page-bar', Pager)`,
    "w/src/Pages.vue": "<template><p /></template>",
    "w/src/components/Badge/index.vue": "<template><p /></template>",
    "w/src/Editor.vue": "<script setup>const open = () => {}\ndefineExpose({ open })</script>",
    "w/src/Modern.vue": `<template><Editor ref="editor" /><badge /><i v-for="edit in all" @click="edit()" /></template>
      <script setup>import Editor from './Editor.vue'
      function edit() { editor.value.open(); useToast().warn() }
      const editor = ref()</script>`,
    "w/src/Classic.vue": `<template><box ref="box" :a="$day(1)" /><page-bar /></template><script>
      export default { components: { Box: () => import('./Editor') }, watch: { show() {} },
        methods: { show() { this.$refs['box'].open() }, again() { const that = this; later(function () { that.show() }) } },
      }</script>`,
  });
  assert.deepEqual(linked(structure, "edit", "calls"), ["Editor.open", "toast.useToast", "toast.useToast.warn"]);
  assert.deepEqual(linked(structure, "Modern", "calls", "renders"), ["Badge?", "Editor"]);
  assert.deepEqual(linked(structure, "Classic", "calls", "renders"), ["Editor", "Pages", "toast.day"]);
  assert.deepEqual(linked(structure, "show", "calls", "renders"), ["Editor.open"]);
  assert.deepEqual(structure.outgoing(structure.find("again")[0]!).map(({ to }) => structure.lineOf(to)), [3]);
});

Deno.test("a uni-app script for the view layer does not hide the page's own", async () => {
  const structure = await structureOf({
    "w/Page.vue": `<template><a @tap="go" /></template><script src="./a.wxs" module="a" lang="wxs"></script>
      <script>export default { methods: { go() {} } }</script>`,
  });
  assert.deepEqual(linked(structure, "Page", "calls"), ["Page.go"]);
});

Deno.test("a mixin is inherited from, and may call what only its components have", async () => {
  const structure = await structureOf({
    "w/list.js":
      "export const List = { created() {}, methods: { load() { this.filter(); window.bus.fire(); window.either.drop(); this.bus.drop() } } }",
    "w/bus.js":
      "class Bus { fire() {} drop() {} }\nwindow.bus = new Bus(); window.either = a; window.either = new Bus()",
    "w/Page.vue": `<script>import { List } from './list'
      export default { mixins: [List], created() {}, methods: { load() {}, filter() {} } }</script>`,
  });
  assert.deepEqual(linked(structure, "Page", "extends"), ["list.List"]);
  assert.deepEqual(linked(structure, "List.load", "calls"), ["Bus.fire", "Page.filter?"]);
  assert.deepEqual(["load", "created"].flatMap((name) => linked(structure, name, "overrides")), ["list.List.load"]);
});

Deno.test("stores are followed through modules, map helpers, selectors and slices", async () => {
  const structure = await structureOf({
    "w/src/store/index.js": `import cart from './basket'; import user from './user'
      export default new Vuex.Store({ modules: { cart, user }, getters: { total: (state) => 1 } })`,
    "w/src/store/basket.js": `export default { namespaced: true, mutations: { [types.RESET]() {}, CLEAR() {} },
      actions: { empty({ commit }) { commit('CLEAR') } } }`,
    "w/src/store/user.js": "const user = { mutations: { CLEAR() {} }, actions: { Login() {} } }\nexport default user",
    "w/src/Page.vue": `<script>export default { methods: { ...mapActions('cart', { wipe: 'empty' }),
      leave() { this.wipe(); this.$store.dispatch('Login'); this.$store.getters.total; this.$store.dispatch('empty') } } }
      </script>`,
    "w/src/bears.ts": `export const useBears = create<Bears>()((set, get) => ({ feed() { get().rest() }, rest() {} }))
      export const slice = createSlice({ reducers: { added() {} } })
      export const { added } = slice.actions
      export const useTabs = defineStore('tabs', () => { function shut() {} return { shut } })
      function Zoo() { useBears((bears) => bears.feed); useTabs().shut() }`,
  });
  assert.deepEqual(linked(structure, "leave", "calls"), ["basket.empty", "store.default.total", "user.user.Login"]);
  assert.deepEqual(linked(structure, "empty", "calls"), ["basket.CLEAR"]);
  assert.deepEqual(linked(structure, "feed", "calls"), ["bears.useBears.rest"]);
  assert.deepEqual(linked(structure, "added", "calls"), ["bears.slice.added"]);
  assert.deepEqual(linked(structure, "Zoo", "calls").filter((name) => /feed|shut/.test(name)), [
    "bears.useBears.feed",
    "bears.useTabs.shut",
  ]);
});
