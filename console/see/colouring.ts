import type { AnswerNode } from "../../src/graph/answer.ts";
import { t } from "../core/messages.ts";
import { layerOf } from "./layers.ts";

export interface Colouring {
  /** The name of a CSS variable. */
  hueOf(node: AnswerNode): string;
  legend: { name: string; hue: string }[];
}

/** The style sheet has one more, a grey for the rest. */
const HUES = 7;

/** Hues go to groups in the order that they appear, so an expansion changes no colour. */
export function colouring(nodes: AnswerNode[], by: "kind" | "domain"): Colouring {
  // A domain is given as a path or only as its leaf.
  const groupOf = (node: AnswerNode): string => by === "kind" ? kindOf(node) : node.domain.split("/").at(-1)!;
  const named = [...new Set(nodes.map(groupOf))].filter(Boolean).slice(0, HUES);
  const hueOfGroup = (group: string): string => `--hue-${named.includes(group) ? named.indexOf(group) : HUES}`;
  const hasRest = nodes.some((node) => !named.includes(groupOf(node)));
  return {
    hueOf: (node) => hueOfGroup(groupOf(node)),
    legend: [...named, ...hasRest ? [t.other] : []].map((name) => ({ name, hue: hueOfGroup(name) })),
  };
}

/** Most nodes are methods, so those are told apart by their tier. */
function kindOf({ kind, source_file: path, routes }: AnswerNode): string {
  const layer = /^(method|function|statement)$/.test(kind) ? layerOf({ kind, path, routes }) : "code";
  return layer === "code" ? t.kind(kind) : t.layers[layer];
}
