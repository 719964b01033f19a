/** The aliases for import paths that a project's tsconfig, jsconfig or bundler sets. */

import { createPathsMatcher } from "get-tsconfig";
import { posix } from "node:path";
import { has, type OutlineSymbol, type Value } from "../../outline.ts";
import { addTo, folderOf, type Program, type SourceFile } from "../../resolving/program.ts";
import { entryOf, forEachObject, literalsIn } from "./values.ts";

/** Gives the paths that a specifier may stand for. */
type Matcher = (specifier: string) => string[];

const TS_CONFIG = /\/[tj]sconfig[^/]*\.json$/;
export const BUNDLER_CONFIG =
  /\/((vite|vue|nuxt|craco|webpack|rsbuild|rspack|quasar)[^/]*\.conf(ig)?[^/]*|config-overrides|\.umirc|(config|build)\/(vite\/)?[^/]+)\.[cm]?[jt]s$/;
/** The matcher works on absolute paths. */
const ROOT = Deno.build.os === "windows" ? "C:/" : "/";
const MAX_EXTENDS = 8;

export class Aliases {
  readonly #program: Program;
  /** By the folder whose files they hold for. */
  readonly #matchers = new Map<string, Matcher[]>();

  constructor(program: Program) {
    this.#program = program;
    for (const file of program.filesIn("settings")) {
      const matcher = TS_CONFIG.test(file.outline.path) ? this.#tsConfigMatcher(file) : undefined;
      if (matcher) addTo(this.#matchers, folderOf(file.outline.path), matcher);
    }
    for (const file of program.filesIn("script")) {
      if (!BUNDLER_CONFIG.test(file.outline.path)) continue;
      for (const [alias, target] of file.declared.flatMap(({ symbol }) => bundlerAliases(symbol))) {
        addTo(this.#matchers, file.project, prefixMatcher(alias, target, file));
      }
    }
  }

  /** Those of the nearest configuration come first. */
  pathsOf(specifier: string, folder: string): string[] {
    const paths: string[] = [];
    for (let above = folder; above; above = folderOf(above)) {
      for (const match of this.#matchers.get(above) ?? []) paths.push(...match(specifier));
    }
    return paths;
  }

  #tsConfigMatcher(config: SourceFile): Matcher | undefined {
    const chain = [config];
    for (const file of chain) {
      for (const { key, value } of file.outline.entries ?? []) {
        if (!/^extends(\.\d+)?$/.test(key) || chain.length >= MAX_EXTENDS) continue;
        const base = this.#program.fileAt(
          posix.join(folderOf(file.outline.path), value.replace(/(\.json)?$/, ".json")),
        );
        if (base) chain.push(base);
      }
    }
    const optionsOf = ({ outline }: SourceFile, name: string): { key: string; value: string }[] =>
      outline.entries?.filter(({ key }) => key.startsWith(`compilerOptions.${name}`)) ?? [];
    const [withBase, withPaths] = ["baseUrl", "paths."].map((name) => chain.find((file) => optionsOf(file, name)[0]));
    const paths: Record<string, string[]> = Object.create(null);
    for (const { key, value } of withPaths ? optionsOf(withPaths, "paths.") : []) {
      const pattern = key.slice("compilerOptions.paths.".length, key.lastIndexOf("."));
      // The matcher refuses a whole configuration for one pattern with two stars.
      if (![pattern, value].some((text) => /\*.*\*/.test(text))) (paths[pattern] ??= []).push(`./${value}`);
    }
    const match = createPathsMatcher({
      path: ROOT + (withBase ?? withPaths ?? config).outline.path,
      config: { compilerOptions: { paths, baseUrl: withBase && `./${optionsOf(withBase, "baseUrl")[0]!.value}` } },
    });
    return match ? (specifier) => match(specifier).map((path) => path.slice(ROOT.length)) : undefined;
  }
}

/** From `alias: { "@": … }`, `alias: [{ find, replacement }]` and `alias.set("@", …)`. */
function bundlerAliases(symbol: OutlineSymbol): [alias: string, target: string][] {
  const pairs: [Value | undefined, Value | undefined][] = [];
  forEachObject(symbol, (object) => {
    const table = entryOf(object, "alias") ?? (symbol.name === "alias" ? object : undefined);
    if (has(table, "entries")) { for (const [key, value] of table.entries) pairs.push([key, value]); }
    pairs.push([entryOf(object, "find"), entryOf(object, "replacement")]);
  });
  for (const { name, on, arguments: [first, second] = [] } of symbol.uses ?? []) {
    if (name === "set" && typeof on === "number" && /^(alias|set)$/.test(symbol.uses![on]!.name)) {
      pairs.push([first, second]);
    }
  }
  return pairs.flatMap(([alias, value]) => {
    const parts = literalsIn(value, symbol);
    return typeof alias === "string" && parts.length > 0 ? [[alias, parts.join("/")] as [string, string]] : [];
  });
}

function prefixMatcher(written: string, target: string, config: SourceFile): Matcher {
  const alias = written.replace(/[/$]$/, "");
  const folders = [config.project, folderOf(config.outline.path)];
  return (specifier) =>
    specifier === alias || specifier.startsWith(`${alias}/`)
      ? folders.map((folder) => posix.join(folder, target, specifier.slice(alias.length), "."))
      : [];
}
