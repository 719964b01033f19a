/** Turns the linked program into the arrays that are cached and served. */

import type { Findings } from "../frameworks/findings.ts";
import { type FileOutline, literalArguments, type OutlineSymbol, SYMBOL_KINDS } from "../outline.ts";
import { oneLine } from "../parsing/source_text.ts";
import type { Mentions } from "../resolving/mentions.ts";
import type { Declared, Program, SourceFile } from "../resolving/program.ts";
import { choiceColumn, compareText, groupPositions, stringColumn, type StructureColumns } from "./columns.ts";
import { factColumns } from "./freeze_facts.ts";
import { linkColumns } from "./freeze_links.ts";

const SUMMARY_CHARS = 80;
const DESCRIBING_ANNOTATION =
  /^(Operation|ApiOperation|Api|Tag|Schema|ApiModel|ApiModelProperty|Description|Display(Name)?)$/;
const DESCRIBING_ELEMENT = /^(|summary|description|value|title|name|tags)$/i;

/** Remembers what the next program, which is mostly the same, will need again. */
export class Freezer {
  readonly #summaries = new WeakMap<FileOutline, string[]>();

  freeze(program: Program, { facts, frameworks }: Findings, mentions: Mentions): StructureColumns {
    const { files, declared } = program;
    const { names, numbers } = numberNames(declared);
    return {
      files: fileColumns(files),
      names: stringColumn(names),
      symbolsByName: groupPositions(numbers, names.length),
      symbols: this.#symbolColumns(program, numbers),
      links: linkColumns(program.links, declared.length),
      facts: factColumns(facts, declared.length),
      mentions: mentions.columns(names),
      frameworks,
    };
  }

  #symbolColumns({ files, declared }: Program, names: Uint32Array): StructureColumns["symbols"] {
    const count = declared.length;
    const column = (): Uint32Array => new Uint32Array(count);
    const [inFiles, startLines, lines, endLines] = [column(), column(), column(), column()];
    const [kinds, parents] = [new Uint8Array(count), new Int32Array(count)];
    const [signatures, summaries] = [new Array<string>(count), new Array<string>(count)];
    for (const file of files) {
      const summariesInFile = this.#summariesIn(file);
      file.declared.forEach(({ id, symbol, owner }, index) => {
        kinds[id] = SYMBOL_KINDS.indexOf(symbol.kind);
        inFiles[id] = file.number;
        parents[id] = owner?.id ?? -1;
        startLines[id] = symbol.startLine;
        lines[id] = symbol.line;
        endLines[id] = symbol.endLine;
        signatures[id] = symbol.signature;
        summaries[id] = summariesInFile[index]!;
      });
    }
    return {
      names,
      kinds,
      files: inFiles,
      parents,
      children: groupPositions(new Uint32Array(parents).map((parent) => parent + 1), count + 1),
      startLines,
      lines,
      endLines,
      signatures: stringColumn(signatures),
      summaries: stringColumn(summaries),
    };
  }

  #summariesIn({ outline, declared }: SourceFile): string[] {
    const isDescribedElsewhere = declared.some(({ summary }) => summary !== undefined);
    if (isDescribedElsewhere) return declared.map(summaryOf);
    return this.#summaries.getOrInsertComputed(outline, () => declared.map(summaryOf));
  }
}

function fileColumns(files: readonly SourceFile[]): StructureColumns["files"] {
  const firstSymbols = new Uint32Array(files.length + 1);
  for (const { number, declared } of files) firstSymbols[number + 1] = firstSymbols[number]! + declared.length;
  return {
    paths: stringColumn(files.map(({ outline }) => outline.path)),
    namespaces: stringColumn(files.map(({ outline }) => outline.namespace)),
    kinds: choiceColumn(files.map(({ outline }) => outline.kind)),
    languages: choiceColumn(files.map(({ outline }) => outline.language)),
    projectLengths: new Uint16Array(files.map(({ project }) => project.length)),
    firstSymbols,
  };
}

/** The distinct names, sorted by their lower case, and the number of each symbol's among them. */
function numberNames(declared: readonly Declared[]): { names: string[]; numbers: Uint32Array } {
  const byFirstUse = new Map<string, number>();
  const unsorted = new Uint32Array(declared.length);
  for (const { id, symbol } of declared) unsorted[id] = byFirstUse.getOrInsert(symbol.name, byFirstUse.size);
  const distinct = [...byFirstUse.keys()];
  const folded = distinct.map((name) => name.toLowerCase());
  const order = [...distinct.keys()].sort((a, b) => compareText(folded[a]!, folded[b]!));
  const ranks = new Uint32Array(order.length);
  order.forEach((name, rank) => ranks[name] = rank);
  return { names: order.map((name) => distinct[name]!), numbers: unsorted.map((name) => ranks[name]!) };
}

/** An error constant without a comment is described by its message. */
function summaryOf({ symbol, summary }: Declared): string {
  const { kind, doc, strings, value } = symbol;
  const text = describingAnnotation(symbol) ??
    /^(?:@description:?)?(?!created? |by |author\b)([^@\n].*)/im.exec(doc)?.[1] ?? summary ??
    (kind === "constant" && typeof value === "number" ? strings?.at(-1) : undefined);
  return text ? oneLine(text.replace(/<\/?p>|[=-]{3,}/g, ""), SUMMARY_CHARS) : "";
}

function describingAnnotation({ uses }: OutlineSymbol): string | undefined {
  const annotation = uses?.find(({ form, name, parameter }) =>
    form === "annotation" && parameter === undefined && DESCRIBING_ANNOTATION.test(name)
  );
  return annotation && literalArguments(annotation).find(([name, text]) => text && DESCRIBING_ELEMENT.test(name))?.[1];
}
