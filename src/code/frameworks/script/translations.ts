/** Translation keys: the calls that show them, and the locale files that are written as scripts. */

import { Modules } from "../../languages/script/modules.ts";
import { SCRIPT_LANGUAGES } from "../../languages/script/names.ts";
import { isOtherLanguage, isTranslation } from "../../languages/settings/translations.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { keyBelow } from "../naming.ts";

const TRANSLATES =
  /^(\$?t[ce]?|\$?trans(late|_choice)?|__?|gettext|\$?lang|formatMessage|transformI18n|(\w*L|l)ocalizer)$/;
const LOCALE = /^(zh|cn|en|tw)([-_]?[a-z]{2,4})?$/i;
const MAX_NESTING = 12;

export const translations: Framework = {
  name: "Translations",
  languages: SCRIPT_LANGUAGES,
  read(code) {
    const prefixes = new Set<string>();
    const inTemplates = code.calls("message").filter(({ scope }) => scope.file.outline.language === "template");
    for (const call of [...code.calls(TRANSLATES), ...inTemplates]) {
      const given = call.argument(0);
      for (const key of (given?.entry("id") ?? given)?.texts() ?? []) {
        if (!key || key.includes("{}")) continue;
        code.consume("text", { key, symbol: call.scope, line: call.line });
        prefixes.add(key.split(".", 1)[0]!);
      }
    }
    const files = code.files.filter(({ outline: { path, language } }) =>
      language === "script" && isTranslation(path) && !isOtherLanguage(path)
    );
    const reached = new Set<SourceFile>();
    const provide = (value: Expression, key: string, line: number, depth: number): void => {
      const object = objectOf(code, value);
      const symbol = object.scope.file.declared[0]!;
      if (typeof object.value === "string") return code.provide("text", { key, symbol, line, detail: object.value });
      if (!has(object.value, "entries") || depth > MAX_NESTING) return;
      if (object.scope.file !== value.scope.file && reached.size === reached.add(object.scope.file).size) return;
      for (const [name, entry, at = line] of object.value.entries) {
        const inner = typeof name === "string" ? keyBelow(key, name) : key;
        if (name === null || typeof name === "string") provide(object.sibling(entry), inner, at, depth + 1);
      }
    };
    // A language's own file comes first, and gives the files that it imports their place among the keys.
    const isRoot = (file: SourceFile): boolean => LOCALE.test(file.declared[0]!.symbol.name);
    for (const file of [...files.filter(isRoot), ...files.filter((file) => !isRoot(file))]) {
      const parts = file.outline.path.replace(/(\/index)?\.\w+$/, "").split("/");
      const locale = parts.findLastIndex((part) => LOCALE.test(part));
      if (reached.has(file) || locale < 0) continue;
      const folders = parts.slice(locale + 1);
      const [exported = file.declared[0]!] = code.resolver.shared(Modules).exported(file, "default");
      const [first] = file.declared.filter(({ symbol }) => has(symbol.value, "entries"));
      const value = code.valueOf(exported.symbol.value === undefined ? first ?? exported : exported);
      const isWhole = value.entries.some(([key]) => key.split(".", 1)[0] === folders[0]);
      provide(value, prefixes.has(folders[0] ?? "") && !isWhole ? folders.join(".") : "", 1, 0);
    }
  },
};

function objectOf(code: Codebase, value: Expression): Expression {
  const { evaluated } = value;
  const { target } = evaluated;
  return target?.symbol.kind === "module" ? code.valueOf(target) : evaluated;
}
