/** Weighs the terms of each symbol and of each file. */

import type { Structure } from "../../structure/structure.ts";
import type { InvertedIndex } from "../inverted_index.ts";
import type { RankingSnapshot } from "../snapshot.ts";
import { FIELD, SATURATION } from "../weights.ts";
import type { Corpus } from "./corpus.ts";
import { IndexWriter, lengthShare } from "./index_writer.ts";
import { type AddTerms, LinkedText } from "./linked_text.ts";

/** The corpus's lists for a domain: of its path, and of its documents' headings. */
export interface DomainTerms {
  name: number;
  topics: number;
}

interface PostingsInput {
  structure: Structure;
  corpus: Corpus;
  domainsByFile: DomainTerms[][];
  priors: Float32Array;
  /** The symbols that are ranked. */
  symbolIds: Uint32Array;
  /** For each term's final number, its number in the corpus. */
  order: Uint32Array;
}

export function symbolIndex(input: PostingsInput): InvertedIndex {
  const { structure, corpus, domainsByFile, priors, symbolIds, order } = input;
  const writer = new IndexWriter(corpus.terms.length);
  const add: AddTerms = (list, weight) => writer.add(corpus.lists, list, weight);
  const addSummary = (id: number, weight: number): void =>
    add(corpus.summary(id), weight * lengthShare(corpus.lengthOf(corpus.summary(id)), SATURATION.summaryTerms));
  const isMember = (id: number): boolean => {
    const kind = structure.kindOf(id);
    return priors[id] === 0 || kind === "constant" || kind === "field" || kind === "column";
  };
  const linked = new LinkedText(structure, corpus);
  const membersByOwner = Map.groupBy(priors.keys().filter(isMember), (id) => structure.parentOf(id));
  symbolIds.forEach((id, item) => {
    const members = membersByOwner.get(id) ?? [];
    let length = corpus.bodyLength(id);
    for (const member of members) {
      length += corpus.lengthOf(corpus.name(member)) + corpus.lengthOf(corpus.summary(member));
    }
    const bodyShare = lengthShare(length, SATURATION.bodyTerms);
    add(corpus.name(id), FIELD.name);
    addSummary(id, FIELD.summary);
    add(corpus.prose(id), FIELD.prose * bodyShare);
    add(corpus.labels(id), FIELD.prose * bodyShare);
    add(corpus.code(id), FIELD.code * bodyShare);
    for (const member of members) {
      add(corpus.name(member), FIELD.members * bodyShare);
      add(corpus.summary(member), FIELD.members * bodyShare);
    }
    const file = structure.fileOf(id);
    const owner = structure.parentOf(id);
    add(owner < 0 ? corpus.fileName(file) : corpus.name(owner), FIELD.owner);
    if (owner >= 0) addSummary(owner, FIELD.owner);
    add(corpus.folder(file), FIELD.folder);
    for (const { name } of domainsByFile[file]!) add(name, FIELD.domain);
    linked.addTo(id, bodyShare, add);
    writer.close(item, SATURATION.half);
  });
  return writer.finish(order);
}

export function fileIndex({ structure, corpus, domainsByFile, order }: PostingsInput): InvertedIndex {
  const writer = new IndexWriter(corpus.terms.length);
  const add: AddTerms = (list, weight) => writer.add(corpus.lists, list, weight);
  domainsByFile.forEach((domains, file) => {
    const { start, end } = structure.symbolRange(file);
    let length = 0;
    for (let id = start; id < end; id++) {
      length += corpus.lengthOf(corpus.name(id)) + corpus.lengthOf(corpus.summary(id)) + corpus.bodyLength(id);
      for (const declaration of structure.overridden(id)) length += corpus.lengthOf(corpus.summary(declaration));
    }
    const share = lengthShare(length, SATURATION.fileTerms);
    for (let id = start; id < end; id++) {
      add(corpus.name(id), FIELD.name * share);
      add(corpus.summary(id), FIELD.summary * share);
      add(corpus.prose(id), FIELD.prose * share);
      add(corpus.labels(id), FIELD.prose * share);
      add(corpus.code(id), FIELD.code * share);
      for (const declaration of structure.overridden(id)) add(corpus.summary(declaration), FIELD.summary * share);
    }
    add(corpus.fileName(file), FIELD.name);
    add(corpus.folder(file), FIELD.owner);
    for (const { name } of domains) add(name, FIELD.name);
    for (const { topics } of domains) add(topics, FIELD.domainDocuments);
    writer.close(file, SATURATION.fileHalf);
  });
  return writer.finish(order);
}

/** Generated and vendored code is left out: its repeats would make a team's own words look common. */
export function frequenciesOf(
  { structure, corpus, symbolIds, order }: PostingsInput,
): Pick<RankingSnapshot, "documentFrequencies" | "rankedCount"> {
  const { lists } = corpus;
  const frequencies = new Uint32Array(corpus.terms.length);
  const lastUsers = new Int32Array(corpus.terms.length).fill(-1);
  const count = (list: number, id: number): void => {
    for (let at = lists.start(list), end = lists.end(list); at < end; at++) {
      const term = lists.items[at]!;
      if (lastUsers[term] !== id) frequencies[term]!++;
      lastUsers[term] = id;
    }
  };
  const counted = symbolIds.filter((id) => structure.fileKind(structure.fileOf(id)) === "hand-written");
  for (const id of counted) {
    count(corpus.name(id), id);
    count(corpus.summary(id), id);
    count(corpus.prose(id), id);
    count(corpus.code(id), id);
    count(corpus.labels(id), id);
  }
  return { documentFrequencies: order.map((term) => frequencies[term]!), rankedCount: counted.length };
}
