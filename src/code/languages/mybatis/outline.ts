/**
 * Mapper XML: the mapper, with its statements, fragments and result maps.
 *
 * The value of a statement or fragment is its SQL, in parts: texts that keep their line breaks, and the uses that
 * include fragments. A "read" names another statement, a "type" a class, and a "write" is a result map's property,
 * with its column as the argument and its class as the receiver.
 */

import type { Outline, OutlineSymbol, Use, Value } from "../../outline.ts";
import { addText, moduleName, oneLine, type SourceText } from "../../parsing/source_text.ts";
import { descendants, isElement, parseXml, type XmlElement, type XmlText } from "../../parsing/xml.ts";
import { flattenSql } from "./dynamic_sql.ts";

const STATEMENT = /^(select|insert|update|delete|statement|procedure|sql|resultMap)$/;
const STATEMENT_ATTRIBUTES = ["resultMap", "extends", "select"];
const CLASS_ATTRIBUTES = [
  "parameterType",
  "parameterClass",
  "resultType",
  "resultClass",
  "type",
  "class",
  "ofType",
  "javaType",
];

export function outlineMyBatis(source: SourceText, path: string): Outline {
  const root = descendants(parseXml(source.text)).filter(isElement).find(({ name }) => /^(mapper|sqlMap)$/.test(name));
  const namespace = root?.attributes.namespace?.trim() ?? "";
  const mapper = source.wholeFile("module", namespace.slice(namespace.lastIndexOf(".") + 1) || moduleName(path));
  const symbols = [mapper];
  if (!root) return { namespace, imports: [], symbols };
  mapper.line = source.lineAt(root.start);
  mapper.signature = openingTag(source, root);
  const imports: Outline["imports"] = [];
  let comment: XmlText | undefined;
  for (const node of root.children) {
    if (node.kind === "text") continue;
    const { id, alias, type } = isElement(node) ? node.attributes : {} as XmlElement["attributes"];
    if (alias && type) imports.push({ local: alias, from: type, name: "*" });
    const symbol = isElement(node) && id && STATEMENT.test(node.name) ? statementOf(source, node, id) : undefined;
    if (symbol) symbols.push(symbol);
    if (comment && symbol && symbol.line <= source.lineAt(comment.end) + 1) {
      [symbol.doc, symbol.startLine] = [comment.text, source.lineAt(comment.start)];
    } else if (comment) addText(mapper, "comments", comment.text);
    comment = isElement(node) ? undefined : node;
  }
  if (comment) addText(mapper, "comments", comment.text);
  return { namespace, imports, symbols };
}

function openingTag(source: SourceText, { start, contentStart }: XmlElement): string {
  return oneLine(source.of({ start, end: contentStart }));
}

function statementOf(source: SourceText, element: XmlElement, id: string): OutlineSymbol {
  const symbol = source.symbol("statement", id.trim(), 0, element);
  symbol.signature = openingTag(source, element);
  const uses: Use[] = [];
  readNames(source, element, uses);
  for (const node of descendants(element.children)) if (node.kind === "comment") addText(symbol, "comments", node.text);
  if (element.name !== "resultMap") {
    const pieces = flattenSql(source, element.children, symbol.line);
    addText(symbol, "strings", oneLine(pieces.filter((piece) => typeof piece === "string").join(""), Infinity));
    symbol.value = {
      parts: pieces.map((piece) => typeof piece === "string" ? piece : uses.push(inclusion(source, piece)) - 1),
    };
  }
  if (uses.length > 0) symbol.uses = uses;
  return symbol;
}

function inclusion(source: SourceText, { attributes, children, start }: XmlElement): Use {
  const named = children.filter(isElement).map((
    { attributes: { name = "", value = "" } },
  ): [string, Value] => [name, value]);
  return { form: "read", name: attributes.refid?.trim() ?? "", line: source.lineAt(start), named };
}

/** `owner` is the use that names the class whose properties the element's children fill. */
function readNames(
  source: SourceText,
  { name: tag, attributes, children, start }: XmlElement,
  uses: Use[],
  owner?: number,
): void {
  const line = source.lineAt(start);
  const { property, column } = attributes;
  if (property && owner !== undefined && /^(id|result|association|collection)$/.test(tag)) {
    uses.push({
      form: "write",
      name: property,
      line,
      on: owner,
      arguments: column && /^(id|result)$/.test(tag) ? [column] : [],
    });
  }
  for (const name of STATEMENT_ATTRIBUTES.flatMap((attribute) => attributes[attribute]?.split(",") ?? [])) {
    uses.push({ form: "read", name: name.trim(), line });
  }
  let inner = /^(association|collection)$/.test(tag) ? undefined : owner;
  for (const attribute of CLASS_ATTRIBUTES) {
    const name = attributes[attribute]?.trim();
    if (!name || /^java\./.test(name)) continue;
    const use = uses.push({ form: "type", name, line, arguments: [attribute] }) - 1;
    if (/^(resultMap|association|collection)$/.test(tag) && !(attribute === "javaType" && attributes.ofType)) {
      inner = use;
    }
  }
  for (const child of children.filter(isElement)) readNames(source, child, uses, inner);
}
