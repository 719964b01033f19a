import type { ChannelName, Role } from "../../../src/code/facts/fact.ts";
import type { Structure } from "../../../src/code/structure/structure.ts";

/** Each fact of a channel as "[method or access] key symbol [detail]", a guess with a "?". */
export function describedFacts(structure: Structure, channel: ChannelName, role: Role) {
  return structure.facts.inChannel(channel, role).map(({ method, access, key, symbol, detail, certainty }) =>
    [method || access, key, structure.nameOf(symbol), detail].filter(Boolean).join(" ") +
    (certainty === "guessed" ? "?" : "")
  ).sort();
}
