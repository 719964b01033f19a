export interface FrontMatter {
  /** With keys in lower case. */
  fields: Map<string, string>;
  /** The index of the first line after it. */
  bodyStart: number;
}

const LONGEST_BLOCK = 200;
const FIELD = /^([\p{L}_][\p{L}\p{N}_ -]{0,40})[:：](.*)$/u;
const FIELD_CONTINUATION = /^(\s|- |#|$)/;

/** Refining a page puts a new block in front of the one that it had. The newer one wins. */
export function readFrontMatter(lines: readonly string[]): FrontMatter {
  const fields = new Map<string, string>();
  return { fields, bodyStart: readBlock(lines, readBlock(lines, 0, fields), fields) };
}

/**
 * Adds the fields of the block at `start`, if there is one, and returns the index of the line after it.
 * Models write these blocks, and often not as valid YAML, so each line is taken as `key: value`.
 */
function readBlock(lines: readonly string[], start: number, fields: Map<string, string>): number {
  let opening = start;
  while (lines[opening]?.trim() === "") opening++;
  if (lines[opening]?.trimEnd() !== "---" || !FIELD.test(lines.slice(opening + 1, opening + 4).find(Boolean) ?? "")) {
    return start;
  }
  const following = lines.slice(opening + 1, opening + 1 + LONGEST_BLOCK);
  const length = following.findIndex((line) => /^(---|\.\.\.)\s*$/.test(line));
  if (length < 0) return start;
  const block = following.slice(0, length);
  // After the first block, two rules with prose between them are more likely than front matter.
  if (start > 0 && !block.every((line) => FIELD.test(line) || FIELD_CONTINUATION.test(line))) return start;
  const found = new Map<string, string>();
  let key = "";
  for (const line of block) {
    const field = FIELD.exec(line);
    if (field) found.set(key = field[1]!.trim().toLowerCase(), field[2]!.trim().replace(/^[|>][+-]?$/, ""));
    else if (/^(\s|- )/.test(line)) found.set(key, `${found.get(key) ?? ""} ${line.trim().replace(/^- /, "")}`.trim());
  }
  for (const [name, value] of found) {
    if (!fields.get(name)) fields.set(name, value.replace(/^(["'])(.*)\1$/, "$2"));
  }
  return opening + length + 2;
}
