/** The code that names a key of a resource bundle: in a call, an exception, or a constraint's `{key}`. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { literalArguments } from "../../outline.ts";
import type { Framework } from "../framework.ts";

const LOOKS_UP = /^(get)?([mM]essage|String|[tT]ext)$|^reject(Value)?$/;

export const messageBundles: Framework = {
  name: "Resource bundles",
  isGeneric: true,
  languages: JVM_LANGUAGES,
  read(code) {
    const bundled = code.facts("text", "provides").filter(({ symbol }) =>
      symbol.file.outline.path.endsWith(".properties")
    );
    const keys = new Set(bundled.map(({ key }) => key));
    if (keys.size === 0) return;
    for (const symbol of code.symbols) {
      const { uses = [], value } = symbol.symbol;
      for (const use of uses) {
        for (const [, text] of use.arguments || use.named ? literalArguments(use) : []) {
          const key = use.form === "annotation" ? text.replace(/^\{(.*)\}$/, "$1") : text;
          // A key of one word is too common to tell by itself.
          const isKey = keys.has(key) && (key.includes(".") || key !== text || LOOKS_UP.test(use.name));
          if (isKey) code.consume("text", { key, symbol, line: use.line });
        }
      }
      if (typeof value === "string" && value.includes(".") && keys.has(value)) {
        code.consume("text", { key: value, symbol });
      }
    }
  },
};
