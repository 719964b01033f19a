/**
 * Changes JSON text in place. Parsing and printing it again would round other tools' large numbers, reorder keys that
 * look like numbers, and undo a person's layout.
 */

import { type ArrayNode, type MemberNode, type ObjectNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import { isRecord } from "./json_file.ts";

type Node = MemberNode | ValueNode;

interface Source {
  text: string;
  /** One level of indentation; empty within a value that stands on one line. */
  step: string;
  lineBreak: string;
}

/** A member or element of the result, with the one in the source that it stands for. */
interface Item {
  text: string;
  node?: Node;
}

const startOf = ({ loc }: Node): number => loc.start.offset;
const endOf = ({ loc }: Node): number => loc.end.offset;

function textOf({ text }: Source, node: Node): string {
  return text.slice(startOf(node), endOf(node));
}

/** The value as `JSON.stringify` prints it, for comparing. */
function canonical(source: Source, node: ValueNode): string {
  return JSON.stringify(JSON.parse(textOf(source, node)));
}

function print({ step, lineBreak }: Source, value: unknown, indent: string): string {
  return JSON.stringify(value, null, step).replaceAll("\n", lineBreak + indent);
}

function memberItems(source: Source, { members }: ObjectNode, wanted: object, indent: string): Item[] {
  const keyOf = ({ name }: MemberNode): string => name.type === "String" ? name.value : name.name;
  const values = new Map(Object.entries(wanted).filter(([, value]) => value !== undefined));
  // Of a key that stands twice, the last one counts.
  const counting = new Map(members.map((node) => [keyOf(node), node]));
  const kept = members.filter((node) => values.has(keyOf(node))).map((node) => {
    if (counting.get(keyOf(node)) !== node) return { node, text: textOf(source, node) };
    const name = source.text.slice(startOf(node), startOf(node.value));
    return { node, text: name + rewrite(source, node.value, values.get(keyOf(node)), indent) };
  });
  const added = [...values].filter(([key]) => !counting.has(key))
    .map(([key, value]) => ({ text: `${JSON.stringify(key)}: ${print(source, value, indent)}` }));
  return [...kept, ...added];
}

function elementItems(source: Source, { elements }: ArrayNode, wanted: unknown[], indent: string): Item[] {
  const byValue = Map.groupBy(elements.map(({ value }) => value).reverse(), (node) => canonical(source, node));
  return wanted.map((value) => {
    const node = byValue.get(JSON.stringify(value))?.pop();
    return { node, text: node ? textOf(source, node) : print(source, value, indent) };
  });
}

function childrenOf(node: ValueNode): Node[] {
  return node.type === "Object" ? node.members : node.type === "Array" ? node.elements.map(({ value }) => value) : [];
}

function rewrite(source: Source, node: ValueNode, wanted: unknown, indent: string): string {
  if (canonical(source, node) === JSON.stringify(wanted)) return textOf(source, node);
  const { text, lineBreak } = source;
  const children = childrenOf(node);
  if (children.length === 0) return print(source, wanted, indent);

  const opening = text.slice(startOf(node), startOf(children[0]!));
  const innerIndent = /\n([ \t]*)$/.exec(opening)?.[1];
  const inner = innerIndent === undefined ? { ...source, step: "" } : source;
  const items = node.type === "Object" && isRecord(wanted)
    ? memberItems(inner, node, wanted, innerIndent ?? indent)
    : node.type === "Array" && Array.isArray(wanted)
    ? elementItems(inner, node, wanted, innerIndent ?? indent)
    : [];
  if (items.length === 0) return print(source, wanted, indent);

  const gapBefore = new Map<Node | undefined, string>(
    children.slice(1).map((child, at) => [child, text.slice(endOf(children[at]!), startOf(child))]),
  );
  const newGap = innerIndent === undefined ? ", " : `,${lineBreak}${innerIndent}`;
  const body = items.map((item, at) => (at === 0 ? opening : gapBefore.get(item.node) ?? newGap) + item.text);
  return body.join("") + text.slice(endOf(children.at(-1)!), endOf(node));
}

/** Valid JSON `text`, changed as little as it takes to hold `wanted`. New values follow the text's layout. */
export function editJsonText(text: string, wanted: unknown): string {
  // A space in place of a byte order mark keeps every offset.
  const root = parse(text.replace(/^\uFEFF/, " ")).body;
  const step = /\n([ \t]+)"/.exec(text)?.[1] ?? "  ";
  const edited = rewrite({ text, step, lineBreak: text.includes("\r\n") ? "\r\n" : "\n" }, root, wanted, "");
  return text.slice(0, startOf(root)) + edited + text.slice(endOf(root));
}
