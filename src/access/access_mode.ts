/** Who a server answers, and how that is said to the person who runs it. */

import { PRODUCT } from "../base/product.ts";

/** `token`: whoever has one. `open`: everyone. `local`: its own machine. */
export type AccessMode = "token" | "open" | "local";

export const HOW_TO_ADMIT =
  `To let others in, give each a token with \`${PRODUCT} token add NAME\`, or start with --open to let everyone read.`;

export const ACCESS_SUMMARY: Record<AccessMode, string> = {
  token: "Callers need a token.",
  open: `Anyone who can reach the port can read every KB. \`${PRODUCT} token add NAME\` closes it.`,
  local: `There is no token, so only this machine is answered. ${HOW_TO_ADMIT}`,
};
