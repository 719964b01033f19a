/** A stale mention, as replies give it. */

import type { MentionKind } from "../../documents/stored.ts";

export interface Finding {
  path: string;
  line: number;
  kind: MentionKind;
  mention: string;
  suggestions: string[];
  /** Later lines of the document with the same mention. */
  other_lines: number[];
}

/** `OrderService.close (near: OrderService.closeOrder)`, for a line of a reply. */
export function findingLabel({ mention, suggestions }: Finding): string {
  return suggestions.length > 0 ? `${mention} (near: ${suggestions.join(", ")})` : mention;
}
