/** The little that must be known of Go's libraries: which can hand back the project's types, and which build texts. */

import type { Value } from "../../outline.ts";
import { concatenation } from "../../parsing/recorder.ts";
import type { Expression } from "../../resolving/expression.ts";
import { declaredIn, elementOf, libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";

const COLLECTIONS = /^(slices|maps|cmp)$|\/(lo|slices|maps|slice|maputil)$/;
const GIVES_ELEMENT = /^(Find\w*|First\w*|Last\w*|Min\w*|Max\w*|Sample|Nth)$/;
const GIVES_ARGUMENT =
  /^(Must|ToPtr|FromPtr|Or|Clone|Filter|Reject|Uniq\w*|Reverse|Shuffle|Delete\w*|Compact\w*|Concat)$/;

/**
 * What a library's function, method or field gives. Only generic code can give the project's types, so all else is
 * a value of that library, named after what made it. So are its elements and its several results.
 */
export function libraryResult(site: Expression, receiver: Type): Type {
  const { name, typeArguments } = site;
  const { library } = receiver;
  // An admin framework's base class hands out its GORM connection.
  if (/^(Get|Must)?(G?[Oo]rm|GormDB)$/.test(name)) return { name: "DB", library: "gorm.io/gorm", arguments: [] };
  if (COLLECTIONS.test(library!)) return collectionResult(site);
  if (
    library!.startsWith("gorm.io") && declaredIn({ ...receiver, declared: undefined }).length + typeArguments.length > 0
  ) {
    const [model] = typeArguments.length > 0 ? typeArguments : receiver.arguments;
    if (/^(First|Last|Take)$/.test(name)) return libraryType("Tuple", model!);
    return name === "Find" ? libraryType("Tuple", libraryType("[]", model!)) : { name, library, arguments: [model!] };
  }
  if (typeArguments.some((type) => declaredIn(type).length > 0) || declaredIn(receiver).length > 0) {
    const isGetter = /^(Load|Get|Value|Pop|Peek|Must\w*)$/.test(name);
    return isGetter ? typeArguments[0] ?? elementOf(receiver) : UNKNOWN;
  }
  return { name, library, arguments: [{ name, library, arguments: [] }] };
}

function collectionResult(site: Expression): Type {
  const [first, second] = site.arguments;
  const given = first?.type ?? UNKNOWN;
  if (site.name === "Find") return libraryType("Tuple", elementOf(given));
  if (GIVES_ELEMENT.test(site.name)) return elementOf(given);
  if (GIVES_ARGUMENT.test(site.name)) return given;
  if (site.name === "Map") return libraryType("[]", elementOf(second?.type ?? UNKNOWN));
  if (site.name === "KeyBy") return libraryType("map", UNKNOWN, elementOf(given));
  return site.name === "Values" ? libraryType("[]", elementOf(given)) : UNKNOWN;
}

/** What a call or a constant of the standard library comes to. */
export function libraryValue(site: Expression): Expression | undefined {
  const { name, direct } = site;
  const given = site.use!.arguments ?? [];
  const joined = (parts: Value[], separator: Value): Expression =>
    direct.sibling(concatenation(parts.flatMap((part, index) => index > 0 ? [separator, part] : [part])));
  const call = `${site.receiver?.type.library}.${name}`;
  if (call.startsWith("net/http.Method")) return direct.sibling(name.slice("Method".length).toUpperCase());
  switch (call) {
    case "fmt.Sprintf": {
      let next = 1;
      const pieces = site.argument(0)?.text.split(/(%(?:\[\d+\])?[-+#\d.]{0,8}[a-zA-Z%])/) ?? [];
      const filled = pieces.map((piece, index): Value => {
        if (index % 2 === 0 || piece === "%%") return index % 2 === 0 ? piece : "%";
        next = Number(/\[(\d+)/.exec(piece)?.[1] ?? next);
        return given[next++] ?? null;
      });
      return joined(filled, "");
    }
    case "path.Join":
    case "net/url.JoinPath":
      return joined(given, "/");
    case "strings.TrimSpace":
    case "strings.TrimSuffix":
    case "strings.TrimRight":
      return site.argument(0);
  }
}
