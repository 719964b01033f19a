/** The settings and translations that files provide. */

import { isTranslation } from "../../languages/settings/translations.ts";
import type { Entry } from "../../outline.ts";
import { symbolAt } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";

/** These describe a project to its tools, and the program does not read them. */
const TOOL_FILE =
  /(^|\/)(\.[^/]+\/|\.[^/]+$|(package|composer|pages|app|manifest|[tj]sconfig[^/]*|launchSettings|project(\.private)?\.config)\.json$|(pyproject|Cargo|pnpm-[^/]*|setup|tox|alembic|gradle[^/]*|[\w-]*wrapper)\.\w+$)/;
const DEPLOYMENT_KEY = /^(apiVersion|services\..*\.(image|build(\.context)?))$/;
const SPECIFICATION_KEY = /^(openapi|swagger|databaseChangeLog\..*)$/;
const MAX_LISTED = 1_000;
const PLACEHOLDER = /\$\{([\w.-]+)/g;

export const settingsFiles: Framework = {
  name: "Settings files",
  isGeneric: true,
  languages: ["settings"],
  read(code) {
    for (const file of code.files) {
      const { path, entries = [] } = file.outline;
      if (TOOL_FILE.test(path) || entries.some(({ key }) => SPECIFICATION_KEY.test(key))) continue;
      const channel = isTranslation(path) ? "text" : "config";
      if (channel === "config" && isData(entries)) continue;
      const isDeployment = channel === "config" && entries.some(({ key }) => DEPLOYMENT_KEY.test(key));
      for (const { key, value, line } of isDeployment ? environmentOf(entries) : entries) {
        const symbol = symbolAt(file, line) ?? file.declared.at(-1);
        if (!symbol) continue;
        code.provide(channel, { key, symbol, line, detail: value });
        if (channel === "text") continue;
        for (const [, other] of value.matchAll(PLACEHOLDER)) code.consume("config", { key: other!, symbol, line });
      }
    }
  },
};

/** A long list of records, such as regions. */
function isData(entries: readonly Entry[]): boolean {
  return entries.filter(({ key }) => /(^|\.)\d+\./.test(key)).length > Math.max(MAX_LISTED, entries.length * 0.9);
}

/** The environment variables that a Compose file or a Kubernetes manifest sets. */
function environmentOf(entries: readonly Entry[]): Entry[] {
  return entries.flatMap(({ key, value, line }, index) => {
    if (/\.env\.\d+\.name$/.test(key)) {
      const next = entries[index + 1];
      return { key: value, value: next?.key === key.replace(/name$/, "value") ? next.value : "", line };
    }
    const [, name] = /(?:\.environment|^data)\.(.+)$/.exec(key) ?? [];
    const [, listed, assigned = ""] = /^([\w.-]+)=(.*)/s.exec(value) ?? [];
    if (name && /^\d+$/.test(name)) return listed ? { key: listed, value: assigned, line } : [];
    return name ? { key: name, value, line } : [];
  });
}
