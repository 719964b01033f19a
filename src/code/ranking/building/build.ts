/** Builds the ranking of a code base from its outlines and their links. */

import type { KbFiles } from "../../../files/kb_files.ts";
import { GLOSSARY_PATH } from "../../../files/layout.ts";
import { baseName } from "../../../files/paths.ts";
import type { FileOutline } from "../../outline.ts";
import { stringColumn } from "../../structure/columns.ts";
import type { Structure } from "../../structure/structure.ts";
import type { RankingSnapshot } from "../snapshot.ts";
import { SATURATION } from "../weights.ts";
import { learnAssociations, translationTable } from "./associations.ts";
import { BilingualExamples } from "./bilingual.ts";
import { Corpus } from "./corpus.ts";
import { type DomainCode, findDomainCode } from "./domain_code.ts";
import { readGlossary } from "./glossary.ts";
import { lendColumnComments } from "./linked_text.ts";
import { messagesOf } from "./message_templates.ts";
import { packVocabulary } from "./pack_vocabulary.ts";
import { findPinyinUse } from "./pinyin_use.ts";
import { type DomainTerms, fileIndex, frequenciesOf, symbolIndex } from "./postings.ts";
import { findFrontEnd } from "./priors.ts";
import { type Explanation, readRefinedDocuments, type RefinedDocument } from "./refined_documents.ts";
import { findShownText } from "./shown_text.ts";
import { HAN } from "./symbol_text.ts";
import { type FileTerms, TermStore } from "./term_store.ts";

/** A store that edits have made this many times its first size is dropped, and the next build reads everything. */
const MOST_GROWTH = 1.5;

/** Reads again only the files and documents that have changed. All weighing and learning is done afresh. */
export class RankingBuilder {
  #kept: { store: TermStore; sizeLimit: number } | undefined;
  #documents = new Map<string, RefinedDocument>();

  /** An outline must not change once it is given. `paths` are those of the whole index, relative to the KB. */
  async build(
    outlines: readonly FileOutline[],
    structure: Structure,
    { files, paths }: { files: KbFiles; paths: readonly string[] },
  ): Promise<RankingSnapshot> {
    this.#documents = await readRefinedDocuments(files, paths, this.#documents);
    const documents = [...this.#documents.values()];
    const domains = findDomainCode(files, documents, structure);
    const glossary = paths.includes(GLOSSARY_PATH) ? readGlossary(files) : { groups: [], warnings: [] };
    const shown = findShownText(outlines, structure);

    const kept = this.#kept;
    // A build that fails may leave the store half written.
    this.#kept = undefined;
    const store = kept?.store ?? new TermStore(structure.symbolCount);
    const fileTerms = outlines.map((outline, file) => store.termsOf(outline, shown.byFile.get(file)));
    const listsOfFiles = store.lists.count;
    const corpus = new Corpus(store, fileTerms, structure.symbolCount);
    lendColumnComments(structure, corpus);
    const domainsByFile = domainTermsByFile(domains, corpus, structure.fileCount);

    const examples = new BilingualExamples(corpus, store.names);
    let id = 0;
    for (const { symbols } of outlines) for (const { name } of symbols) examples.add(name, corpus.summary(id++));
    for (const { name, chinese } of explanationsOf(documents, domains, shown.wordingsByKey, structure)) {
      examples.add(name, corpus.read(chinese));
    }
    const associations = learnAssociations(examples, corpus.terms.length);
    const use = corpus.termUse();
    for (const { word } of associations) use.isUsed[word] = 1;
    const { vocabulary, order } = packVocabulary(use);

    const { priors, symbolIds, valueLists } = joinPriors(fileTerms, structure);
    const input = { structure, corpus, domainsByFile, priors, symbolIds, order };
    const snapshot: RankingSnapshot = {
      vocabulary,
      symbolIds,
      symbols: symbolIndex(input),
      files: fileIndex(input),
      translations: translationTable(associations, corpus.terms, order),
      ...frequenciesOf(input),
      priors,
      frontEnd: findFrontEnd(outlines, structure),
      valueLists,
      messages: stringColumn(messagesOf(structure, fileTerms, priors)),
      pinyin: findPinyinUse(outlines),
      glossary: glossary.groups,
      domains: domains.map(({ path, files }) => ({ path, files: Uint32Array.from(files) })),
      warnings: glossary.warnings,
    };
    store.lists.truncate(listsOfFiles);
    const sizeLimit = kept?.sizeLimit ?? MOST_GROWTH * store.size;
    if (store.size <= sizeLimit) this.#kept = { store, sizeLimit };
    return snapshot;
  }
}

function domainTermsByFile(domains: readonly DomainCode[], corpus: Corpus, fileCount: number): DomainTerms[][] {
  const byFile = Array.from({ length: fileCount }, (): DomainTerms[] => []);
  for (const { path, topics, files } of domains) {
    const terms = {
      name: corpus.read(path),
      topics: corpus.readDistinct([...topics].join("\n"), SATURATION.topicTerms),
    };
    for (const file of files) byFile[file]!.push(terms);
  }
  return byFile;
}

/** The Chinese that documents, domains and translation files give for a name or an English text. */
function explanationsOf(
  documents: readonly RefinedDocument[],
  domains: readonly DomainCode[],
  wordingsByKey: ReadonlyMap<string, string[]>,
  structure: Structure,
): Explanation[] {
  return [
    ...documents.flatMap(({ explanations }) => explanations).filter(({ name }) => structure.named(name).length > 0),
    ...domains.flatMap(({ path, englishKeys }) => englishKeys.map((name) => ({ name, chinese: baseName(path) }))),
    ...wordingsByKey.values().flatMap((wordings) => {
      const name = wordings.find((wording) => !HAN.test(wording));
      return name ? wordings.filter((wording) => HAN.test(wording)).map((chinese) => ({ name, chinese })) : [];
    }),
  ];
}

function joinPriors(
  files: readonly FileTerms[],
  structure: Structure,
): Pick<RankingSnapshot, "priors" | "symbolIds" | "valueLists"> {
  const priors = new Float32Array(structure.symbolCount);
  const valueLists = files.flatMap((own, file) => {
    const { start } = structure.symbolRange(file);
    priors.set(own.priors, start);
    return own.valueLists.map((index) => start + index);
  });
  const symbolIds: number[] = [];
  for (let id = 0; id < priors.length; id++) if (priors[id] !== 0) symbolIds.push(id);
  return { priors, symbolIds: new Uint32Array(symbolIds), valueLists: new Uint32Array(valueLists) };
}
