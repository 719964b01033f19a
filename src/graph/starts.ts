/** Chooses where a traversal starts: from the ranking of the code, and from the labels of the graph. */

import type { CodeIndex } from "../code/code_index.ts";
import type { Ranking } from "../code/ranking/ranker.ts";
import { namedSymbols } from "../code/ranking/named.ts";
import type { Domain } from "../documents/domains.ts";
import { baseName } from "../files/paths.ts";
import { isAccessorLabel, isFileLabel, labelTerms, nameInLabel } from "./labels.ts";
import type { Network, Vertex } from "./network.ts";

export interface Start {
  vertex: Vertex;
  /** Up to 1 for a match of words, and above it for one by name. */
  score: number;
}

export interface Starts {
  /** Best first. */
  starts: Start[];
  /** Everything that the query names, which may be far more than `starts`. */
  named: Set<Vertex>;
  terms: string[];
}

const MOST_STARTS = 10;
const MOST_NAMED = 30;
const NAMED = 2;
const MINOR_SHARE = 0.3;
/** For a file or a getter, whose label says no more than a class's or a field's does. */
const PLAIN_SHARE = 0.5;
/** The label match that counts as much as the best symbol does. */
const GOOD_LABEL_MATCH = 0.6;
/** Starts below this share of the best one by words are left out. */
const CUT_OFF = 0.3;
const ONE_NAME = /^[\w$.#:/{}()?=&-]+$/;
const PLAIN_WORD = /^[a-z]+$/;
const IDENTIFIER = /[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*/g;
const DATA_KINDS = new Set(["field", "column", "accessor", "variable"]);

/** A name or URL that is no plain word asks only for the symbols of that name, so words matter only if there are none. */
export function rankForStarts(code: CodeIndex, query: string, keywords = ""): Ranking {
  const named = ONE_NAME.test(query) && !PLAIN_WORD.test(query) ? code.ranker.rankByName(query, MOST_NAMED) : undefined;
  return named?.hits.length ? named : code.rank(query, MOST_NAMED, { keywords });
}

/** `domains` lend their English keys to a query that names them, for when no code is ranked. */
export function findStarts(
  network: Network,
  query: string,
  ranking: Ranking | undefined,
  domains: () => Domain[],
): Starts {
  const symbols = ranking ? namedSymbols(query, network.structure!) : new Set<number>();
  const fromCode = ranking ? rankedStarts(network, symbols, ranking) : [];
  const keys = fromCode.length > 0 || !network.graph ? [] : englishKeys(query, domains());
  const terms = [...new Set([...labelTerms(query), ...labelTerms(keys.join(" "))])];
  const found = [...fromCode, ...labelledStarts(network, query, terms, fromCode.length > 0)]
    .sort((a, b) => b.score - a.score);
  const isUseful = ({ vertex, score }: Start): boolean =>
    !network.isPlumbing(vertex) || (score > 1 && network.kindOf(vertex) !== "constructor");
  const seen = new Set<Vertex>();
  const distinct = found.filter(({ vertex }) => seen.size < seen.add(vertex).size).filter(isUseful);
  const named = distinct.filter(({ score }) => score > 1);
  // A query that is one name asks for the symbols of that name, unless it is a plain word and they are only fields.
  const isPlainWord = PLAIN_WORD.test(query) && named.every(({ vertex }) => DATA_KINDS.has(network.kindOf(vertex)));
  const isOneName = ONE_NAME.test(query) && !isPlainWord;
  const floor = CUT_OFF * Math.min(1, distinct[0]?.score ?? 0);
  const starts = named.length > 0 && isOneName
    ? named.slice(0, MOST_NAMED)
    : distinct.filter(({ score }) => score >= floor).slice(0, MOST_STARTS);
  // The ranking takes a very common name for mere words.
  const common = isOneName && symbols.size === 0 ? network.structure?.find(query) ?? [] : [];
  return { starts, named: new Set([...named.map(({ vertex }) => vertex), ...symbols, ...common]), terms };
}

function englishKeys(query: string, domains: Domain[]): string[] {
  const isNamed = (name: string): boolean => query.includes(name.slice(0, 2)) || name.includes(query);
  return domains.filter(({ path }) => path.split("/").some(isNamed)).flatMap(({ englishKeys }) => englishKeys);
}

function rankedStarts(network: Network, named: Set<number>, { hits }: Ranking): Start[] {
  const best = hits[0]?.score ?? 1;
  return hits.map(({ id, score }) => ({
    vertex: nodeInWindow(network, id) ?? id,
    score: score / best + (named.has(id) ? NAMED : 0),
  }));
}

/** Where no parser read a file, the ranking gives a run of lines, and only the graph knows what is declared there. */
function nodeInWindow({ graph, structure }: Network, symbol: number): Vertex | undefined {
  if (!graph || structure!.kindOf(symbol) !== "window") return undefined;
  const [first, last] = [structure!.startLineOf(symbol), structure!.endLineOf(symbol)];
  const away = (node: number): number => Math.abs(graph.lineOf(node) - (first + last) / 2);
  const [node] = graph.nodesIn(structure!.pathOf(symbol))
    .filter((node) => graph.lineOf(node) <= last && !isFileLabel(graph.labelOf(node)))
    .sort((a, b) => away(a) - away(b));
  return node === undefined ? undefined : ~node;
}

function labelledStarts(network: Network, query: string, terms: string[], codeIsRanked: boolean): Start[] {
  const { graph } = network;
  if (!graph) return [];
  const names = namesIn(query);
  const scored: { node: number; score: number }[] = [];
  graph.labels.score(terms, (node, score, whole) => {
    // The ranking has judged parsed code by much more than its labels.
    const isRanked = codeIsRanked && network.isParsed(node);
    if (isRanked && !whole) return;
    const label = graph.labelOf(node);
    const owner = names.size > 0 ? names.get(nameInLabel(label).toLowerCase()) : undefined;
    const isNamed = owner !== undefined && graph.idOf(node).toLowerCase().includes(owner);
    if (isRanked && !isNamed) return;
    const share = (graph.isMinor(node) ? MINOR_SHARE : 1) *
      (isFileLabel(label) || isAccessorLabel(label) ? PLAIN_SHARE : 1);
    const byWords = share * (codeIsRanked ? Math.min(1, score / GOOD_LABEL_MATCH) : Math.min(1, score));
    scored.push({ node, score: byWords + (isNamed ? NAMED - Number(codeIsRanked) / 2 : 0) });
  });
  return scored.sort((a, b) => b.score - a.score || a.node - b.node)
    .filter(({ score }, rank) => rank < MOST_NAMED || score > 1)
    .map(({ node, score }) => ({ vertex: network.vertexOf(node), score }));
}

/** The lower-case names in a query, each with the owner that the query gives it, as in `Owner.name`, or "". */
function namesIn(query: string): Map<string, string> {
  const names = new Map<string, string>();
  const whole = nameInLabel(query);
  for (const name of query.replace(/#|::/g, ".").match(IDENTIFIER) ?? []) {
    // Among other words, a plain word is a subject and not a name.
    if (name !== whole && !/[a-z][A-Z]|\w[_.]\w/.test(name)) continue;
    const parts = name.toLowerCase().split(".");
    names.set(parts.at(-1)!, parts.at(-2) ?? "").set(name.toLowerCase(), "");
  }
  if (whole.includes("/") && isFileLabel(whole)) names.set(baseName(whole).toLowerCase(), "");
  return names;
}
