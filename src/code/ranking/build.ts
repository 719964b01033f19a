/** Builds the ranking of a code base from its outlines and their links. */

import type { KbFiles } from "../../files/kb_files.ts";
import { GLOSSARY_PATH } from "../../files/layout.ts";
import { baseName } from "../../files/paths.ts";
import type { FileOutline, OutlineSymbol } from "../outline.ts";
import { stringColumn } from "../structure/columns.ts";
import type { Structure } from "../structure/structure.ts";
import { learnAssociations, translationTable } from "./associations.ts";
import { BilingualExamples } from "./bilingual.ts";
import { lendColumnComments, LinkedText } from "./linked_text.ts";
import { type DomainCode, findDomainCode } from "./domain_code.ts";
import { readGlossary } from "./glossary.ts";
import { messageTemplates } from "./messages.ts";
import { type InvertedIndex, InvertedIndexBuilder, lengthShare } from "./inverted_index.ts";
import { findPinyinUse } from "./pinyin.ts";
import { findFrontEnd, priorsOf, valueLists } from "./priors.ts";
import { explainedNames, readRefinedDocuments } from "./refined_documents.ts";
import { findShownText, type ShownText } from "./shown_text.ts";
import type { RankingSnapshot } from "./snapshot.ts";
import { HAN, readSymbol, type SymbolText } from "./symbol_text.ts";
import { VocabularyBuilder } from "./vocabulary.ts";
import { FIELD, FILE_PRIOR, PRIOR, SATURATION } from "./weights.ts";

/** What the symbols of one file have in common. */
interface FileTerms {
  fileName: readonly number[];
  folder: readonly number[];
  domain: number[];
  topics: (readonly number[])[];
}

const NEAREST_FOLDERS = 3;

export class RankingBuilder {
  /** `paths` are those of the whole index, relative to the KB. */
  build(...given: Parameters<typeof buildRanking>): RankingSnapshot {
    return buildRanking(...given);
  }
}

function buildRanking(
  outlines: readonly FileOutline[],
  structure: Structure,
  { files, paths }: { files: KbFiles; paths: readonly string[] },
): RankingSnapshot {
  const vocabulary = new VocabularyBuilder();
  const symbols = outlines.flatMap((file) => file.symbols);
  const shown = findShownText(outlines, structure);
  const texts = symbols.map((symbol, id) =>
    readSymbol(symbol, {
      routes: structure.routesOf(id),
      titles: shown.titles.get(id),
      translations: shown.translations.get(id),
    }, vocabulary)
  );
  lendColumnComments(structure, texts);
  const documents = readRefinedDocuments(files, paths);
  const domains = findDomainCode(files, documents, structure);
  const fileTerms = fileTermsOf(outlines, domains, vocabulary);
  const explanations = [
    ...documents.flatMap(explainedNames).filter(({ name }) => structure.named(name).length > 0),
    ...domains.flatMap(({ path, englishKeys }) => englishKeys.map((name) => ({ name, chinese: baseName(path) }))),
  ];
  const examples = new BilingualExamples(vocabulary);
  symbols.forEach(({ name }, id) => examples.add(name, texts[id]!.summary));
  for (const { name, chinese } of explanations) examples.add(name, vocabulary.read(chinese));
  for (const wordings of shown.wordingsByKey.values()) {
    const english = wordings.find((wording) => !HAN.test(wording));
    for (const wording of wordings) if (english && HAN.test(wording)) examples.add(english, vocabulary.read(wording));
  }
  const termCount = vocabulary.terms.length;
  const associations = [examples.pairs, examples.characters].flatMap((set) => learnAssociations(set, termCount));
  const priors = Float32Array.from(outlines.flatMap((file, at) => priorsOf(file, shown.translationFiles.has(at))));
  const lists = outlines.flatMap((file, at) =>
    valueLists(file).map((index) => structure.symbolRange(at).start + index)
  );
  for (const id of lists) priors[id] ||= PRIOR.fieldWithValues * FILE_PRIOR[structure.fileKind(structure.fileOf(id))];
  const glossary = paths.includes(GLOSSARY_PATH) ? readGlossary(files) : { groups: [], warnings: [] };
  return {
    vocabulary: vocabulary.finish(),
    symbolIds: Uint32Array.from(symbols.keys()),
    symbols: symbolIndex(structure, texts, fileTerms, priors, termCount),
    files: fileIndex(structure, texts, fileTerms, termCount),
    translations: translationTable(associations, vocabulary.terms),
    ...frequenciesOf(structure, texts, priors, termCount),
    priors,
    frontEnd: findFrontEnd(outlines, structure),
    valueLists: Uint32Array.from(lists),
    messages: stringColumn(messagesOf(structure, symbols, shown, priors)),
    pinyin: findPinyinUse(symbols.filter(({ kind }) => kind === "field" || kind === "column")),
    glossary: glossary.groups,
    domains: domains.map(({ path, files }) => ({ path, files: Uint32Array.from(files) })),
    warnings: glossary.warnings,
  };
}

