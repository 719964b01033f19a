/** Python's settings: Django's modules, pydantic's and Flask's classes, mappings, and the environment. And gettext. */

import { DjangoSettings } from "../../languages/python/django_settings.ts";
import { isSettings } from "../../languages/python/library.ts";
import { attributeOf, inherits, libraryName } from "../../languages/python/names.ts";
import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isData, isTest } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { inCallContexts } from "../call_contexts.ts";
import { keyBelow } from "../naming.ts";
import { callsOf, libraryCallsOf } from "./calls.ts";

const SETTINGS_FILE = /\/(\w*(config|settings?)|conf|env|(configs?|conf|settings)\/\w+)\.py$/;
const GETS = /^(get(int|float|boolean|env)?|__getitem__|setdefault|env|config|str|int|bool|list|getattr)$/;
const ENVIRONMENT = /^(os\.(getenv|environ\.)|decouple\.config|environs?\.Env|starlette\.config\.Config)/;
const UPPER_CASE = /^[A-Z][A-Z\d_]+$/;
const MAX_DEPTH = 3;

export const pythonSettings: Framework = {
  name: "Python settings",
  languages: ["python"],
  read(code) {
    const django = new Set([...code.resolver.shared(DjangoSettings).byName.values()].flat());
    const settings = new Set(code.symbols.filter((symbol) => django.has(symbol) || isSetting(code, symbol)));
    for (const symbol of settings) {
      provide(code, symbol.symbol.name, code.valueOf(symbol), symbol.symbol.line);
      const prefix = environmentPrefix(code, symbol.owner!);
      if (prefix) code.consume("config", { key: prefix + symbol.symbol.name, symbol });
    }
    for (const symbol of code.symbols) {
      const holdsDefaults = /^(defaults?|DEFAULTS?)$/.test(symbol.symbol.name) &&
        /Config|Settings/.test(symbol.owner?.symbol.name ?? "");
      if (holdsDefaults) provide(code, "", code.valueOf(symbol), symbol.symbol.line);
    }
    for (const call of callsOf(code, /^__setitem__$/).filter(({ receiver }) => receiver!.name === "config")) {
      const [key, value] = call.arguments;
      if (UPPER_CASE.test(key!.text)) provide(code, key!.text, value!, call.line);
    }
    const names = new Set([...settings].map(({ symbol }) => symbol.name).filter((name) => !UPPER_CASE.test(name)));
    for (const read of [...code.uses("read", UPPER_CASE), ...code.uses("read", ...names)]) {
      const { target, receiver, name, scope, line } = read;
      if (target ? settings.has(target) : receiver?.type.library === "django.conf.settings") {
        code.consume("config", { key: [name, ...subkeysOf(read)].join("."), symbol: scope, line });
      }
    }
    for (const getter of callsOf(code, GETS).filter((call) => readsSettings(code, call))) {
      for (const { result: key, site } of inCallContexts(getter, keyOf)) {
        code.consume("config", { key, symbol: site.scope, line: site.line });
      }
    }
    for (const call of libraryCallsOf(code, /^(django|gettext|flask_babel)/, /^_l?$|gettext/)) {
      const key = call.argument(call.name.startsWith("p") ? 1 : 0)?.constant;
      if (key) code.consume("text", { key, symbol: call.scope, line: call.line });
    }
  },
};

function isSetting(code: Codebase, declared: Declared): boolean {
  const { symbol, owner, file } = declared;
  if (
    !isData(declared) || isTest(declared) || hasModifier(symbol, "assigned") || /^(_|model_config$)/.test(symbol.name)
  ) return false;
  if (owner!.symbol.kind === "class" && inherits(code.resolver, owner!, /BaseSettings$/)) {
    return !symbol.signature.startsWith("def ");
  }
  const isHolder = owner!.symbol.kind === "module" || /(Config|Settings?)$/.test(owner!.symbol.name);
  return isHolder && UPPER_CASE.test(symbol.name) && SETTINGS_FILE.test(file.outline.path) &&
    !code.valueOf(declared).type.declared;
}

/** pydantic fills each field from the environment variable of its name, after this prefix. */
function environmentPrefix({ resolver }: Codebase, owner: Declared): string | undefined {
  const legacy = owner.members?.get("Config")?.[0];
  return (attributeOf(resolver, ownType(owner), "model_config")?.entry("env_prefix") ??
    (legacy && attributeOf(resolver, ownType(legacy), "env_prefix")))?.constant;
}

/** A dictionary also provides each of its entries. */
function provide(code: Codebase, key: string, given: Expression, line: number, depth = 0): void {
  const { value } = given;
  const detail = given.text;
  if (key) code.provide("config", { key, symbol: given.scope, line, detail: detail === "{}" ? undefined : detail });
  for (const [name, inner, innerLine = line] of has(value, "entries") && depth < MAX_DEPTH ? value.entries : []) {
    if (typeof name === "string") {
      provide(code, keyBelow(key, name), given.sibling(inner), innerLine, depth + 1);
    }
  }
}

function readsSettings(code: Codebase, call: Expression): boolean {
  const { name, receiver, target } = call;
  if (name === "getattr") return call.argument(0)?.type.library === "django.conf.settings";
  if (ENVIRONMENT.test(libraryName(call))) return true;
  if (!receiver) {
    return target !== undefined && isData(target) && ENVIRONMENT.test(code.valueOf(target).type.library ?? "");
  }
  if (!/get|setdefault/.test(name) || !isSettings(receiver)) return false;
  // Many objects have a `config` that no one sets from outside.
  const key = keyOf(call);
  const isShared = receiver.target?.owner?.symbol.kind === "module";
  return isShared || (key !== undefined && (UPPER_CASE.test(key) || code.providersOf("config", key).length > 0));
}

function keyOf(getter: Expression): string | undefined {
  const takesSection = libraryName(getter).startsWith("configparser") && getter.name !== "__getitem__";
  const parts = getter.name === "getattr"
    ? getter.arguments.slice(1, 2)
    : getter.arguments.slice(0, takesSection ? 2 : 1);
  const keys = parts.map(({ constant }) => constant);
  return keys.length > 0 && keys.every(Boolean) ? [...keys, ...subkeysOf(getter)].join(".") : undefined;
}

/** The keys that follow at once, as in `DATABASES["default"]["HOST"]`. */
function subkeysOf(section: Expression): string[] {
  const keys: string[] = [];
  let previous = section.value;
  for (const { use, name, value, arguments: [key] } of section.continuations) {
    if (use!.on !== previous || use!.line !== section.line || !/^(get|__getitem__)$/.test(name) || !key?.constant) {
      break;
    }
    keys.push(key.constant);
    previous = value;
  }
  return keys;
}
