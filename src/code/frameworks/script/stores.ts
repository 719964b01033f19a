/** Stores whose actions are called by name: Vuex with its modules and map helpers, Pinia's map helpers, and dva. */

import { optionsOf, resultOf } from "../../languages/script/options.ts";
import { entryOf } from "../../languages/script/values.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, closestTo, type Declared, isCallable, type SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { nextUses } from "./marks.ts";

const STORE_FILE = /\/(stores?|vuex|models?)[/.]/;
/** The sections of a store, by the call that reaches their functions. dva's `put` dispatches. */
const SECTIONS: Record<string, readonly string[]> = {
  dispatch: ["actions", "effects", "reducers"],
  put: ["effects", "reducers"],
  commit: ["mutations"],
  getters: ["getters"],
  mapActions: ["actions"],
  mapMutations: ["mutations"],
  mapGetters: ["getters"],
};
const ALL_SECTIONS = [...new Set(Object.values(SECTIONS).flat())];
const MAX_NESTING = 6;

export const stores: Framework = {
  name: "Vuex and dva",
  languages: ["script", "vue"],
  read(code) {
    const index = new StoreIndex(code);
    for (const call of code.calls("dispatch", "commit", "put")) {
      const action = call.argument(0);
      const names = (action?.entry("type") ?? action)?.texts() ?? [];
      const targets = names.flatMap((name) => index.find(SECTIONS[call.name]!, name, call));
      if (targets.length > 0) call.retarget(targets, "calls");
    }
    for (const getters of code.uses("read", "getters", "rootGetters")) {
      for (const read of nextUses(getters)) {
        const targets = index.find(SECTIONS.getters!, read.name, read);
        if (targets.length > 0) read.retarget(targets, "calls");
      }
    }
    const helpers = code.calls("mapActions", "mapMutations", "mapGetters", "mapState");
    for (const [file, calls] of Map.groupBy(helpers, ({ scope }) => scope.file)) linkMapped(code, index, file, calls);
  },
};

/** After `...mapActions("cart", ["empty"])`, `this.empty()` is the store's. */
function linkMapped(code: Codebase, index: StoreIndex, file: SourceFile, helpers: Expression[]): void {
  const mapped = new Map<string, readonly Declared[]>();
  for (const helper of helpers) {
    const [list, source] = helper.arguments.toReversed();
    if (!list) continue;
    const pairs = has(list.value, "items") ? list.items.map((item) => [item.text, item] as const) : list.entries;
    for (const [name, { text }] of pairs) {
      const store = source?.target?.symbol.kind === "variable" ? source.target : undefined;
      const path = source ? `${source.text}/${text}` : text;
      mapped.set(name, store?.members?.get(text) ?? index.find(SECTIONS[helper.name] ?? [], path, helper));
    }
  }
  for (const scope of file.declared) {
    scope.symbol.uses?.forEach(({ name, on }, use) => {
      const targets = on === undefined ? undefined : mapped.get(name);
      const site = targets?.length ? code.resolver.expression(use, scope) : undefined;
      if (site && has(site.receiver!.direct.value, "self")) site.retarget(targets!, "calls");
    });
  }
}

class StoreIndex {
  /** By project, section and full name, such as "user/login". */
  readonly #functions = new Map<string, Declared[]>();
  /** The prefix of the names in each file's store module. */
  readonly #namespaces = new Map<SourceFile, string>();
  readonly #seen = new Set<unknown>();
  readonly #code: Codebase;

  constructor(code: Codebase) {
    this.#code = code;
    for (const store of [...code.uses("new", "Store"), ...code.calls("createStore")]) {
      this.#add(store.argument(0), "", 0);
    }
    // Modules that a loop or Nuxt registers go by their files' names.
    for (const file of code.files) {
      if (!STORE_FILE.test(file.outline.path)) continue;
      const root = file.declared[0]!;
      const exported = root.members?.get(file.outline.defaultExport ?? "")?.[0] ?? root;
      const options = code.valueOf(exported).direct;
      const isRegistered = this.#seen.has(options.value);
      const name = options.entry("namespace")?.constant ?? (options.entry("namespaced") && root.symbol.name);
      if (has(options.value, "entries")) this.#add(options, name ? `${name}/` : "", 0);
      else if (!this.#namespaces.has(file) && /\/store\/[^/]+$/.test(file.outline.path)) this.#addExported(root);
      // The loop that registers a module may also be what makes it namespaced.
      if (!name && !isRegistered) this.#addSections(options, `${root.symbol.name}/`);
    }
  }

  /** Inside a module, a name is first that module's own. */
  find(sections: readonly string[], name: string, { scope: { file }, receiver }: Expression): readonly Declared[] {
    const isRootStore = /store$/i.test(receiver?.name ?? "");
    const own = isRootStore ? "" : this.#namespaces.get(file) ?? "";
    for (const path of [own + name, name]) {
      const found = sections.flatMap((section) => this.#functions.get(`${file.project} ${section} ${path}`) ?? []);
      if (found.length > 0) return closestTo(file, found).slice(0, MAX_NESTING);
    }
    return [];
  }

  #add(module: Expression | undefined, namespace: string, depth: number): void {
    const options = module && this.#objectOf(module);
    if (!options || depth > MAX_NESTING || this.#seen.has(options.value)) return;
    this.#seen.add(options.value);
    this.#namespaces.set(options.scope.file, namespace);
    this.#addSections(options, namespace);
    const modules = options.entry("modules");
    for (const [name, child] of (modules && this.#objectOf(modules)?.entries) ?? []) {
      const isNamespaced = this.#objectOf(child)?.entry("namespaced")?.text === "true";
      this.#add(child, isNamespaced ? `${namespace}${name}/` : namespace, depth + 1);
    }
  }

  /** Nuxt's modules export each section by itself. */
  #addExported(root: Declared): void {
    const namespace = root.file.outline.path.endsWith("/store/index.js") ? "" : `${root.symbol.name}/`;
    for (const section of ALL_SECTIONS) {
      const [declared] = root.members?.get(section) ?? [];
      if (!declared) continue;
      this.#namespaces.set(root.file, namespace);
      this.#addSection(section, this.#code.valueOf(declared), namespace);
    }
  }

  #addSections(options: Expression, namespace: string): void {
    for (const section of ALL_SECTIONS) {
      if (entryOf(options.value, section) !== undefined) this.#addSection(section, options.entry(section)!, namespace);
    }
  }

  #addSection(section: string, object: Expression, namespace: string): void {
    const { target } = object;
    const entries = this.#objectOf(object)?.entries.map(([name, { target }]) => [name, target] as const) ??
      (target?.symbol.kind === "module"
        ? [...target.members ?? []].map(([name, [first]]) => [name, first] as const)
        : []);
    for (const [name, declared] of entries) {
      if (!declared || !isCallable(declared)) continue;
      this.#namespaces.getOrInsert(declared.file, namespace);
      addTo(this.#functions, `${declared.file.project} ${section} ${namespace}${name}`, declared);
    }
  }

  #objectOf(value: Expression): Expression | undefined {
    const current = resultOf(value.evaluated);
    const { target } = current;
    return has(current.value, "entries") ? current : target && optionsOf(this.#code.resolver, target);
  }
}
