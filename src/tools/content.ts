import type { CallToolResult } from "@modelcontextprotocol/client";

/** The text in the result of another server's tool. */
export function textOf({ content }: Pick<CallToolResult, "content">): string {
  return content.flatMap((block) => block.type === "text" ? [block.text] : []).join("\n");
}
