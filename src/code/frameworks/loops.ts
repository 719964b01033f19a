/** Reads a call in a loop over a table that the source writes out. */

import { has } from "../outline.ts";
import type { Expression } from "../resolving/expression.ts";
import { Flow, placeOf } from "../resolving/flow.ts";

/** Gives an argument's value in one turn of a loop. */
export type Turn = (argument: Expression) => Expression;

/** A call in a loop over a written table, such as one of routes, runs once for each row. Any other runs once. */
export function turnsOf(call: Expression): Turn[] {
  const rowOf = ({ direct, receiver }: Expression): Expression | undefined =>
    has(direct.value, "elementOf") && direct.value.position !== undefined
      ? direct.sibling(direct.value.elementOf)
      : receiver;
  const given = [...call.arguments, ...call.entries.map(([, value]) => value)];
  const variable = given.map(rowOf).find((row) => row && has(row.direct.value, "elementOf"));
  const rows = variable ? call.resolver.shared(Flow).sourcesOf(variable) : [];
  if (!variable || rows.length === 0) return [(argument) => argument];
  const fields = [...variable.type.declared?.members?.keys() ?? []];
  return rows.map((row) => (argument) => {
    const { direct: { value }, name } = argument;
    const own = rowOf(argument);
    if (!own || placeOf(own) !== placeOf(variable)) return argument;
    if (has(value, "elementOf")) return row.items[value.position!] ?? argument;
    const key = argument.argument(0)?.constant ?? name;
    return row.entry(key) ?? row.argument(fields.indexOf(key)) ?? row.sibling(null);
  });
}
