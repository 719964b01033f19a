/** Go's settings: structs that a loader fills by their tags, viper's and others' getters, and the environment. */

import { tagOf } from "../../languages/go/tags.ts";
import { hasModifier } from "../../outline.ts";
import type { TextRule } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { asMember } from "../../resolving/members.ts";
import { addTo, closestTo, type Declared, isTest, membersIn, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { inCallContexts } from "../call_contexts.ts";
import { keyBelow } from "../naming.ts";
import { argumentsOf, isFrom, usesOf } from "./calls.ts";

const LOADERS =
  /spf13\/viper|go-zero\/core\/conf|kratos.*\/config|koanf|envconfig|caarlos0\/env|cleanenv|configor|\bini(\.v1)?$|\/gcfg$/;
/** These also read data, so only a struct whose name or package says so is a setting's. */
const DECODERS = /yaml|toml|^encoding\/json$/;
const SETTINGS_NAME = /conf|cfg|setting/i;
const LOADS =
  /^(Unmarshal(Key|Exact|Strict)?|(Must)?Load(Config)?|Scan|MapTo|Decode(File)?|Parse|(Must)?Process|Read(Config|Env))$/;
const GETTERS = /spf13\/viper|koanf|\/gcfg$|gogf\/gf.*\/frame\/g$|beego/;
const GETS =
  /^((Must)?Get(Bool|Int\d*|Uint\d*|Float\d*|String\w*|IntSlice|Duration|Time|SizeInBytes|WithEnv)?|IsSet|(Default)?(Strings?|Int(64)?|Bool|Float))$/;
const KEY_TAGS = ["mapstructure", "koanf", "yaml", "toml", "ini", "json"];
const MAX_KEYS = 20_000;
const MAX_DEPTH = 8;

export const goSettings: Framework = {
  name: "Go settings",
  languages: ["go"],
  read(code) {
    const bound = code.resolver.shared(BoundSettings);
    for (const [symbol, keys] of bound.keys) {
      if (!bound.sections.has(symbol)) { for (const key of keys) code.consume("config", { key, symbol }); }
    }
    const names = new Set(bound.keys.keys().map(({ symbol }) => symbol.name));
    for (const read of code.uses("read", ...names)) {
      const { target } = read;
      if (!target || !bound.keys.has(target)) continue;
      // The fields of a library's struct are named by no declaration of the project's.
      const inner = read.continuations.filter(({ use }) => use!.form === "read");
      const ends = inner.length === 0
        ? [read]
        : bound.sections.has(target)
        ? inner.filter(({ target }) => !target)
        : inner;
      for (const end of ends) {
        const keys = bound.keysOf(end);
        const certainty = keys.length > 1 ? "guessed" : "resolved";
        for (const key of keys) code.consume("config", { key, symbol: end.scope, line: end.line, certainty });
      }
    }
    for (const getter of [...usesOf(code, GETTERS, GETS), ...usesOf(code, /^(os|syscall)$/, /^(Getenv|LookupEnv)$/)]) {
      for (const { result: key, site } of inCallContexts(getter, keyOfGetter)) {
        code.consume("config", { key, symbol: site.scope, line: site.line });
      }
    }
    for (const { arguments: [name, value], scope, line } of usesOf(code, /spf13\/viper/, /^SetDefault$/)) {
      if (name?.constant) code.provide("config", { key: name.constant, symbol: scope, line, detail: value?.constant });
    }
  },
};

/** Supplies the values of settings to the texts that are built from them. */
export function settingValues(code: Codebase): TextRule {
  const bound = code.resolver.shared(BoundSettings);
  return (given) => {
    // GoFrame's getters give a value that is then converted.
    const part = given.name === "String" && given.receiver?.name.endsWith("Get") ? given.receiver : given;
    const isGetter = part.use?.form === "call" && GETS.test(part.name) && isFrom(part, GETTERS);
    const [key, other] = isGetter ? [keyOfGetter(part)] : bound.keysOf(part);
    return key && !other ? settingNear(code, key, part.scope.file) : undefined;
  };
}

/** The services of one Go module each have their own settings files. */
export function settingNear(code: Codebase, key: string, near: SourceFile): string | undefined {
  const all = code.providersOf("config", key).map(({ symbol: { file }, detail }) => ({ file, detail }))
    .filter(({ file }) => file.repository === near.repository && file.outline.kind !== "test");
  return closestTo(near, all).toSorted((a, b) => a.file.outline.path.length - b.file.outline.path.length)[0]?.detail;
}

function keyOfGetter(getter: Expression): string | undefined {
  const isSettings = ({ name }: Expression): boolean => /^(Cfg|Config|AppConfig)$/.test(name);
  if (isFrom(getter, /frame\/g$|beego/) && !getter.receivers.some(isSettings)) return undefined;
  const key = getter.arguments.slice(0, isFrom(getter, /gogf/) ? 2 : 1).map(({ constant }) => constant).find(Boolean);
  return key && keyBelow(sectionOf(getter), key.replace("::", "."));
}

/** The section that `viper.Sub("db")` and the like narrow a call to. */
function sectionOf(call: Expression): string {
  return call.receivers.filter(({ name }) => /^(Sub|Section|Cut|Value)$/.test(name))
    .reduceRight((outer, section) => keyBelow(outer, argumentsOf(section)[0]?.constant ?? ""), "");
}

/** The fields of the structs that settings are loaded into, each with the keys that fill it. */
export class BoundSettings {
  readonly keys = new Map<Declared, string[]>();
  /** The fields that hold a struct of the project's. */
  readonly sections = new Set<Declared>();
  readonly #resolver: Resolver;
  #count = 0;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    const seen = new Set<string>();
    for (const load of resolver.uses.find(["go"], "call", LOADS)) {
      const isLoader = isFrom(load, LOADERS);
      if (isTest(load.scope) || !load.use!.arguments || !(isLoader || isFrom(load, DECODERS))) continue;
      const instances = inCallContexts(load, (call) => call.arguments.map(structOf).find(Boolean));
      for (const { result: root, call } of instances) {
        const prefix = load.name === "UnmarshalKey" ? call.argument(0)!.constant ?? "" : sectionOf(call);
        const isSettings = isLoader ||
          (SETTINGS_NAME.test(`${root.symbol.name} ${root.file.outline.namespace}`) && readsFile(load.scope));
        if (isSettings && seen.size < seen.add(`${root.id} ${prefix}`).size) this.#bind(root, prefix, [root]);
      }
    }
  }

  /** The keys that a read of a field stands for. A struct that several sections share has several. */
  keysOf(read: Expression): string[] {
    if (read.use?.form !== "read" || !read.receiver || this.keys.size === 0) return [];
    const { target, receiver, name } = read;
    const own = target && this.keys.get(target);
    if (target && (own?.length ?? 0) < 2) return own ?? [];
    const outer = this.#resolver.bounded([], () => this.keysOf(receiver));
    if (!own) return outer.map((key) => `${key}.${name}`);
    const fitting = own.filter((key) => outer.some((section) => key.startsWith(`${section}.`)));
    return fitting.length > 0 ? fitting : own;
  }

  /** The keys of a value that may have been passed on. */
  keysBehind(value: Expression): string[] {
    const isBound = (part: Expression): boolean => this.keysOf(part).length > 0;
    return this.#resolver.shared(Flow).sourcesOf(value, isBound).flatMap((source) => this.keysOf(source));
  }

  #bind(struct: Declared, prefix: string, around: Declared[]): void {
    for (const field of membersIn(struct).filter(({ symbol }) => symbol.kind === "field")) {
      const { symbol } = field;
      const tagged = tagOf(symbol, ...KEY_TAGS)?.split(",")[0];
      if (tagged === "-" || ++this.#count > MAX_KEYS) continue;
      const key = keyBelow(prefix, tagged || (hasModifier(symbol, "embedded") ? "" : symbol.name));
      const variable = tagOf(symbol, "env", "envconfig")?.split(",")[0];
      if (variable) addTo(this.keys, field, variable);
      if (key && (tagged || !variable) && !this.keys.get(field)?.includes(key)) addTo(this.keys, field, key);
      const { declared: inner } = this.#resolver.members.typeOf(asMember(field));
      if (hasModifier(symbol, "embedded")) this.sections.add(field);
      if (!inner?.members || inner.symbol.kind === "enum") continue;
      this.sections.add(field);
      if (around.length < MAX_DEPTH && !around.includes(inner)) this.#bind(inner, key, [...around, inner]);
    }
  }
}

function structOf(argument: Expression): Declared | undefined {
  return [argument.type, argument.direct.type].find(({ declared }) => declared?.symbol.kind === "class")?.declared;
}

function readsFile({ symbol: { uses = [], name } }: Declared): boolean {
  return /^(load|init|read|setup|must)/i.test(name) ||
    uses.some((use) => /^(ReadFile|Open|DecodeFile)$/.test(use.name));
}