function fileTermsOf(
  outlines: readonly FileOutline[],
  domains: DomainCode[],
  vocabulary: VocabularyBuilder,
): FileTerms[] {
  const fileTerms = outlines.map(({ path }): FileTerms => {
    const names = path.replace(/\.\w+$/, "").split("/").slice(1);
    const fileName = vocabulary.readDeclaredName(names.pop() ?? "");
    // The module says which application a file is part of, and the nearest folders which feature.
    const folders = new Set([...names.slice(1, 2), ...names.slice(-NEAREST_FOLDERS)]);
    const folder = [...new Set([...folders].flatMap((name) => vocabulary.readName(name)))];
    return { fileName, folder, domain: [], topics: [] };
  });
  for (const domain of domains) {
    const name = vocabulary.read(domain.path);
    const topics = [...new Set(vocabulary.read([...domain.topics].join("\n")))].slice(0, SATURATION.topicTerms);
    for (const file of domain.files) {
      fileTerms[file]!.domain.push(...name);
      fileTerms[file]!.topics.push(topics);
    }
  }
  return fileTerms;
}

function symbolIndex(
  structure: Structure,
  texts: readonly SymbolText[],
  fileTerms: readonly FileTerms[],
  priors: Float32Array,
  termCount: number,
): InvertedIndex {
  const postings = new InvertedIndexBuilder(termCount);
  const linked = new LinkedText(structure, texts);
  const add = postings.add.bind(postings);
  const unranked = [...texts.keys()].filter((id) =>
    priors[id] === 0 || /^(constant|field|column)$/.test(structure.kindOf(id))
  );
  const membersByOwner = Map.groupBy(unranked, (id) => structure.parentOf(id));
  texts.forEach(({ name, summary, prose, code, labels }, id) => {
    if (priors[id] === 0) return;
    const members = (membersByOwner.get(id) ?? []).map((member) => texts[member]!);
    const memberTerms = members.reduce((sum, member) => sum + member.name.length + member.summary.length, 0);
    const bodyShare = lengthShare(prose.length + code.length + labels.length + memberTerms, SATURATION.bodyTerms);
    add(name, FIELD.name);
    add(summary, FIELD.summary * lengthShare(summary.length, SATURATION.summaryTerms));
    add(prose, FIELD.prose * bodyShare);
    add(labels, FIELD.prose * bodyShare);
    add(code, FIELD.code * bodyShare);
    for (const member of members) {
      add(member.name, FIELD.members * bodyShare);
      add(member.summary, FIELD.members * bodyShare);
    }
    const common = fileTerms[structure.fileOf(id)]!;
    const owner = texts[structure.parentOf(id)];
    add(owner?.name ?? common.fileName, FIELD.owner);
    if (owner) add(owner.summary, FIELD.owner * lengthShare(owner.summary.length, SATURATION.summaryTerms));
    add(common.folder, FIELD.folder);
    add(common.domain, FIELD.domain);
    linked.addTo(id, bodyShare, add);
    postings.close(id, SATURATION.half);
  });
  return postings.finish();
}

function fileIndex(
  structure: Structure,
  texts: readonly SymbolText[],
  fileTerms: readonly FileTerms[],
  termCount: number,
): InvertedIndex {
  const postings = new InvertedIndexBuilder(termCount);
  fileTerms.forEach((common, file) => {
    const { start, end } = structure.symbolRange(file);
    const parts = texts.slice(start, end).flatMap(({ name, summary, prose, code, labels }, index) => [
      { terms: name, weight: FIELD.name },
      { terms: summary, weight: FIELD.summary },
      { terms: prose, weight: FIELD.prose },
      { terms: labels, weight: FIELD.prose },
      { terms: code, weight: FIELD.code },
      ...structure.overridden(start + index).map((id) => ({ terms: texts[id]!.summary, weight: FIELD.summary })),
    ]);
    const share = lengthShare(parts.reduce((sum, { terms }) => sum + terms.length, 0), SATURATION.fileTerms);
    for (const { terms, weight } of parts) postings.add(terms, weight * share);
    postings.add(common.fileName, FIELD.name);
    postings.add(common.folder, FIELD.owner);
    postings.add(common.domain, FIELD.name);
    for (const topics of common.topics) postings.add(topics, FIELD.domainDocuments);
    postings.close(file, SATURATION.fileHalf);
  });
  return postings.finish();
}

/** Generated and vendored code is left out: its repeats would make a team's own words look common. */
function frequenciesOf(
  structure: Structure,
  texts: readonly SymbolText[],
  priors: Float32Array,
  termCount: number,
): Pick<RankingSnapshot, "documentFrequencies" | "rankedCount"> {
  const documentFrequencies = new Uint32Array(termCount);
  const lastUser = new Int32Array(termCount).fill(-1);
  let rankedCount = 0;
  texts.forEach(({ name, summary, prose, code, labels }, id) => {
    if (priors[id] === 0 || structure.fileKind(structure.fileOf(id)) !== "hand-written") return;
    rankedCount++;
    for (const terms of [name, summary, prose, code, labels]) {
      for (const term of terms) {
        if (lastUser[term] !== id) documentFrequencies[term]!++;
        lastUser[term] = id;
      }
    }
  });
  return { documentFrequencies, rankedCount };
}

function messagesOf(
  structure: Structure,
  symbols: readonly OutlineSymbol[],
  shown: ShownText,
  priors: Float32Array,
): string[] {
  const messages = symbols.map((symbol, id) => messageTemplates(symbol, shown.translations.get(id)));
  symbols.forEach(({ kind }, id) => {
    if (messages[id]!.length === 0) return;
    const raisers = kind === "constant" ? structure.incoming(id, ["uses"]).map(({ from }) => from) : [];
    if (priors[id] === 0 && structure.parentOf(id) >= 0) raisers.push(structure.parentOf(id));
    for (const raiser of raisers) if (symbols[raiser]!.kind !== "constant") messages[raiser]!.push(...messages[id]!);
  });
  return messages.map((own, id) => priors[id] === 0 ? "" : [...new Set(own)].join("\n"));
}
