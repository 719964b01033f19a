import { inOwnRepository } from "../nearest.ts";
import type { Channel } from "../channel.ts";

export const rpc: Channel = {
  // Generated stubs spell a method by their own language's habits.
  normalise: (key) => key.toLowerCase().replaceAll("_", ""),
  relationOf: () => "invokes",
  choose: inOwnRepository,
};
