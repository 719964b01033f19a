/** The projects that run as Spring Boot or Quarkus applications, their names, and the prefix that each is served under. */

import type { Entry } from "../../outline.ts";
import { closestTo, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { withSettings } from "./placeholders.ts";

const APPLICATION_FILE = /(^|\/)(application|bootstrap)(-[\w-]+)?\.(ya?ml|properties)$/;
const GATEWAY_KEY = /^(spring\.cloud\.gateway\.(?:[\w.]+\.)?routes[.[]\d+\]?|zuul\.routes\.[\w-]+)\.(.+)$/;
const CONTEXT_PATH = [
  "server.servlet.context-path",
  "server.context-path",
  "spring.webflux.base-path",
  "quarkus.http.root-path",
];

export class Applications {
  /** By project: one of its settings files. */
  readonly byProject = new Map<string, SourceFile>();
  /** By repository and service name: what a gateway takes off the front of the URLs that it passes on. */
  readonly #gatewayPrefixes = new Map<string, string>();

  constructor({ program }: Resolver) {
    for (const file of program.filesIn("settings")) {
      const { path, kind, entries = [] } = file.outline;
      if (kind === "test") continue;
      if (APPLICATION_FILE.test(path)) this.byProject.getOrInsert(file.project, file);
      // A gateway's routes are often kept apart, for a configuration server.
      for (const [route, own] of Map.groupBy(entries, ({ key }) => GATEWAY_KEY.exec(key)?.[1])) {
        const [service, prefix = ""] = route ? (route.startsWith("zuul") ? zuulRoute : gatewayRoute)(own, route) : [];
        if (service) this.#gatewayPrefixes.getOrInsert(`${file.repository} ${service.toLowerCase()}`, prefix);
      }
    }
  }

  /** Whether the code of two files may run in one process: neither is of another application. */
  mayShare(one: SourceFile, other: SourceFile): boolean {
    return one.project === other.project ||
      (one.repository === other.repository && !(this.byProject.has(one.project) && this.byProject.has(other.project)));
  }

  /** A setting of the application that runs a file. A library has one only if its nearest applications agree. */
  setting(code: Codebase, file: SourceFile, ...keys: string[]): string {
    const own = this.byProject.get(file.project);
    const all = own ? [own] : [...this.byProject.values()].filter(({ repository }) => repository === file.repository);
    const values = new Set(
      closestTo(file, all.map((file) => ({ file }))).map(({ file: settings }) => {
        const key = keys.find((key) => code.providersOf("config", key).some(({ scope }) => scope === settings.project));
        return key ? withSettings(code, code.setting(key, settings) ?? "", settings) : "";
      }),
    );
    const [only = ""] = values;
    return values.size === 1 && !only.includes("${") ? only : "";
  }

  /** What its deployment puts before every route of a file: a gateway's prefix and the context path. */
  baseOf(code: Codebase, file: SourceFile): string {
    const name = this.setting(code, file, "spring.application.name").toLowerCase();
    return routePath(
      this.#gatewayPrefixes.get(`${file.repository} ${name}`) ?? "",
      this.setting(code, file, ...CONTEXT_PATH),
    );
  }
}

function gatewayRoute(entries: readonly Entry[]): [service?: string, prefix?: string] {
  const first = (pattern: RegExp): RegExpExecArray | undefined =>
    entries.map(({ value }) => pattern.exec(value)).find(Boolean) ?? undefined;
  const parts = first(/^Path\s*=\s*([^,]+)/)?.[1]?.trim().split("/").filter(Boolean) ?? [];
  const stripped = Number(first(/^StripPrefix\s*=\s*(\d+)/)?.[1] ?? 0);
  const rewritten = first(/^RewritePath\s*=\s*([\w/-]+)\??\(\?<\w+>[^,]{1,20},\s*\/?\$\\?\{\w+\}$/)?.[1];
  const prefix = rewritten ?? parts.slice(0, stripped).join("/");
  return [first(/^(?:lb|https?):(?:ws:)?\/\/([\w-]+)/)?.[1], prefix.includes("*") ? undefined : prefix];
}

function zuulRoute(entries: readonly Entry[], route: string): [service?: string, prefix?: string] {
  const value = (name: RegExp): string | undefined => entries.find(({ key }) => name.test(key))?.value;
  const isKept = value(/\.strip-?prefix$/i) === "false";
  return [value(/\.service-?id$/i) ?? route.split(".").at(-1), isKept ? undefined : value(/\.path$/)?.split("*")[0]];
}

export const springApplications: Framework = {
  name: "Spring Boot",
  languages: ["settings"],
  read(code) {
    const applications = code.resolver.shared(Applications);
    for (const file of applications.byProject.values()) {
      const name = applications.setting(code, file, "spring.application.name", "quarkus.application.name");
      if (name) code.nameService(file, name);
    }
  },
};
