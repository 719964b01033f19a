/** The code that reads settings: placeholders, bound classes, conditions and getters. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { capitalised } from "../../languages/java/values.ts";
import { literalArguments, type Use } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { symbolFilter } from "../../resolving/symbol_filter.ts";
import type { Declared } from "../../resolving/program.ts";
import { isKnown, textsAtCallers } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { hasLiteralArgument } from "../literals.ts";
import { BoundSettings } from "./bound_settings.ts";
import { accessorsOf } from "./entities.ts";
import { placeholderKeys } from "./placeholders.ts";
import { receiverType } from "./stores.ts";

/** Their `${…}` is MyBatis's or the validator's. */
const OTHER_TEMPLATES =
  /^(Select|Insert|Update|Delete|SelectKey|Query|Size|Length|Pattern|(Decimal)?(Min|Max)|Range|Mapping)$/;
const TAKES_CONSTANTS = /^(Value|Scheduled|FeignClient|\w+Listener|ConditionalOnExpression)$/;
const SOURCE = /^(System|\w*Environment|\w*PropertyResolver|SpringUtil|Binder)$/;
const GETTER = /^(get(Required)?Property|containsProperty|getenv|bind(OrCreate)?)$/;
/** Those of `Properties`, a resource bundle, or a project's own class. */
const LOOSE_GETTER = /^get(Property|Prop|Config|String|Str|Int|Integer|Long|Boolean|Bool|Value)?$/;
const PLACEHOLDER_START = /[$#]\{/;
const SPEL_KEY = /(?:systemProperties|systemEnvironment|environment)\['([\w.-]+)'\]/g;

export const springSettings: Framework = {
  name: "Spring settings",
  isGeneric: true,
  languages: JVM_LANGUAGES,
  read(code) {
    readPlaceholders(code);
    readBoundFields(code);
    readGetters(code);
    for (const condition of code.annotations(/^ConditionalOn(Boolean)?Property$/)) {
      const prefix = condition.argument(-1, "prefix")?.text.replace(/(?<=[^.])$/, ".") ?? "";
      for (const { text } of condition.argument(0, "name", "value")?.items ?? []) {
        consume(code, condition, prefix + text);
      }
    }
  },
};

function consume(code: Codebase, { scope: symbol, line }: Expression, key: string | undefined): void {
  if (isKnown(key)) code.consume("config", { key, symbol, line });
}

function mayHavePlaceholder(use: Use): boolean {
  if (use.form !== "annotation" || !(use.arguments || use.named) || OTHER_TEMPLATES.test(use.name)) return false;
  return TAKES_CONSTANTS.test(use.name) || hasLiteralArgument(use, PLACEHOLDER_START);
}

const mayHavePlaceholders = symbolFilter(({ uses }) => uses?.some(mayHavePlaceholder) ?? false);

function readPlaceholders(code: Codebase): void {
  for (const symbol of mayHavePlaceholders(code.files)) {
    symbol.symbol.uses?.forEach((use, index) => {
      if (!mayHavePlaceholder(use)) return;
      const annotation = code.resolver.expression(index, symbol);
      const texts = TAKES_CONSTANTS.test(use.name)
        ? textsIn(annotation)
        : literalArguments(use).map(([, text]) => text);
      for (const text of texts.filter((text) => PLACEHOLDER_START.test(text))) {
        // A project's own annotation may have a template language of its own.
        const keys = placeholderKeys(text).filter((key) =>
          !annotation.target || code.providersOf("config", key).length > 0
        );
        for (const key of [...keys, ...text.matchAll(SPEL_KEY).map((match) => match[1])]) {
          consume(code, annotation, key);
        }
      }
    });
  }
}

/** Also in the annotations that it holds. */
function textsIn(annotation: Expression): string[] {
  return [...annotation.arguments, ...annotation.entries.map(([, value]) => value)]
    .flatMap(({ items }) => items)
    .flatMap((item) => item.use?.form === "annotation" ? textsIn(item) : item.text);
}

/** A bound field is only the way in. The code that gets it is what reads the setting. */
function readBoundFields(code: Codebase): void {
  const bound = code.resolver.shared(BoundSettings);
  const { keysByField, sections } = bound;
  for (const section of sections) code.consume("config", section);
  const names = new Set<string>();
  const fieldsByGetter = new Map<Declared, Declared>();
  for (const [symbol, keys] of keysByField) {
    const { name } = symbol.symbol;
    for (const getter of accessorsOf(symbol)) fieldsByGetter.set(getter, symbol);
    for (const key of keys) code.consume("config", { key, symbol });
    for (const spelling of [name, `get${capitalised(name)}`, `is${capitalised(name)}`]) names.add(spelling);
  }
  const repositories = new Set(keysByField.keys().map(({ file }) => file.repository));
  for (const site of names.size > 0 ? code.uses(undefined, ...names) : []) {
    const { scope: symbol, line } = site;
    if (fieldsByGetter.has(symbol) || !repositories.has(symbol.file.repository)) continue;
    const { target, meaning } = site;
    const field = target && (fieldsByGetter.get(target) ?? target);
    const chosen = field && meaning.relation !== "writes" ? bound.keysAt(site, field) : [];
    for (const key of chosen) {
      code.consume("config", { key, symbol, line, certainty: chosen.length > 1 ? "guessed" : meaning.certainty });
    }
  }
}

function readGetters(code: Codebase): void {
  const isSource = (call: Expression): boolean =>
    SOURCE.test(receiverType(call).name) || call.receiver?.name === "getEnvironment" ||
    (call.name.startsWith("bind") && call.receiver?.receiver?.name === "Binder");
  for (const call of code.calls(GETTER).filter(isSource)) {
    for (const { site, texts: [key] } of textsAtCallers(call, (site) => [site.argument(0)?.text])) {
      consume(code, site, key);
    }
  }
  for (const call of code.calls(LOOSE_GETTER)) {
    const given = call.argument(0);
    const isText = typeof given?.value === "string" || /^[A-Z_]{3,}$/.test(given?.name ?? "");
    const key = isText ? given!.constant : undefined;
    const providers = key && (key.includes(".") || call.name === "getProperty") ? code.providersOf("config", key) : [];
    if (providers.some(({ symbol }) => symbol.file.repository === call.scope.file.repository)) consume(code, call, key);
  }
}
