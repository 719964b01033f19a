/** What a project's files use without importing it: automatic imports, registered components and Vue's properties. */

import { posix } from "node:path";
import { has, hasModifier } from "../../outline.ts";
import { moduleName } from "../../parsing/source_text.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Certainty } from "../../structure/columns.ts";
import { BUNDLER_CONFIG } from "./aliases.ts";
import { Modules, visibleIn } from "./modules.ts";
import { globalAs, MARKS, pascalCase, SCRIPT_LANGUAGES } from "./names.ts";
import { resultOf } from "./options.ts";
import { entryOf, literalsIn, partsOf, writtenEntries } from "./values.ts";

export interface Global {
  declared: Declared;
  certainty: Certainty;
}

const NUXT_IMPORTS =
  /^(app\/|src\/)?(composables|utils|stores|server\/utils|shared\/utils)\/([^/]+|[^/]+\/index\.\w+)$/;
const IN_COMPONENTS = /(?:^|\/)components\/(.+)\.\w+$/;
const PROPERTY_HOLDER = /^(prototype|globalProperties|window|globalThis|uni)$/;

/** The tables hold names only, and each is resolved when it is asked for: that may need the tables itself. */
export class Globals {
  readonly #modules: Modules;
  /** By project and name. */
  readonly #names = new Map<string, () => Declared | undefined>();
  /** By name, then by project and holder. */
  readonly #properties = new Map<string, Map<string, Expression | undefined>>();
  /** Files in a `components` folder, which a loop may register, and the declarations of classic scripts. */
  readonly #unregistered = new Map<string, Declared[]>();
  readonly #classic = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    const { uses, program } = resolver;
    this.#modules = resolver.shared(Modules);
    for (const files of Map.groupBy(program.filesIn("script", "vue"), ({ project }) => project).values()) {
      const isNuxt = files.some(({ outline }) => /\/nuxt\.config\.\w+$/.test(outline.path));
      for (const file of files) this.#addByPlace(file, isNuxt);
      for (const file of files) if (BUNDLER_CONFIG.test(file.outline.path)) this.#addPlugins(resolver, file, files);
    }
    for (const call of uses.find(SCRIPT_LANGUAGES, "call", ["component"])) {
      const [name, component] = call.arguments;
      if (typeof name?.value !== "string" || !component) continue;
      this.#add(call.scope.file, pascalCase(name.value), () => resultOf(component).target);
    }
    for (const holder of uses.find(SCRIPT_LANGUAGES, "read", PROPERTY_HOLDER)) {
      for (const write of holder.continuations) {
        if (write.use!.form !== "write" || write.use!.on !== holder.value) continue;
        if (holder.name === "prototype" && !/^vue$/i.test(holder.receiver?.name ?? "")) continue;
        const values = this.#properties.getOrInsertComputed(write.name, () => new Map());
        const key = `${holder.scope.file.project} ${holderOf(holder.name)}`;
        // Of two values, either may hold.
        values.set(key, values.has(key) ? undefined : write.argument(0));
      }
    }
  }

  name(name: string, file: SourceFile): Global | undefined {
    const declared = this.#names.get(`${file.project} ${name}`)?.();
    if (declared) return { declared, certainty: "resolved" };
    const seesClassic = file.outline.language === "template" || hasModifier(file.declared[0]!.symbol, MARKS.classic);
    const candidates = seesClassic ? this.#classic.get(`${file.project} ${name}`) : undefined;
    if (!candidates) return undefined;
    const loads = file.outline.imports.map(({ from }) => `/${posix.basename(from)}`);
    const loaded = candidates.slice(0, 20).find(({ file }) => loads.some((end) => file.outline.path.endsWith(end)));
    if (loaded) return { declared: loaded, certainty: "resolved" };
    return candidates.length === 1 ? { declared: candidates[0]!, certainty: "guessed" } : undefined;
  }

  /** `tag` is in Pascal case. */
  component(tag: string, file: SourceFile): Global | undefined {
    const declared = this.#names.get(`${file.project} ${tag}`)?.() ??
      this.#names.get(`${file.project} ${tag.replace(/^Lazy/, "")}`)?.();
    if (declared) return { declared, certainty: "resolved" };
    const [only, other] = this.#unregistered.get(`${file.project} ${tag}`) ?? [];
    return only && !other ? { declared: only, certainty: "guessed" } : undefined;
  }

  /** What `Vue.prototype.name`, `app.config.globalProperties.name` or `window.name` is set to. */
  property(name: string, file: SourceFile, receiver?: Expression): Expression | undefined {
    return this.#properties.get(name)?.get(`${file.project} ${holderOf(receiver?.name ?? "")}`);
  }

  #add({ project }: SourceFile, name: string, find: () => Declared | undefined): void {
    this.#names.set(`${project} ${name}`, find);
  }

  #addExports(file: SourceFile): void {
    for (const name of file.declared[0]!.members?.keys() ?? []) {
      const as = name === "default" ? file.declared[0]!.symbol.name : name;
      this.#add(file, as, () => this.#modules.exported(file, name)[0]);
    }
  }

  #addByPlace(file: SourceFile, isNuxt: boolean): void {
    const { path, imports, language } = file.outline;
    const [root, inProject] = [file.declared[0]!, path.slice(file.project.length + 1)];
    for (const each of imports) {
      if (!each.local.startsWith(globalAs(""))) continue;
      this.#add(file, each.local.slice(globalAs("").length), () => this.#modules.imported(each, file)[0]);
    }
    if (isNuxt && NUXT_IMPORTS.test(inProject)) this.#addExports(file);
    for (const name of hasModifier(root.symbol, MARKS.classic) ? root.members?.keys() ?? [] : []) {
      const [declared] = visibleIn(root, name);
      if (declared) addTo(this.#classic, `${file.project} ${name}`, declared);
    }
    const parts = language === "vue" ? IN_COMPONENTS.exec(inProject)?.[1]?.split("/") : undefined;
    if (!parts) return;
    const tag = pascalCase(moduleName(path));
    // uni-app registers `components/name/name.vue`, and Nuxt names a component after its folders too.
    if (parts.length === 2 && parts[0] === parts[1] && parts[0]!.includes("-")) this.#add(file, tag, () => root);
    else if (!isNuxt) addTo(this.#unregistered, `${file.project} ${tag}`, root);
    else {
      const folders = parts.slice(0, parts.at(-1) === "index" ? -2 : -1).map(pascalCase).join("");
      this.#add(file, tag.startsWith(folders) ? tag : folders + tag, () => root);
    }
  }

  /** The settings of unplugin-auto-import and unplugin-vue-components, whose generated lists are often not checked in. */
  #addPlugins(resolver: Resolver, config: SourceFile, files: readonly SourceFile[]): void {
    for (const scope of config.declared) {
      for (const { form, name, on, arguments: [options] = [] } of scope.symbol.uses ?? []) {
        const plugin = form === "call" && on === undefined ? this.#modules.importsOf(config, name)[0]?.from : undefined;
        if (!plugin?.startsWith("unplugin-")) continue;
        const listed = literalsIn(entryOf(options, "globs") ?? entryOf(options, "dirs"), scope.symbol);
        const under = (places: string[]): SourceFile[] => {
          const folders = places.filter((place) => !place.startsWith("!"))
            .map((place) => posix.join(config.project, place.replace(/\*.*/, ""), "/"));
          return files.filter(({ outline }) => folders.some((folder) => outline.path.startsWith(folder)));
        };
        if (plugin.startsWith("unplugin-vue-components")) {
          for (const file of under(listed.length > 0 ? listed : ["src/components"])) {
            if (file.outline.language !== "vue") continue;
            this.#add(file, pascalCase(moduleName(file.outline.path)), () => file.declared[0]);
          }
        } else if (plugin.startsWith("unplugin-auto-import")) {
          for (const file of under(listed)) this.#addExports(file);
          for (const preset of partsOf(entryOf(options, "imports"))) {
            if (has(preset, "entries")) this.#addPreset(resolver.expression(preset, scope));
          }
        }
      }
    }
  }

  /** Such as `{ "@/hooks/message": ["useMessage", ["default", "notify"]] }`. */
  #addPreset(preset: Expression): void {
    const { file, symbol } = preset.scope;
    for (const { key: from, value } of writtenEntries(preset)) {
      for (const item of partsOf(value.value)) {
        const [name, local = name] = literalsIn(item, symbol);
        if (name) this.#add(file, local!, () => this.#modules.imported({ local: local!, from, name }, file)[0]);
      }
    }
  }
}

/** Vue's properties are one set, by whichever name they are reached. */
function holderOf(name: string): string {
  return /^(window|globalThis)$/.test(name) ? "window" : name === "uni" ? name : "vue";
}
