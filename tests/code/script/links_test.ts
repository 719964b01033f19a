import assert from "node:assert/strict";
import { javaFiles, linked, structureOf } from "../structure/support.ts";

const BACK_END = javaFiles(`@RestController @RequestMapping("/order") class Orders {
  @GetMapping("/list") void list() {}
  @GetMapping("/{id}") void show() {}
  @DeleteMapping("/{id}") void remove() {}
  @PostMapping("/{id}/close") void close() {}
}`);

const REQUESTS: [string, string | undefined][] = [
  ["request.get({ url: '/order/list', params })", "list"],
  ["request({ url: `/order/${id}`, method: 'delete' })", "remove"],
  ["axios.get('/api/order/' + id)", "show"],
  ["axios.get('/order/list?page=' + id)", "list"],
  ["fetch(`${import.meta.env.BASE}/order/${id}/close`, { method: 'POST' })", "close"],
  ["getAction('/order/list', id)", "list"],
  ["httpAction(BASE + '/' + id, {}, 'delete')", "remove"],
  ["http.post(`${BASE}/${id}/close`)", "close"],
  ["util.request(Urls.List)", "list"],
  ["$.ajax({ type: 'GET', url: 'http://shop.test/order/7' })", "show"],
  ["axios.post(Urls.Close.replace(':id', id))", "close"],
  ["axios.delete(Urls.one(id))", "remove"],
  ["router.push('/order/list')", undefined],
  ["uni.navigateTo({ url: '/order/list' })", undefined],
  ["axios.get('/list')", undefined],
];

Deno.test("a request is joined to its route", async (test) => {
  const structure = await structureOf({
    ...BACK_END,
    "web/src/urls.js": `var root = 'http://shop.test/api/'
      module.exports = { List: root + 'order/list', Close: '/order/:id/close', one: (id) => '/order/' + id }`,
    "web/src/api.ts": "const Urls = require('./urls.js')\nconst BASE = '/order'\n" +
      REQUESTS.map(([code], index) => `export const f${index} = (id) => ${code}`).join("\n"),
  });
  for (const [index, [code, handler]] of REQUESTS.entries()) {
    await test.step(code, () => {
      assert.deepEqual(linked(structure, `f${index}`, "requests"), handler ? [`Orders.${handler}`] : []);
    });
  }
});

Deno.test("calls follow aliases, namespaces, API objects, re-exports, hooks and stores", async () => {
  const structure = await structureOf({
    "web/src/api/order/index.ts": `export function named() {}
      export const spaced = () => {}
      export const OrderApi = { member: async () => {} }
      function listed() {}
      export default { listed }`,
    "web/src/api/index.ts": "export * from './order'\nexport { named as renamed } from './order'",
    "web/src/hooks.ts": "export function useCart() { const empty = () => {}; return { empty } }",
    "web/src/store/user.ts": "export const useUser = defineStore('user', { actions: { login() {} } })",
    "web/src/views/api/order.ts": "export function named() {}",
    "web/src/views/src/Page.vue": `<template><a @click="submit" /></template><script setup>
      import api, * as All from '@/api/order'
      import { OrderApi, renamed } from '../../api'
      import { useCart } from '@/hooks'
      import { useUser } from '@/store/user'
      const { empty } = useCart()
      const user = useUser()
      function submit() { All.spaced(); OrderApi.member(); renamed(); api.listed(); empty(); user.login() }
      function shadowed(renamed) { renamed() }
      </script>`,
  });
  assert.deepEqual(linked(structure, "submit", "calls"), [
    "hooks.useCart.empty",
    "order.OrderApi.member",
    "order.listed",
    "order.named",
    "order.spaced",
    "user.useUser.login",
  ]);
  assert.deepEqual(linked(structure, "shadowed", "calls"), []);
  assert.ok(linked(structure, "Page", "calls").includes("Page.submit"));
});

Deno.test("a Vue 2 page reaches its URL table, its mixin, its store and its child components", async () => {
  const structure = await structureOf({
    ...BACK_END,
    "web/src/mixins/list.js": "export const ListMixin = { methods: { load() {} } }",
    "web/src/store/modules/user.js": "const actions = { logout() {} }\nexport default { actions }",
    "web/src/views/EditModal.vue": "<template><p /></template>",
    "web/src/views/List.vue": `<template><edit-modal @ok="load" /></template><script>
      import EditModal from './EditModal'
      import { ListMixin } from '@/mixins/list'
      export default {
        components: { EditModal },
        mixins: [ListMixin],
        data() { return { url: { list: '/order/list' } } },
        methods: { leave() { this.load(); this.$store.dispatch('user/logout') } },
      }</script>`,
  });
  assert.deepEqual(linked(structure, "List", "requests", "renders"), ["EditModal", "Orders.list"]);
  assert.deepEqual(linked(structure, "leave", "calls"), ["list.ListMixin.load", "user.actions.logout"]);
});

Deno.test("a path that two back ends serve goes to the one that the prefix or the other requests point to", async () => {
  const controller = (side: string, own: string) =>
    `package ${side}; @RestController class Cart {
      @GetMapping("/cart/list") void ${side}List() {}
      @GetMapping("/${own}/{id}") void own() {}
    }`;
  const calls = (own: string) =>
    `export const ${own} = () => get('/cart/list')\n` + [1, 2, 3, 4].map((id) => `get('/${own}/${id}')`).join("\n");
  const structure = await structureOf({
    "s/controller/admin/Cart.java": controller("admin", "audit"),
    "s/controller/app/Cart.java": controller("app", "wish"),
    "office/src/api.js": calls("audit"),
    "phone/src/api.js": calls("wish"),
    "other/src/api.js": "export const unsure = () => get('/cart/list')",
    "third/src/api.js": "export const prefixed = () => get('/app-api/cart/list')",
  });
  assert.deepEqual(["audit", "wish", "prefixed", "unsure"].map((name) => linked(structure, name, "requests")), [
    ["Cart.adminList"],
    ["Cart.appList"],
    ["Cart.appList"],
    ["Cart.adminList?", "Cart.appList?"],
  ]);
});
