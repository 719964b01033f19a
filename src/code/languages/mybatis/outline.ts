/** MyBatis mapper XML: the mapper, its statements, and the fragments and tables that each one uses. */

import type { Outline, OutlineSymbol, Use } from "../../outline.ts";
import { addText, oneLine, type SourceText } from "../../parsing/source_text.ts";

const MAPPER = /<mapper\s[^<>]*?namespace\s*=\s*["']\s*([^"'\s]+)/;
const COMMENT = /<!--([^]*?)(?:-->|$)/g;
const ELEMENT = /<(select|insert|update|delete|sql|resultMap)\s([^<>]*?)(?:\/>|>([^]*?)(?:<\/\1\s*>|$))/g;
const REFERENCE = /\b(?:refid|resultMap|extends|select)\s*=\s*["']([\w.]+)["']/g;
const TABLE = /\b(?:from|join|into|update)\s+(?:`?\w+`?\.)?[`"]?(\w+)/gi;

export function outlineMyBatis(source: SourceText): Outline {
  const found = MAPPER.exec(source.text)!;
  const namespace = found[1]!;
  const mapper = source.wholeFile("module", namespace.slice(namespace.lastIndexOf(".") + 1));
  mapper.line = source.lineAt(found.index);
  mapper.signature = `<mapper namespace="${namespace}">`;
  const symbols = [mapper];
  const code = source.text.replace(COMMENT, (comment) => " ".repeat(comment.length));
  for (const { 0: element, 1: tag, 2: attributes, 3: body = "", index } of code.matchAll(ELEMENT)) {
    const name = /\bid\s*=\s*["']([^"']+)/.exec(attributes!)?.[1];
    if (!name) continue;
    const symbol = source.symbol("statement", name, 0, { start: index, end: index + element.length });
    symbol.signature = oneLine(`<${tag} ${attributes}>`);
    addText(symbol, "strings", oneLine(body.replace(/<\/?[a-zA-Z][^<>]*>|<!\[CDATA\[|\]\]>/g, " "), Infinity));
    const usesOf = (pattern: RegExp, form: Use["form"]): Use[] =>
      [...element.matchAll(pattern)]
        .filter((match) => match.index > 1)
        .map((match) => ({ form, name: match[1]!, line: source.lineAt(index + match.index) }));
    const uses = [...usesOf(REFERENCE, "read"), ...usesOf(TABLE, "type")];
    if (uses.length > 0) symbol.uses = uses;
    symbols.push(symbol);
  }
  attachComments(source, symbols);
  return { namespace, imports: [], symbols };
}

function attachComments(source: SourceText, [mapper, ...statements]: OutlineSymbol[]): void {
  for (const { 0: comment, 1: inside, index } of source.text.matchAll(COMMENT)) {
    const [first, last] = [source.lineAt(index), source.lineAt(index + comment.length)];
    const next = statements.find(({ endLine }) => endLine >= first);
    if (next && next.line === last + 1) [next.doc, next.startLine] = [inside!.trim(), first];
    else addText(next && next.line <= first ? next : mapper!, "comments", inside!.trim());
  }
}
