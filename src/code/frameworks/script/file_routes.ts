/** Pages and endpoints that are named by their files, as in Next and Nuxt, and those listed in pages.json or app.json. */

import { Modules } from "../../languages/script/modules.ts";
import { type Declared, folderOf, type SourceFile } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { pathInProject, routePattern } from "./marks.ts";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
const NUXT_ENDPOINT = /^(?:src\/)?server\/(?:(api\/.+?)|routes\/(.+?))(?:\.(get|post|put|patch|delete))?\.[jt]s$/;
const LISTED_PAGE = /^(?:(sub[Pp]ackages\.\d+)\.)?pages\.\d+(?=(\.path)?$)/;

function projectsWith(code: Codebase, tool: "next" | "nuxt"): Set<string> {
  const manifests = code.program.filesIn("settings").filter(({ outline: { path, entries } }) =>
    path.endsWith("/package.json") &&
    entries?.some(({ key }) => /^(devD|d)ependencies\./.test(key) && key.endsWith(`ies.${tool}`))
  );
  const configs = code.files.filter((file) => pathInProject(file).startsWith(`${tool}.config.`));
  return new Set([...manifests, ...configs].map(({ project }) => project));
}

/** Without `index`, and without the folders that only group files. */
function pathOf(place: string): string {
  const parts = place.replace(/(^|\/)index$/, "").split("/").filter((part) => !/^(\(.*\)|@.*)$/.test(part));
  return routePattern(routePath(...parts.map((part) => part.replace(/^_(?=\w)/, ":"))));
}

export const next: Framework = {
  name: "Next",
  languages: ["script"],
  read(code) {
    const projects = projectsWith(code, "next");
    const modules = code.resolver.shared(Modules);
    for (const file of code.files) {
      if (!projects.has(file.project) || file.outline.kind === "test") continue;
      const exported = (name: string): Declared | undefined => modules.exported(file, name)[0];
      const [, folder, role, page] =
        /^(?:src\/)?(?:app((?:\/[^/_][^/]*)*)\/(page|route)|pages\/(?!_)(.+))\.[jt]sx?$/.exec(pathInProject(file)) ??
          [];
      // The default export may be passed on from a package that is not in the source.
      const main = (): Declared => exported("default") ?? file.declared[0]!;
      const key = pathOf(role ? `${folder}/index` : page ?? "");
      if (role === "route") {
        for (const method of METHODS) {
          const symbol = exported(method);
          if (symbol) code.provide("http", { key, method, symbol });
        }
      } else if (page?.startsWith("api/")) code.provide("http", { key, symbol: main() });
      else if (role || page) {
        const metadata = exported("metadata");
        const detail = metadata && code.valueOf(metadata).entry("title")?.constant;
        code.provide("page", { key, symbol: main(), detail });
      }
    }
  },
};

export const nuxt: Framework = {
  name: "Nuxt",
  languages: ["script", "vue"],
  read(code) {
    const projects = projectsWith(code, "nuxt");
    if (projects.size === 0) return;
    const titles = new Map<SourceFile, string | undefined>();
    for (const call of code.calls("useHead", "useSeoMeta", "definePageMeta")) {
      titles.set(call.scope.file, call.argument(0)?.entry("title")?.constant ?? titles.get(call.scope.file));
    }
    for (const file of code.files.filter(({ project }) => projects.has(project))) {
      const [, api, other, method] = NUXT_ENDPOINT.exec(pathInProject(file)) ?? [];
      const [, page] = /^(?:(?:src|app)\/)?pages\/(.+)\.vue$/.exec(pathInProject(file)) ?? [];
      const symbol = code.resolver.shared(Modules).exported(file, "default")[0] ?? file.declared[0]!;
      if (page) code.provide("page", { key: pathOf(page), symbol, detail: titles.get(file) });
      else if (api ?? other) {
        code.provide("http", { key: pathOf(api ?? other!), method: method?.toUpperCase(), symbol });
      }
    }
  },
};

export const miniPrograms: Framework = {
  name: "uni-app or mini program",
  languages: ["settings"],
  read(code) {
    for (const { outline: { path, entries = [] } } of code.files) {
      if (!/\/(pages|app)\.json$/.test(path)) continue;
      const values = new Map(entries.map(({ key, value }) => [key, value]));
      for (const { key, value } of entries) {
        const [item, group] = LISTED_PAGE.exec(key) ?? [];
        if (!item) continue;
        const page = routePath(values.get(`${group}.root`) ?? "", value);
        const file = ["vue", "nvue", "uvue", "wxml", "axml", "js", "ts"]
          .map((extension) => code.program.fileAt(`${folderOf(path)}${page}.${extension}`)).find(Boolean);
        const detail = values.get(`${item}.style.navigationBarTitleText`);
        if (file?.declared[0]) code.provide("page", { key: page, symbol: file.declared[0], detail });
      }
    }
  },
};
