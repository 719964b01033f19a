/**
 * Writes Markdown blocks. Text is escaped only where it would change the outline, since a backslash inside a name
 * would hide it from search and from masking.
 */

const OPENS_BLOCK = /^(?:#|```|~~~|<!--|\||>|[-=]+$)/;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The lines that have text, each with its spaces evened out. */
export function linesOf(text: string): string[] {
  return text.split(/[\n\r\v\f\u2028\u2029]/).map(oneLine).filter(Boolean);
}

export function paragraph(text: string): string {
  return linesOf(text).map((line) => OPENS_BLOCK.test(line) ? `\\${line}` : line).join("\n");
}

export function heading(level: number, text: string): string {
  const line = oneLine(text);
  return line && `${"#".repeat(Math.min(level, 6))} ${line}`;
}

export function codeBlock(code: string): string {
  if (code.trim() === "") return "";
  const longestRun = code.matchAll(/`+/g).reduce((longest, [run]) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const lines = code.replace(/\r\n?/g, "\n").replace(/^\n+/, "").trimEnd();
  return `${fence}\n${withoutMarks(lines)}\n${fence}`;
}

/** Indents the lines of verbatim text that would pass for a page or sheet mark. */
export function withoutMarks(text: string): string {
  return text.replace(/^(?=<!-- (?:page|sheet) )/gm, " ");
}

/** `marker` is "-" or a number with its dot. */
export function listItem(marker: string, blocks: string[]): string {
  const content = blocks.filter(Boolean).join("\n");
  return content && `${marker} ${content.replaceAll("\n", `\n${" ".repeat(marker.length + 1)}`)}`;
}

export function quote(blocks: string[]): string {
  const content = joinBlocks(blocks);
  return content && `> ${content.replaceAll("\n", "\n> ")}`;
}

/** Only an address that leads somewhere from outside the file is kept. */
export function link(text: string, address: string): string {
  const label = text.trim();
  if (!/^(https?|ftp|mailto):/i.test(address) || label === "" || address.includes(label)) return text;
  return text.replace(label, () => `[${label}](${address.replaceAll(" ", "%20")})`);
}

/** A picture is its description. */
export function image(description: string): string {
  const line = oneLine(description);
  return line && ` [Image: ${line}] `;
}

export function struck(text: string): string {
  const words = text.trim();
  return words ? text.replace(words, () => `~~${words}~~`) : text;
}

export const COMMENT_START = /(?= \[Comment\b)/;

export function comment(text: string, author = ""): string {
  const line = oneLine(text);
  return line && ` [Comment${author.trim() && ` by ${oneLine(author)}`}: ${line}] `;
}

export function joinBlocks(blocks: string[]): string {
  return blocks.filter(Boolean).join("\n\n");
}
