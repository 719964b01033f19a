/** The little that must be known of PHP's functions, containers and collections to follow a type or a text. */

import type { Value } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { elementOf, libraryType, ownType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { Globals } from "./globals.ts";
import { modelOf } from "./models.ts";

const MAKES = /^(app|resolve|make|makeWith|get|di|container|invokeClass|pull)$/;
const CONTAINER = /^(app|App|Application|Container|container|getContainer|getInstance|di)$/;
const GIVES_ELEMENT =
  /^(first|firstWhere|last|get|find|pop|shift|random|sole|current|end|reset|array_pop|array_shift)$/;
const KEEPS_ELEMENTS =
  /^(filter|where\w*|reject|sort\w*|unique|values|reverse|take|slice|merge|concat|keyBy|each|all|items|load|getCollection|collect|tap|array_(filter|values|merge|slice|reverse|unique)|iterator_to_array)$/;
const KEEPS_TEXT = /^(trim|ltrim|rtrim|strval|url|secure_url)$/;

/** The type of a call that nothing in the project declares. */
export function libraryResult(site: Expression, receiver: Type | undefined): Type {
  const { name, resolver } = site;
  const first = site.argument(0);
  const isContainer = !site.receiver || CONTAINER.test(site.receiver.name) || CONTAINER.test(receiver?.name ?? "");
  if (first && MAKES.test(name) && (isContainer || (first.type.name === "Class" && /^(make|get)$/.test(name)))) {
    return resolver.shared(Globals).made(first);
  }
  if (!receiver && name === "app") return libraryType("Application");
  if (!receiver && !first && /^(response|session|cache|config|redirect|auth|url|now|view|logger)$/.test(name)) {
    return libraryType(name);
  }
  if (!receiver && name === "request" && !first) return requestType(site);
  if (/^(auth|Auth|guard)$/.test(site.receiver?.name ?? "") && name === "user") return userType(site);
  if (!receiver && first && /^(model|Model|D)$/.test(name)) return namedModel(first);
  if (receiver?.name === "Closure" || name === "tap") return first?.type ?? UNKNOWN;
  const container = receiver ?? first?.type ?? UNKNOWN;
  if (/^(transaction|remember\w*)$/.test(name)) return elementOf(site.arguments.at(-1)?.type ?? UNKNOWN);
  if (name === "map" || name === "array_map") return libraryType("Collection", elementOf(first?.type ?? UNKNOWN));
  // A chain that starts at one of these stays in the library.
  if (
    /^(DB|Db|Blueprint|response|redirect|Str|Carbon|now)$/.test(container.name) && receiver &&
    !/^(first|find|get|value)$/.test(name)
  ) return receiver;
  if (container.declared || container.arguments.length === 0) return UNKNOWN;
  return GIVES_ELEMENT.test(name) ? elementOf(container) : KEEPS_ELEMENTS.test(name) ? container : UNKNOWN;
}

/** ThinkPHP's provider.php may put the project's own class in place of the library's. */
function requestType({ resolver, scope }: Expression): Type {
  const own = resolver.shared(Globals).findClass("app.Request", scope.file);
  return own ? ownType(own) : libraryType("Request");
}

/** Which model signs in is a setting, and by convention it is this one. */
function userType({ resolver, scope }: Expression): Type {
  const user = ["App.Models.User", "App.User"].map((name) => resolver.shared(Globals).findClass(name, scope.file)).find(
    Boolean,
  );
  return user ? { ...ownType(user), isGuessed: true } : UNKNOWN;
}

/** ThinkPHP 5's `model('Order')` looks in the caller's module, and then in `common`. */
function namedModel(name: Expression): Type {
  const { resolver, scope: { file } } = name;
  const [written = "", module = file.outline.namespace.split(".")[1]] = name.text.split("/").reverse();
  const globals = resolver.shared(Globals);
  const declared = [
    written,
    `app.${module}.model.${written.replaceAll("_", "")}`,
    `app.common.model.${written.replaceAll("_", "")}`,
  ]
    .map((full) => globals.findClass(full, file)).find(Boolean);
  return declared ? ownType(declared) : UNKNOWN;
}

/** The type of a closure's parameter in a call of a library's function. */
export function libraryLambdaParameter(call: Expression, argument: number, position: number): Type {
  const { name, receiver, resolver } = call;
  if (position > 0) return UNKNOWN;
  const subject = (receiver ?? call.argument(argument === 0 ? 1 : 0))?.type ?? UNKNOWN;
  const model = receiver && modelOf(resolver, subject);
  if (!model) return name === "tap" ? subject : subject.declared ? UNKNOWN : elementOf(subject);
  if (name.startsWith("chunk")) return libraryType("Collection", model);
  if (/^(each|(creat|updat|sav|delet|restor)(ing|ed))$/.test(name)) return model;
  // These hand over a query of another table.
  return /has|exists|join|^with|In$|Sub$/i.test(name) ? libraryType("Builder") : libraryType("Builder", model);
}

/** The texts and arrays that PHP's own functions build. */
export function libraryValue(site: Expression): Expression | undefined {
  const { name, direct } = site;
  const { on, form, arguments: given = [] } = site.use!;
  if (name === "get" && site.receiver?.name === "Env") return site.argument(1);
  if (on !== undefined || form !== "call") return undefined;
  if (KEEPS_TEXT.test(name)) return site.argument(0);
  if (name === "env") return site.argument(1);
  if (name === "config") return settingAt(site.argument(0)?.constant ?? "", site) ?? site.argument(1);
  if (name === "array_merge") return direct.sibling({ entries: given.map((value) => [null, value]) });
  if (name !== "sprintf") return undefined;
  const parts = site.argument(0)?.text.split(/(%[sd])/).map((piece, index): Value =>
    index % 2 ? given[(index + 1) / 2] ?? null : piece
  );
  return parts && direct.sibling({ parts });
}

/** The value that config/SECTION.php gives the rest of a key. */
function settingAt(key: string, { resolver, scope }: Expression): Expression | undefined {
  const [section, ...path] = key.split(".");
  const module = resolver.program.fileAt(`${scope.file.project}/config/${section}.php`)?.declared[0];
  const settings = module && resolver.expression(module.symbol.value ?? null, module);
  return path.reduce((array, name) => array?.entry(name), settings);
}
