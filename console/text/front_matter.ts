/** One block of `key: value` lines, or the two that a refined document may have. */
const FRONT_MATTER = /^(?:\s*---\n(?=[^\n:：#]{1,40}[:：])[^]*?\n---(?:\n|$)){1,2}/;
const SHOWN_FIELDS = /^(?:domain|type|status|updated)[:：] *(.+)$/gm;

/** Blank lines stand in for the front matter, so that the body keeps its line numbers. */
export function splitFrontMatter(text: string): { labels: string[]; body: string } {
  const front = FRONT_MATTER.exec(text)?.[0] ?? "";
  return {
    labels: [...new Set([...front.matchAll(SHOWN_FIELDS)].map(([, value]) => value!))],
    body: front.replace(/.+/g, "") + text.slice(front.length),
  };
}
