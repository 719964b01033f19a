/** Draws varied questions from a KB's own files, so that the benchmark runs on any KB. */

import { basename } from "node:path";
import { Pace } from "../../src/base/pace.ts";
import { KbFiles } from "../../src/files/kb_files.ts";
import { isDocumentPath, SOURCE_PREFIX } from "../../src/files/layout.ts";
import { resolveLayout } from "../../src/files/roots.ts";
import { DEFAULT_RULES } from "../../src/files/rules.ts";
import { Scanner } from "../../src/files/scan.ts";
import { Random } from "./random.ts";

const RARE_IN_FILES = 4;
const KEYWORDS = 9;
const HEADING = /^#{1,3} +(.{6,30})$/gm;
const COMMENT = /(?:\/\/|\*) *(\p{Script=Han}{6,20})/gu;
const METHOD = /\bpublic [\w<>, ]+ (\w{10,})\(/g;

export interface Questions {
  /** Headings of documents. */
  documents: string[];
  /** Chinese comments in code, as questions. */
  business: string[];
  /** For each of those, words from the names in its file, as an agent might guess them. */
  keywords: Map<string, string>;
  /** Method names that few files hold. */
  rareNames: string[];
  /** `Class.method`. */
  methods: string[];
  /** Of documents and of Java files, as the read tools take them. */
  documentPaths: string[];
  sourcePaths: string[];
  /** A document and a Java class that the benchmark may edit, relative to the KB. */
  editable: { document: string; source: string };
}

/** The KB that is measured, and the HOME that registers it alone. */
export interface Subject {
  home: string;
  kb: string;
  dir: string;
  questions: Questions;
  count: number;
}

export async function drawQuestions(dir: string): Promise<Questions> {
  const files = new KbFiles({
    ...DEFAULT_RULES,
    layout: resolveLayout({ dir, repos: {}, docs: {} }),
    maskSecrets: false,
  });
  const paths = [...(await new Scanner(files).scan(new Pace())).files.keys()].sort();
  const documents = paths.filter(isDocumentPath);
  const sources = paths.filter((path) => path.endsWith(".java") && !path.includes("/test/"));
  if (documents.length === 0 || sources.length === 0) throw new Error("The benchmark needs documents and Java source.");
  const captures = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]!);

  const headings = new Set(documents.flatMap((path) => captures(files.read(path).text, HEADING)));
  const keywords = new Map<string, string>();
  const classes: string[] = [];
  const owners = new Map<string, string>();
  const filesHolding = new Map<string, number>();
  for (const path of sources) {
    const { text } = files.read(path);
    const owner = basename(path, ".java");
    const methods = captures(text, METHOD).filter((name) => !/^(get|set|and)/.test(name));
    const words = [...new Set([owner, ...methods, path].join(" ").match(/[A-Z]?[a-z]+/g))].slice(0, KEYWORDS);
    for (const comment of captures(text, COMMENT)) keywords.set(`${comment}是怎么实现的`, words.join(" "));
    for (const name of methods) owners.set(name, owner);
    if (methods.length > 0 && text.includes(`public class ${owner}`)) classes.push(path);
    for (const word of new Set(text.match(/\w{10,}/g))) filesHolding.set(word, (filesHolding.get(word) ?? 0) + 1);
  }
  const random = new Random(1);
  return {
    documents: random.shuffled(headings),
    business: random.shuffled(keywords.keys()),
    keywords,
    rareNames: random.shuffled(owners.keys()).filter((name) => filesHolding.get(name)! <= RARE_IN_FILES),
    methods: random.shuffled(owners).map(([name, owner]) => `${owner}.${name}`),
    documentPaths: random.shuffled(documents),
    sourcePaths: random.shuffled(sources).map((path) => path.slice(SOURCE_PREFIX.length)),
    editable: { document: random.pick(documents), source: random.pick(classes) },
  };
}
