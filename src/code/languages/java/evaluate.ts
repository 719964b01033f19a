/** What the JVM libraries' calls come to, where they build a text, a URL, a list or a map. */

import { has, hasModifier, type Value } from "../../outline.ts";
import { oneOf } from "../../parsing/recorder.ts";
import { UNKNOWN_TEXT } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { fullNameOf } from "./class_path.ts";
import { words } from "./values.ts";

const KEEPS_RECEIVER = words(`toString intern trim strip stripIndent trimIndent toUri toURI toURL toUriString
  toASCIIString toArray toTypedArray toList toSet java kotlin intValue longValue toLong toInt getBytes also apply`);
const KEEPS_ARGUMENT = words(
  "valueOf toString requireNonNull requireNotNull checkNotNull unmodifiableList unmodifiableMap",
);
const MAKES_LIST = words(`asList singleton singletonList newArrayList newHashSet listOf listOfNotNull mutableListOf
  arrayListOf setOf mutableSetOf arrayOf`);
const TEXT_BUILDER = /^(String(Builder|Buffer)|StrBuilder)$/;
const URI_BUILDER = /^(Servlet|Mvc)?Uri(Components)?Builder$/;
/** How each kind of `format` marks the place of an argument. The first group is the argument's own number. */
const PRINTF_PLACE = /%(?:(\d+)\$)?[-#+ 0,(]{0,6}\d{0,3}(?:\.\d{1,3})?[a-zA-Z%]/g;
const BRACED_PLACE = /\{(\d*)(?:,[^{}]{0,40})?\}/g;
/** Each text of a builder takes a pass over its function, so a huge function is left unread. */
const MAX_BUILDING_USES = 1_000;

export function evaluateLibraryUse(site: Expression): Expression | undefined {
  const value = valueOf(site);
  return value === undefined ? undefined : site.sibling(value);
}

function valueOf(site: Expression): Value | undefined {
  const { name, on, arguments: given = [], form } = site.use!;
  const { receiver } = site;
  const owner = receiver?.use?.form === "read" ? receiver.name : "";
  const built = receiver && form === "call" ? builtText(site) : undefined;
  if (built !== undefined) return built;
  if (receiver && /^(name|toString)$/.test(name) && given.length === 0) {
    const constant = enumValueOf(receiver);
    if (constant) return constant.symbol.name;
  }
  if (receiver && /^(get)?([sS]imple|[cC]anonical|qualified)?[nN]ame$/.test(name) && receiver.type.name === "Class") {
    const type = receiver.namedType;
    // An object's own class is never an abstract one.
    if (receiver.name === "getClass" && type.declared && hasModifier(type.declared.symbol, "abstract")) {
      return undefined;
    }
    return /imple/.test(name) ? type.name || undefined : type.declared && fullNameOf(type.declared);
  }
  if (KEEPS_RECEIVER.has(name) && on !== undefined && !(name === "toString" && given.length > 0)) return on;
  if (form !== "call") return undefined;
  if (KEEPS_ARGUMENT.has(name) || (name === "create" && owner === "URI")) return given[0];
  if (MAKES_LIST.has(name) || (name === "of" && /(List|Set|Stream)$/.test(owner))) return { items: given };
  switch (name) {
    case "format":
    case "formatted":
      return formatted(site, owner);
    case "concat":
    case "plus":
      return on !== undefined && given.length === 1 ? { parts: [on, given[0]!] } : undefined;
    case "join":
      return owner === "String"
        ? joined(site, site.arguments.slice(1).flatMap(({ items }) => items), given[0]!)
        : undefined;
    case "of":
    case "singletonMap":
      if (!/(Map|Collections|MapUtil)$/.test(owner)) return undefined;
      return { entries: given.flatMap((key, at): [Value, Value][] => at % 2 ? [] : [[key, given[at + 1] ?? null]]) };
    case "mapOf":
    case "mutableMapOf":
    case "hashMapOf":
      return { entries: site.arguments.map((pair) => [within(site, pair.receiver), within(site, pair.argument(0))]) };
    case "orElse":
      return receiver?.name === "ofNullable"
        ? oneOf([within(site, receiver.argument(0)), given[0] ?? null])
        : undefined;
    default:
      return receiver && edited(site, receiver);
  }
}

/** An expression as a value of the symbol that holds `site`. One from elsewhere can only be given as its text. */
function within(site: Expression, part: Expression | undefined): Value {
  if (!part) return null;
  return part.scope === site.scope && part.caller === site.caller ? part.value : part.text;
}

function joined(site: Expression, parts: Expression[], separator: Value): Value {
  return { parts: parts.flatMap((part, at) => at > 0 ? [separator, within(site, part)] : [within(site, part)]) };
}

/** The value of an enum that an expression comes to. */
function enumValueOf(expression: Expression): Declared | undefined {
  const found = expression.evaluated;
  const constant = found.use?.form === "new" ? found.scope : found.target;
  const type = constant?.owner?.symbol;
  return type?.kind === "enum" && constant!.symbol.kind === "constant" && constant!.symbol.type === type.name
    ? constant
    : undefined;
}

function formatted(site: Expression, owner: string): Value | undefined {
  const isStatic = /^(String|MessageFormat|\w+Utils?|StrFormatter)$/.test(owner);
  const all = isStatic || !site.receiver ? site.arguments : [site.receiver, ...site.arguments];
  const [pattern, ...values] = all[0]?.path.startsWith("Locale.") ? all.slice(1) : all;
  const text = pattern?.text;
  if (text === undefined || text === UNKNOWN_TEXT) return undefined;
  const isPrintf = !isStatic || owner === "String";
  const parts: Value[] = [];
  let [from, next] = [0, 0];
  for (const { 0: place, 1: number, index } of text.matchAll(isPrintf ? PRINTF_PLACE : BRACED_PLACE)) {
    const literal = place === "%%" ? "%" : place === "%n" ? "\n" : undefined;
    parts.push(
      text.slice(from, index),
      literal ?? within(site, values[number ? Number(number) - Number(isPrintf) : next++]),
    );
    from = index + place.length;
  }
  return { parts: [...parts, text.slice(from)] };
}

function edited(site: Expression, receiver: Expression): Value | undefined {
  const { name } = site;
  if (!/^(to(Lower|Upper)Case|(lower|upper)case|replace|trimMargin)$/.test(name)) return undefined;
  const { text } = receiver;
  if (text === UNKNOWN_TEXT) return undefined;
  if (name === "trimMargin") return text.replace(/^[ \t]*\|/gm, "");
  if (name !== "replace") return /lower/i.test(name) ? text.toLowerCase() : text.toUpperCase();
  const sought = site.argument(0)?.constant;
  const replacement = within(site, site.argument(1));
  return sought
    ? { parts: text.split(sought).flatMap((part, at) => at > 0 ? [replacement, part] : [part]) }
    : undefined;
}

/** The text of a `StringBuilder` or a URI builder, from all the calls on it up to `site`. */
function builtText(site: Expression): Value | undefined {
  const chain = site.receivers;
  const root = chain.at(-1)!;
  const isUri = URI_BUILDER.test(root.name) || has(root.direct.value, "lambdaOf") && chain.at(-2)?.name === "path";
  if (!isUri && !(root.use?.form === "new" && TEXT_BUILDER.test(root.name))) return undefined;
  const start = (URI_BUILDER.test(root.name) || !root.use ? chain.at(-2)! : root).direct;
  if (start.scope.symbol.uses!.length > MAX_BUILDING_USES) return undefined;
  const isBefore = ({ scope, value }: Expression): boolean =>
    scope !== site.scope || (value as number) <= (site.value as number);
  const calls = [start, ...start.continuations.filter(isBefore).sort((a, b) => Number(a.value) - Number(b.value))];
  if (isUri) return { parts: calls.flatMap((call) => uriPart(site, call)) };
  if (!/^(append|toString)$/.test(site.name)) return undefined;
  const isCapacity = (call: Expression): boolean =>
    call === start && /^(int|)$/.test(call.argument(0)?.type.name ?? "");
  const texts = calls.filter((call) => (call === start || call.name === "append") && !isCapacity(call));
  return { parts: texts.map((call) => within(site, call.argument(0))) };
}

function uriPart(site: Expression, call: Expression): Value[] {
  const given = call.arguments.map((argument) => within(site, argument));
  if (/^(from(HttpUrl|UriString|Uri|Path)|path)$/.test(call.name)) return given.slice(0, 1);
  if (call.name === "host") return ["//", ...given];
  return call.name === "pathSegment" ? given.flatMap((segment) => ["/", segment]) : [];
}
