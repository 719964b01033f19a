/** Every word of the console's own, in English and in Chinese. */

import { ask } from "./messages/ask.ts";
import { common } from "./messages/common.ts";
import { operating } from "./messages/operating.ts";
import { read } from "./messages/read.ts";
import { see } from "./messages/see.ts";
import { language } from "./preferences.ts";

export const t = { ...common, ...ask, ...read, ...see, ...operating };

/** Such as "3 minutes ago". */
export function timeAgo(seconds: number): string {
  const units = [["day", 86_400], ["hour", 3_600], ["minute", 60]] as const;
  const [unit, length] = units.find(([, length]) => seconds >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(language).format(-Math.floor(Math.max(0, seconds) / length), unit);
}
