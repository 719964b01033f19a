/** The texts that .NET's own functions build. */

import type { Value } from "../../outline.ts";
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
  if (name !== "Format") return undefined;
  const parts = site.argument(0)?.text.split(/\{(\d+)[^{}]*\}/)
    .map((piece, index): Value => index % 2 ? given[Number(piece) + 1] ?? null : piece);
  return parts && direct.sibling({ parts });
}
