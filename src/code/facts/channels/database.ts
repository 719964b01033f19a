import type { Channel } from "../channel.ts";
import type { Fact } from "../fact.ts";
import { nearestTo } from "../nearest.ts";

export const database: Channel = {
  normalise: (key) => key.toLowerCase(),
  // A link to each column would bury the calls. Columns are looked up by key.
  relationOf: ({ key, access }) => key.includes(".") ? undefined : access ?? "reads",
  choose: (consumer, providers) => {
    const definitions = providers.filter(isDefinition);
    const nearest = nearestTo(consumer, definitions.length > 0 ? definitions : providers);
    // A table is often defined once for each SQL dialect. The best commented one stands for all.
    return [nearest.find(({ symbol }) => symbol.symbol.doc) ?? nearest[0]!];
  },
};

/** DDL, as against an entity. */
export function isDefinition({ symbol: { kind } }: Fact): boolean {
  return kind === "table" || kind === "column";
}
