/** The texts that .NET's own functions build. */

import { has, type Value } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";

export function libraryValue(site: Expression): Expression | undefined {
  const { name, receiver, direct } = site;
  const given = site.use!.arguments ?? [];
  if (/^(ToString|Trim(Start|End)?)$/.test(name)) return receiver;
  if (/^(Name|FullName)$/.test(name) && receiver?.type.name === "Class") return direct.sibling(receiver.namedType.name);
  if (name === "Name" && receiver?.name === "GetType") {
    return direct.sibling((receiver.receiver?.direct ?? direct.sibling({ self: "this" })).type.name || null);
  }
  if (receiver?.name.toLowerCase() !== "string") return undefined;
  if (name === "Empty") return direct.sibling("");
  if (name === "Concat") return direct.sibling({ parts: given });
  if (name === "Join") return joined(site);
  if (name !== "Format") return undefined;
  const parts = site.argument(0)?.text.split(/\{(\d+)[^{}]*\}/)
    .map((piece, index): Value => index % 2 ? given[Number(piece) + 1] ?? null : piece);
  return parts && direct.sibling({ parts });
}

/** Only a list that is written out has a known text. It may be what a caller passes for `params`. */
function joined(call: Expression): Expression | undefined {
  const [separator, list, ...more] = call.arguments;
  if (!list) return undefined;
  const { value, scope, caller } = list;
  const isSpread = has(value, "parameter") && caller && scope.symbol.parameters![value.parameter]!.rest;
  const given = isSpread ? caller.arguments.slice(value.parameter) : [list, ...more];
  return call.direct.sibling(given.flatMap(({ items }) => items).map(({ text }) => text).join(separator!.text));
}
