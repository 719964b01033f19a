/** The settings that .NET code reads: IConfiguration, bound options, app.config and the environment; and localizers. */

import { INDEXER } from "../../languages/csharp/names.ts";
import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared, membersIn } from "../../resolving/program.ts";
import type { Type } from "../../resolving/types.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { keyBelow } from "../naming.ts";
import { attributesOf } from "./dotnet.ts";

const SECTION = /^Get(Required)?Section$/;
const READERS = [
  INDEXER,
  "GetValue",
  "GetSection",
  "GetRequiredSection",
  "GetConnectionString",
  "GetConfig",
  "Bind",
  "BindConfiguration",
  "GetEnvironmentVariable",
  "Get",
];
const CONFIGURATION = /^(IConfiguration(Root|Section|Manager)?|ConfigurationManager|Configuration)$/;
const MAX_NESTING = 4;

export const dotnetConfiguration: Framework = {
  name: ".NET configuration",
  languages: ["csharp"],
  read(code) {
    const bound = new Set<string>();
    const keys = new Map<Declared, string[]>();
    const bind = (section: string, type: Type | undefined, depth = 0): void => {
      const { declared } = type ?? {};
      if (
        declared?.symbol.kind !== "class" || depth > MAX_NESTING ||
        bound.size === bound.add(`${declared.id} ${section}`).size
      ) return;
      for (const symbol of propertiesOf(code, type!)) {
        const name = attributesOf(code, symbol, /^ConfigurationKeyName$/)[0]?.argument(0)?.constant ??
          symbol.symbol.name;
        const inner = code.resolver.members.declaredType(symbol);
        if (inner.declared?.symbol.kind === "class") bind(inSection(section, name), inner, depth + 1);
        else addTo(keys, symbol, inSection(section, name));
      }
    };
    for (const reader of code.calls(...READERS)) {
      if (
        !readsSetting(reader) ||
        reader.continuations.some((next) => (readsSetting(next) || next.target) && next.argument(0)?.constant)
      ) continue;
      const contexts = inCallContexts(reader, (call) => {
        const key = settingReadBy(call);
        return key && /^[^{]/.test(key) ? { key, type: boundBy(call) } : undefined;
      });
      for (const { result: { key, type }, site } of contexts) {
        code.consume("config", { key: key.replace(/:?[^:]*\{\}.*/, "") || key, symbol: site.scope, line: site.line });
        bind(key, type?.variable ? site.typeArguments[0] : type);
      }
    }
    for (const call of code.calls("Configure", "Get", "Bind")) {
      const root = call.name === "Configure" ? call.argument(0) : call.receiver;
      const isRoot = root && CONFIGURATION.test(root.type.name) && root.type.name !== "IConfigurationSection";
      if (isRoot && call.arguments.length < 2) bind("", call.typeArguments[0] ?? call.argument(0)?.type);
    }
    // Furion binds by the name of the class.
    for (const options of code.subtypesOf(/^IConfigurableOptions$/)) {
      const section = attributesOf(code, options, /^OptionsSettings$/)[0]?.argument(0)?.constant;
      bind(section ?? options.symbol.name.replace(/Options$/, ""), code.resolver.typeOf({ self: "this" }, options));
    }
    consumeBound(code, keys);
    for (const call of code.calls(INDEXER, "GetString", "L")) {
      const isLocalizer = call.name === "L" ? !call.receiver : /Localizer$|^L$/.test(call.receiver?.type.name ?? "");
      const key = isLocalizer && call.argument(0)?.constant;
      if (key) code.consume("text", { key, symbol: call.scope, line: call.line });
    }
  },
};

/** A bound property reads its key, and so does the code that reads the property. */
function consumeBound(code: Codebase, keys: ReadonlyMap<Declared, string[]>): void {
  for (const [symbol, own] of keys) for (const key of own) code.consume("config", { key, symbol });
  for (
    const { target, scope: symbol, line } of code.uses(
      "read",
      ...new Set(keys.keys().map(({ symbol }) => symbol.name)),
    )
  ) {
    const own = (target && keys.get(target)) ?? [];
    for (const key of own) {
      code.consume("config", { key, symbol, line, certainty: own.length > 1 ? "guessed" : "resolved" });
    }
  }
}

function readsSetting(call: Expression): boolean {
  const { name, receiver } = call;
  if (call.use?.form !== "call" || !receiver || !READERS.includes(name)) return false;
  if (name === "BindConfiguration") return true;
  if (name === "GetEnvironmentVariable") return receiver.name === "Environment";
  if (name === "GetConfig") return receiver.name === "App" && !call.target;
  if (/^(AppSettings|ConnectionStrings)$/.test(receiver.name) && !receiver.target) return true;
  const takesKey = name !== "Get" && (name !== "Bind" || call.arguments.length > 1);
  return takesKey && !call.target && CONFIGURATION.test(receiver.type.name);
}

/** The whole key that a call reads, with `{}` where it is unknown. */
export function settingReadBy(call: Expression): string | undefined {
  if (!readsSetting(call)) return undefined;
  const { name, receiver } = call;
  const { value, caller } = receiver!.direct;
  // In an extension method, the section is what the caller's receiver is.
  const given = (has(value, "self") && caller?.receiver) || receiver!;
  const section = SECTION.test(given.name) ? given : given.evaluated;
  const outer = SECTION.test(section!.name)
    ? call.resolver.bounded(undefined, () => settingReadBy(section!))
    : undefined;
  const isConnection = name === "GetConnectionString" || receiver!.name === "ConnectionStrings";
  const isUnknownSection = given.type.name === "IConfigurationSection";
  return inSection(
    isConnection ? "ConnectionStrings" : outer ?? (isUnknownSection ? "{}" : ""),
    call.argument(0, "key")?.text ?? "{}",
  );
}

/** The class that the section which `call` names is bound to. */
function boundBy(call: Expression): Type | undefined {
  const optionsOf = (binder: Expression): Type | undefined =>
    binder.receivers.find(({ name }) => /^(Configure|AddOptions\w*)$/.test(name))?.typeArguments[0];
  if (call.name === "Bind") return call.argument(1)?.type;
  if (call.name === "BindConfiguration") return optionsOf(call);
  if (call.name === "GetConfig") return call.typeArguments[0];
  const next = call.continuations.find(({ name }) => name === "Get" || name === "Bind");
  if (next) return next.typeArguments[0] ?? next.argument(0)?.type;
  return call.takers.map(optionsOf).find(Boolean);
}

function propertiesOf(code: Codebase, type: Type): Declared[] {
  return code.resolver.types.lineage(type).flatMap(({ declared }) =>
    declared?.symbol.kind === "class" ? membersIn(declared) : []
  )
    .filter(({ symbol }) => hasModifier(symbol, "property") && !hasModifier(symbol, "static"));
}

function inSection(section: string, key: string): string {
  return keyBelow(section, key, ":");
}
