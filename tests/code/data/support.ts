import type { ChannelName, Role } from "../../../src/code/facts/fact.ts";
import type { Structure } from "../../../src/code/structure/structure.ts";

/** The keys of a channel by their symbols, in the order of their lines. A write has a "!", and a guess a "?". */
export function keysBySymbol(structure: Structure, channel: ChannelName, role: Role = "consumes") {
  const facts = structure.facts.inChannel(channel, role).sort((a, b) => a.line - b.line);
  const groups = Map.groupBy(facts, ({ symbol }) => structure.qualifiedNameOf(symbol));
  return Object.fromEntries([...groups].map(([name, own]) => {
    const keys = own.map(({ key, access, certainty }) =>
      key + (access === "writes" ? "!" : "") + (certainty === "guessed" ? "?" : "")
    );
    return [name, [...new Set(keys)].join(" ")];
  }));
}
