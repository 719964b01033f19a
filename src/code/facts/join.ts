/** Links each consumer to its providers. Nothing here knows a language, so any of them reaches any other. */

import type { Program } from "../resolving/program.ts";
import type { Channel, Match, Services } from "./channel.ts";
import { database, isDefinition } from "./channels/database.ts";
import { CHANNELS } from "./channels/table.ts";
import type { Fact } from "./fact.ts";

export function joinFacts(program: Program, facts: readonly Fact[], services: Services): void {
  for (const [name, ofChannel] of Map.groupBy(facts, ({ channel }) => channel)) {
    const channel = CHANNELS[name];
    const providers = ofChannel.filter(({ role }) => role === "provides");
    const consumers = ofChannel.filter((fact) => fact.role === "consumes" && channel.relationOf?.(fact));
    const match = channel.matcher?.(providers, services) ?? matcherByKey(channel, providers);
    for (const ofScope of Map.groupBy(consumers, ({ scope }) => scope).values()) {
      match(ofScope).forEach((matches, index) => {
        const consumer = ofScope[index]!;
        for (const { provider, certainty } of matches) {
          const weakest = [consumer.certainty, provider.certainty].includes("guessed") ? "guessed" : certainty;
          program.link(consumer.symbol, provider.symbol, channel.relationOf!(consumer)!, consumer.line, weakest);
        }
      });
    }
    if (channel === database) linkEntities(program, providers);
  }
}

function matcherByKey(channel: Channel, providers: readonly Fact[]): (consumers: readonly Fact[]) => Match[][] {
  const byKey = Map.groupBy(providers, ({ normalKey }) => normalKey);
  return (consumers) =>
    consumers.map((consumer) => {
      const sameKey = byKey.get(consumer.normalKey);
      const chosen = sameKey ? channel.choose?.(consumer, sameKey) ?? sameKey : [];
      return chosen.map((provider) => ({ provider, certainty: "resolved" }));
    });
}

/** An entity refers to its table's definition, and each field to its column's. */
function linkEntities(program: Program, providers: readonly Fact[]): void {
  const entities = providers.filter((fact) => !isDefinition(fact));
  matcherByKey(database, providers.filter(isDefinition))(entities).forEach(([match], index) => {
    const { symbol, line, certainty } = entities[index]!;
    if (match) program.link(symbol, match.provider.symbol, "references", line, certainty);
  });
}
