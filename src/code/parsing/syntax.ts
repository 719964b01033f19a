/** A syntax tree of plain objects, without punctuation, and the ways to look into one. */

import type { OutlineSymbol } from "../outline.ts";
import { addText, commentText, type SourceText, type Span } from "./source_text.ts";

export interface Syntax extends Span {
  type: string;
  /** Its role in its parent, such as "name" or "body". */
  field: string;
  children: readonly Syntax[];
}

export const NO_CHILDREN: readonly Syntax[] = [];
/** Deeper nodes are left out, so that a chain of thousands of `+` cannot overflow the stack. */
export const MAX_DEPTH = 400;

export function field(node: Syntax | undefined, name: string): Syntax | undefined {
  return node?.children.find((child) => child.field === name);
}

export function childOfType(node: Syntax | undefined, type: string): Syntax | undefined {
  return node?.children.find((child) => child.type === type);
}

export function childrenOfType(node: Syntax | undefined, type: string): Syntax[] {
  return node?.children.filter((child) => child.type === type) ?? [];
}

/** Such as `// ===== 短信 =====`, which heads a group of members and describes none of them. */
const SECTION_BANNER = /^\/[/*]\s*(={4}|-{4})/;

export function isComment(node: Syntax): boolean {
  return node.type === "comment" || node.type === "line_comment" || node.type === "block_comment";
}

export function withoutComments(node: Syntax | undefined): Syntax[] {
  return node?.children.filter((child) => !isComment(child)) ?? [];
}

/**
 * Visits a list of statements or members. The comments just above a node, or after it on its line, become the doc
 * of the symbol that `visit` returns for it. All others are `owner`'s.
 */
export function visitDocumented(
  source: SourceText,
  nodes: readonly Syntax[],
  owner: OutlineSymbol | undefined,
  visit: (node: Syntax) => OutlineSymbol | undefined,
): void {
  const textOf = (comment: Syntax): string => commentText(source.of(comment));
  const giveToOwner = (comment: Syntax): void => owner && addText(owner, "comments", textOf(comment));
  let above: Syntax[] = [];
  let previous: OutlineSymbol | undefined;
  let previousEnd = -1;
  for (const node of nodes) {
    if (isComment(node)) {
      if (previousEnd < 0 || source.lineAt(previousEnd - 1) < source.lineAt(node.start)) above.push(node);
      else if (previous) previous.doc = `${previous.doc}\n${textOf(node)}`.trim();
      else giveToOwner(node);
      continue;
    }
    previousEnd = node.end;
    const symbol = previous = visit(node);
    let first = above.length;
    while (symbol && first > 0) {
      const comment = above[first - 1]!;
      const isOwnDoc = first === above.length && source.text.startsWith("/**", comment.start);
      if (!isOwnDoc && source.lineAt(comment.end) < symbol.startLine - 1) break;
      if (!isOwnDoc && SECTION_BANNER.test(source.of(comment))) break;
      symbol.startLine = source.lineAt(comment.start);
      first--;
    }
    if (above.length === 0) continue;
    if (symbol) symbol.doc = above.slice(first).map(textOf).join("\n");
    above.slice(0, first).forEach(giveToOwner);
    above = [];
  }
  above.forEach(giveToOwner);
}
