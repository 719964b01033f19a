import type { Channel } from "../channel.ts";

export const config: Channel = {
  // `Order:TimeoutMinutes`, `order.timeout-minutes` and `ORDER__TIMEOUT_MINUTES` are one key.
  normalise: (key) => key.toLowerCase().replace(/__|[:/[]/g, ".").replace(/[-_\]]/g, ""),
};
