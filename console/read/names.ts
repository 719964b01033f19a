/** Finds the name under the pointer. A link around every name would treble the elements of a long file. */

const NAME = /[A-Za-z_$][\w$]*/g;
/** In a string or a settings file: a setting, a URL, a topic or `table.column`. */
const KEY = /[A-Za-z_/][\w./-]*\w/g;
const NOT_NAMES = ".hljs-keyword, .hljs-literal, .hljs-number";
const LONGEST_LINE = 2_000;

export interface PointedName {
  name: string;
  line: number;
  range: Range;
}

export function namesIn(text: string): string[] {
  return [...new Set(text.match(NAME))];
}

export function nameAt({ clientX: x, clientY: y, target }: MouseEvent): PointedName | undefined {
  const element = target as Element;
  const code = element.closest(".line > code");
  if (!code || element.matches(NOT_NAMES)) return undefined;
  const pattern = element.closest(".hljs-string, .hljs-attr, .hljs-variable") ? KEY : NAME;
  // A search's marks split a name among several nodes.
  const texts: Text[] = [];
  for (const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT); walker.nextNode();) {
    texts.push(walker.currentNode as Text);
  }
  function point(offset: number): [Text, number] {
    const node = texts.find(({ length }) => offset <= length || (offset -= length, false))!;
    return [node, offset];
  }
  for (const { 0: name, index } of code.textContent.slice(0, LONGEST_LINE).matchAll(pattern)) {
    const range = new Range();
    range.setStart(...point(index));
    range.setEnd(...point(index + name.length));
    const isUnder = [...range.getClientRects()].some(({ left, right, top, bottom }) =>
      left <= x && x <= right && top <= y && y <= bottom
    );
    if (isUnder) return { name, line: Number(code.parentElement!.dataset.line), range };
  }
}

/** Underlines it, in browsers that can style a range. */
export function underline(pointed: PointedName | undefined, area: HTMLElement): void {
  area.classList.toggle("pointing", pointed !== undefined);
  CSS.highlights?.set("name", new Highlight(...pointed ? [pointed.range] : []));
}
