/** Builds the ranking of a code base from its outlines and their links. */

import type { KbFiles } from "../../files/kb_files.ts";
import { GLOSSARY_PATH } from "../../files/layout.ts";
import { baseName } from "../../files/paths.ts";
import { isHanTerm, splitIdentifier, stem } from "../../text/tokens.ts";
import type { FileOutline, OutlineSymbol } from "../outline.ts";
import { stringColumn } from "../structure/columns.ts";
import type { Structure } from "../structure/structure.ts";
import { type Bilingual, learnAssociations, translationTable } from "./associations.ts";
import { Carrier } from "./carry.ts";
import { type DomainCode, findDomainCode } from "./domain_code.ts";
import { readGlossary } from "./glossary.ts";
import { messageTemplates } from "./messages.ts";
import { lengthShare, type Postings, PostingsBuilder } from "./postings.ts";
import { isFrontEnd, priorsOf } from "./priors.ts";
import { explainedNames, type Explanation, readRefinedDocuments } from "./refined_documents.ts";
import type { RankingSnapshot } from "./snapshot.ts";
import { readSymbol, type SymbolText } from "./symbol_text.ts";
import { VocabularyBuilder } from "./vocabulary.ts";
import { FIELD, SATURATION } from "./weights.ts";

/** What the symbols of one file have in common. */
interface Place {
  fileName: readonly number[];
  folder: readonly number[];
  domain: number[];
  topics: (readonly number[])[];
}

/** A longer comment is an explanation, not a translation of the name. */
const LONGEST_TRANSLATION_TERMS = 40;
const NEAREST_FOLDERS = 3;

/** `paths` are those of the whole index, relative to the KB. */
export function buildRanking(
  outlines: readonly FileOutline[],
  structure: Structure,
  { files, paths }: { files: KbFiles; paths: readonly string[] },
): RankingSnapshot {
  const vocabulary = new VocabularyBuilder();
  const symbols = outlines.flatMap((file) => file.symbols);
  const texts = symbols.map((symbol, id) => readSymbol(symbol, structure.facts.of(id), vocabulary));
  const documents = readRefinedDocuments(files, paths);
  const domains = findDomainCode(files, documents, structure);
  const places = placesOf(outlines, domains, vocabulary);
  const explanations = [
    ...documents.flatMap(explainedNames).filter(({ name }) => structure.named(name).length > 0),
    ...domains.flatMap(({ path, englishKeys }) => englishKeys.map((name) => ({ name, chinese: baseName(path) }))),
  ];
  const associations = bilingualExamples(symbols, texts, explanations, vocabulary)
    .flatMap((examples) => learnAssociations(examples, vocabulary.terms.length));
  const termCount = vocabulary.terms.length;
  const priors = Float32Array.from(outlines.flatMap(priorsOf));
  const glossary = paths.includes(GLOSSARY_PATH) ? readGlossary(files) : { groups: [], warnings: [] };
  return {
    vocabulary: vocabulary.finish(),
    symbols: symbolPostings(structure, texts, places, priors, termCount),
    files: filePostings(structure, texts, places, termCount),
    translations: translationTable(associations, vocabulary.terms),
    ...spreadOf(structure, texts, priors, termCount),
    priors,
    frontEnd: Uint8Array.from(outlines, (file) => Number(isFrontEnd(file))),
    messages: stringColumn(messagesOf(structure, symbols, priors)),
    glossary: glossary.groups,
    domains: domains.map(({ path, files }) => ({ path, files: Uint32Array.from(files) })),
    warnings: glossary.warnings,
  };
}

function placesOf(outlines: readonly FileOutline[], domains: DomainCode[], vocabulary: VocabularyBuilder): Place[] {
  const places = outlines.map(({ path }): Place => {
    const names = path.replace(/\.\w+$/, "").split("/").slice(1);
    const fileName = vocabulary.readName(names.pop() ?? "");
    // The module says which application a file is part of, and the nearest folders which feature.
    const folders = new Set([...names.slice(1, 2), ...names.slice(-NEAREST_FOLDERS)]);
    const folder = [...new Set([...folders].flatMap((name) => vocabulary.readName(name)))];
    return { fileName, folder, domain: [], topics: [] };
  });
  for (const domain of domains) {
    const name = vocabulary.read(domain.path);
    const topics = [...new Set(vocabulary.read([...domain.topics].join("\n")))].slice(0, SATURATION.topicTerms);
    for (const file of domain.files) {
      places[file]!.domain.push(...name);
      places[file]!.topics.push(topics);
    }
  }
  return places;
}

