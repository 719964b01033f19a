import type { Channel } from "../channel.ts";
import type { Fact } from "../fact.ts";

export const message: Channel = {
  normalise: (key) => key,
  relationOf: () => "notifies",
  choose: (sender, listeners) => listeners.filter((listener) => hears(listener, sender)),
};

function hears(listener: Fact, sender: Fact): boolean {
  if (listener.type && sender.type && listener.type !== sender.type) return false;
  if (listener.broker && sender.broker && listener.broker !== sender.broker) return false;
  return !listener.tags?.length || !sender.tags?.length || sender.tags.some((tag) => listener.tags!.includes(tag));
}
