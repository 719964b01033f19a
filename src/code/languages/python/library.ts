/** The little that must be known of Python's built-ins to follow a type through containers, and to build texts. */

import { has, type Value } from "../../outline.ts";
import { concatenation } from "../../parsing/recorder.ts";
import type { Expression } from "../../resolving/expression.ts";
import { declaredIn, elementOf, libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { namedType } from "./names.ts";
import { formatted } from "./strings.ts";

export const BUILT_INS: ReadonlySet<string> = new Set(
  ("abs all any bin bool bytearray bytes callable chr classmethod compile delattr dict dir divmod enumerate eval exec " +
    "filter float format frozenset getattr globals hasattr hash hex id input int isinstance issubclass iter len list " +
    "locals map max min next object open ord pow print property range repr reversed round set setattr slice sorted " +
    "staticmethod str sum super tuple type vars zip __name__ __file__").split(" "),
);

const KEEPS_ELEMENTS = /^(list|set|frozenset|tuple|sorted|reversed|iter|filter)$/;
const GIVES_PLAIN = /^(str|int|float|bool|bytes|len|repr|open|dict|range)$/;
/** These may give anything that was stored, loaded or passed. */
const GIVES_ANYTHING =
  /^(a?get(?!Logger|_logger|_redis|env|_task)|load|pop|import|resolve|result|first|find|__getitem__)/;
const GENERATOR = /^(\[\]|(Async)?(Generator|Iterator|ContextManager))$/;

export function builtInResult(site: Expression): Type {
  const { name } = site;
  const types = (): Type[] => site.arguments.map(({ type }) => type);
  if (KEEPS_ELEMENTS.test(name)) return libraryType("list", elementOf(types().at(-1) ?? UNKNOWN));
  if (/^(next|min|max)$/.test(name)) return elementOf(types()[0] ?? UNKNOWN);
  if (name === "enumerate" || name === "zip") {
    return libraryType(
      "list",
      libraryType("Tuple", ...name === "zip" ? [] : [libraryType("int")], ...types().map(elementOf)),
    );
  }
  return name === "type" ? types()[0] ?? UNKNOWN : GIVES_PLAIN.test(name) ? libraryType(name) : UNKNOWN;
}

/** What a method of a built-in type gives, or a library's function, class or attribute of the dotted name `library`. */
export function libraryResult(site: Expression, receiver: Type | undefined, library: string): Type {
  const { name, use } = site;
  if (receiver && name === "__enter__") {
    return GENERATOR.test(receiver.name) ? receiver.arguments[0] ?? UNKNOWN : receiver;
  }
  if (receiver && name === "__class__") return receiver;
  if (
    receiver?.declared && /^(model_validate\w*|model_copy|model_construct|parse_obj|from_orm|copy|__new__)$/.test(name)
  ) return receiver;
  if (receiver && declaredIn({ ...receiver, declared: undefined }).length > 0 && !receiver.declared) {
    return containerResult(site, receiver);
  }
  if (receiver?.literal && use!.form === "call") {
    return containerResult(site, libraryType("dict", UNKNOWN, valueTypeOf(receiver.literal)));
  }
  if (
    /^(copy\.\w+|typing\.cast|dataclasses\.replace|asgiref\.sync\.\w+|functools\.partial|fastapi\.Depends)$/.test(
      library,
    ) && use!.form === "call"
  ) {
    const given = site.argument(0)?.type ?? UNKNOWN;
    return name === "Depends" ? dependencyType(site, given) : given;
  }
  if (!library) return receiver?.name === "String" || receiver?.name === "str" ? libraryType("str") : UNKNOWN;
  // An attribute of an instance may hold anything, as `request.user` does. One of a module is the library's.
  if (use!.form !== "call") {
    return /\.\p{Lu}\p{L}*\p{Ll}\w*\.(?!(session|config|conf|router|state)$)\p{Ll}/u.test(library)
      ? UNKNOWN
      : namedType(library);
  }
  const passesOwn = (): boolean => site.arguments.some(({ type }) => declaredIn(type).length > 0);
  return /^\p{Lu}/u.test(name) || !(GIVES_ANYTHING.test(name) || passesOwn()) ? namedType(library) : UNKNOWN;
}

function dependencyType({ resolver }: Expression, given: Type): Type {
  const type = given.name === "->" && given.declared ? resolver.members.declaredType(given.declared) : given;
  return GENERATOR.test(type.name) ? type.arguments[0] ?? UNKNOWN : type;
}

function containerResult({ name, use }: Expression, receiver: Type): Type {
  if (name === "copy" || use!.named?.[0]?.[0] === "start") return receiver;
  if (/^(get|pop|popleft|setdefault|get_nowait|result|__getitem__)$/.test(name)) return elementOf(receiver);
  if (name === "values") return libraryType("list", elementOf(receiver));
  return name === "items" ? libraryType("list", libraryType("Tuple", ...receiver.arguments)) : UNKNOWN;
}

/** A dictionary's values have a type only if it is the same for all. */
function valueTypeOf(dictionary: Expression): Type {
  const [first, ...others] = dictionary.entries.slice(0, 8).map(([, value]) => value.type);
  return first?.declared && others.every(({ declared }) => declared === first.declared) ? first : UNKNOWN;
}

/** What a call of a built-in or of the standard library comes to. A setting's getter comes to its default. */
export function libraryValue(site: Expression, library: string): Expression | undefined {
  const { name, receiver, direct } = site;
  const { arguments: given = [], named = [] } = site.use!;
  const text = (change: (text: string) => string): Expression => direct.sibling(change(receiver!.text));
  const joined = (parts: Value[], separator: Value): Value =>
    concatenation(parts.flatMap((part, at) => at > 0 ? [separator, part] : [part]));
  if (
    /gettext(_lazy|_noop)?$|^sqlalchemy.*\.text$/.test(library) || (!receiver && /^(str|int|list|tuple)$/.test(name))
  ) return site.argument(0);
  if (/^(os\.getenv|decouple\.config|environ\.|pydantic\.Field)/.test(library)) {
    return site.argument(name === "Field" ? 0 : 1, "default");
  }
  if (/^(os\.path|posixpath)\.join$/.test(library)) return direct.sibling(joined(given, "/"));
  if (library === "urllib.parse.urljoin") return direct.sibling(concatenation(given));
  if (!receiver) return undefined;
  switch (name) {
    case "__enter__":
      return receiver;
    case "value":
      return receiver.target?.owner?.symbol.kind === "enum" ? receiver.items[0] : undefined;
    case "format":
      return direct.sibling(formatted(receiver.text, "{}", given, named));
    case "__mod__":
      return direct.sibling(
        formatted(
          receiver.text,
          "%",
          has(given[0], "items") ? given[0].items : given,
          has(given[0], "entries") ? given[0].entries : [],
        ),
      );
    case "join":
      return has(given[0], "items") && given[0].items.length > 1
        ? direct.sibling(joined(given[0].items, receiver.text))
        : undefined;
    case "strip":
    case "lstrip":
    case "rstrip":
      return given[0] === "/"
        ? text((whole) => whole.replace(name === "rstrip" ? /\/$/ : name === "lstrip" ? /^\// : /^\/|\/$/g, ""))
        : receiver;
    case "get":
    case "__getitem__": {
      const [start] = named.map(([, value]) => value);
      if (typeof start === "string" && receiver.constant) return text((whole) => whole.slice(Number(start)));
      return typeof given[0] === "string"
        ? receiver.entry(given[0]) ?? (isSettings(receiver) ? site.argument(1, "default") : undefined)
        : undefined;
    }
  }
}

/** By its name, a mapping of settings. */
export function isSettings({ name, type }: Expression): boolean {
  return /^(environ|(\w+_)?(config|conf|cfg|settings))$/i.test(name) ||
    (type.declared !== undefined && /^(Config|Settings)$/.test(type.name));
}
