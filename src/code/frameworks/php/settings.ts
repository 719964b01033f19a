/** PHP's settings and translations: the files that return them as arrays, and the functions that read them. */

import type { Expression } from "../../resolving/expression.ts";
import type { SourceFile } from "../../resolving/program.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { keyBelow } from "../naming.ts";
import { isThinkPhp } from "./php.ts";

const SETTINGS_FILE =
  /\/(?:config(?:\/autoload)?|extra)\/((?:(?!config\/)[^/]+\/)*[^/]+)\.php$|\/(config|database)\.php$/i;
const TRANSLATIONS_FILE = /\/langs?\/(?:vendor\/[^/]+\/)?[^/]+?(?:\/(.+))?\.php$/;
const READERS = /^(config|env|getenv|get|has|string|integer|boolean|array|__|trans|trans_choice|lang|choice)$/;

export const phpSettings: Framework = {
  name: "PHP settings",
  languages: ["php"],
  read(code) {
    for (const file of code.files) provideEntries(code, file);
    consumeKeys(code);
  },
};

export const settingsInTemplates: Framework = { name: phpSettings.name, languages: ["template"], read: consumeKeys };

function consumeKeys(code: Codebase): void {
  for (const reader of code.calls(READERS)) {
    const channel = channelOf(reader);
    if (!channel || (channel === "text" && reader.scope.file.outline.language !== "php")) continue;
    const contexts = inCallContexts(reader, (call) => {
      const keys = call.argument(0)?.texts().map((text) =>
        text.includes("{}") ? text.split("{}")[0]!.replace(/\.?[^.]*$/, "") : text
      );
      return keys?.some(Boolean) ? keys.filter(Boolean) : undefined;
    });
    for (const { result: keys, site: { scope: symbol, line } } of contexts) {
      for (const key of keys) code.consume(channel, { key: key.replace(/^[\w-]+::/, ""), symbol, line });
    }
  }
}

/** The array that a file returns. */
export function settingsIn(code: Codebase, { declared: [module] }: SourceFile): Expression | undefined {
  return module && code.valueOf(module);
}

function provideEntries(code: Codebase, file: SourceFile): void {
  const { outline: { path, entries = [] }, declared: [symbol] } = file;
  const translations = TRANSLATIONS_FILE.exec(path);
  const settings = SETTINGS_FILE.exec(path);
  if (!symbol || !(translations ?? settings)) return;
  // ThinkPHP merges its translation files, and version 5 has one config.php for keys without a section.
  const section = translations
    ? isThinkPhp(code.resolver, file) ? "" : translations[1]
    : (settings![1] ?? settings![2])!.replace(/^config$/, "").replaceAll("/", ".");
  for (const { key, value, line } of entries) {
    code.provide(translations ? "text" : "config", {
      key: keyBelow(section ?? "", key),
      symbol,
      line,
      detail: value,
    });
  }
}

function channelOf({ name, receiver, scope }: Expression): "config" | "text" | undefined {
  // A template's record of a helper has an unknown receiver.
  if (!receiver || (receiver.value === null && scope.file.outline.language === "template")) {
    return /^(config|env|getenv)$/.test(name)
      ? "config"
      : /^(__|trans|trans_choice|lang)$/.test(name)
      ? "text"
      : undefined;
  }
  if (/^(Lang|translator)$/.test(receiver.name)) return "text";
  const isConfig = /^(Config|Env)$/.test(receiver.name) ||
    (/^(config|env)$/.test(receiver.name) && !receiver.type.declared && !receiver.target) ||
    /^(Illuminate\..*Config|Hyperf\.Contract)$/.test(receiver.type.library ?? "") &&
      /Repository|Config/.test(receiver.type.name);
  return isConfig && !receiver.type.declared ? "config" : undefined;
}