/** Two sets of examples: one with pairs of characters, and one with single characters, which would crowd them out. */
function bilingualExamples(
  symbols: readonly OutlineSymbol[],
  texts: readonly SymbolText[],
  explanations: Explanation[],
  vocabulary: VocabularyBuilder,
): Bilingual[][] {
  const [pairs, characters]: [Bilingual[], Bilingual[]] = [[], []];
  const seen = new Set<string>();
  const add = (name: string, terms: readonly number[]): void => {
    if (terms.length === 0 || terms.length > LONGEST_TRANSLATION_TERMS) return;
    // Copies of one field in every class that carries it are one piece of evidence.
    const key = `${name} ${terms}`;
    if (seen.has(key)) return;
    seen.add(key);
    const parts = splitIdentifier(name).filter((part) => /^[a-z]{2}/.test(part));
    const words = [...new Set(parts.map((part) => vocabulary.wordNumber(stem(part))))];
    const han = [...new Set(terms)].filter((term) => isHanTerm(vocabulary.terms[term]!));
    if (han.length === 0) return;
    pairs.push({ words, chinese: han.filter((term) => vocabulary.terms[term]!.length === 2) });
    characters.push({ words, chinese: han.filter((term) => vocabulary.terms[term]!.length === 1) });
  };
  symbols.forEach(({ name }, id) => add(name, texts[id]!.summary));
  for (const { name, chinese } of explanations) add(name, vocabulary.read(chinese));
  return [pairs, characters];
}

function symbolPostings(
  structure: Structure,
  texts: readonly SymbolText[],
  places: readonly Place[],
  priors: Float32Array,
  termCount: number,
): Postings {
  const postings = new PostingsBuilder(termCount);
  const carrier = new Carrier(structure, texts);
  const add = postings.add.bind(postings);
  const unranked = [...texts.keys()].filter((id) => priors[id] === 0 || structure.kindOf(id) === "constant");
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
    const place = places[structure.fileOf(id)]!;
    const owner = texts[structure.parentOf(id)];
    add(owner?.name ?? place.fileName, FIELD.owner);
    if (owner) add(owner.summary, FIELD.owner * lengthShare(owner.summary.length, SATURATION.summaryTerms));
    add(place.folder, FIELD.folder);
    add(place.domain, FIELD.domain);
    carrier.carryTo(id, bodyShare, add);
    postings.close(id, SATURATION.half);
  });
  return postings.finish();
}

function filePostings(
  structure: Structure,
  texts: readonly SymbolText[],
  places: readonly Place[],
  termCount: number,
): Postings {
  const postings = new PostingsBuilder(termCount);
  places.forEach((place, file) => {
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
    postings.add(place.fileName, FIELD.name);
    postings.add(place.folder, FIELD.owner);
    postings.add(place.domain, FIELD.name);
    for (const topics of place.topics) postings.add(topics, FIELD.domainDocuments);
    postings.close(file, SATURATION.fileHalf);
  });
  return postings.finish();
}

/** Generated and vendored code is left out: its repeats would make a team's own words look common. */
function spreadOf(
  structure: Structure,
  texts: readonly SymbolText[],
  priors: Float32Array,
  termCount: number,
): Pick<RankingSnapshot, "spread" | "rankedCount"> {
  const spread = new Uint32Array(termCount);
  const lastUser = new Int32Array(termCount).fill(-1);
  let rankedCount = 0;
  texts.forEach(({ name, summary, prose, code, labels }, id) => {
    if (priors[id] === 0 || structure.fileKind(structure.fileOf(id)) !== "hand-written") return;
    rankedCount++;
    for (const terms of [name, summary, prose, code, labels]) {
      for (const term of terms) {
        if (lastUser[term] !== id) spread[term]!++;
        lastUser[term] = id;
      }
    }
  });
  return { spread, rankedCount };
}

function messagesOf(structure: Structure, symbols: readonly OutlineSymbol[], priors: Float32Array): string[] {
  const messages = symbols.map(messageTemplates);
  symbols.forEach(({ kind }, id) => {
    if (messages[id]!.length === 0) return;
    const raisers = kind === "constant" ? structure.incoming(id, ["uses"]).map(({ from }) => from) : [];
    if (priors[id] === 0 && structure.parentOf(id) >= 0) raisers.push(structure.parentOf(id));
    for (const raiser of raisers) if (symbols[raiser]!.kind !== "constant") messages[raiser]!.push(...messages[id]!);
  });
  return messages.map((own, id) => priors[id] === 0 ? "" : [...new Set(own)].join("\n"));
}
