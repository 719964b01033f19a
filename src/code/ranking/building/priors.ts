/** How likely a symbol is to hold the logic that someone asks for, judged without the question. */

import { type FileOutline, hasModifier, literalArguments, type OutlineSymbol, type Use } from "../../outline.ts";
import type { Structure } from "../../structure/structure.ts";
import { FILE_PRIOR, KIND_PRIOR, PRIOR } from "../weights.ts";

/** By position among the symbols of one file. */
export interface FilePriors {
  priors: number[];
  /** The enums, classes of constants, and fields whose comment lists their values. */
  valueLists: number[];
}

const BOILERPLATE = /^(toString|equals|(get)?hashCode|__(str|repr|eq|hash)__)$/i;
/** A code and its meaning, as in `0->待付款` or `1: paid`. */
const CODED_VALUE = /(?<![\w.])(?:\d{1,3}|[A-Z])\s{0,2}(?:->|[-:：=、.，,]|(?=\p{Script=Han})|\s)\s{0,2}\p{L}/gu;

/** By file. A script is the front end unless its project serves routes from scripts, as a Node server does. */
export function findFrontEnd(outlines: readonly FileOutline[], structure: Structure): Uint8Array {
  const files = structure.routes.map(({ symbol }) => structure.fileOf(symbol));
  const servers = new Set(
    files.filter((file) => structure.language(file) === "script").map((file) => structure.project(file)),
  );
  return Uint8Array.from(outlines, ({ language, symbols }, file) =>
    Number(
      symbols[0]?.kind === "component" || (language === "script" &&
        (!servers.has(structure.project(file)) ||
          symbols.some(({ uses }) => uses?.some(({ form }) => form === "render")))),
    ));
}

export function priorsOf(file: FileOutline, isTranslation: boolean): FilePriors {
  const hasLogic = new Set(file.symbols.filter(isLogic).map(({ parent }) => parent));
  const ofFile = FILE_PRIOR[file.kind] * (isTranslation ? PRIOR.translations : isData(file) ? PRIOR.notCode : 1);
  const priors = file.symbols.map((symbol, index) => {
    const prior = KIND_PRIOR[symbol.kind] * ofFile;
    switch (symbol.kind) {
      case "method":
      case "function":
        return prior * (hasModifier(symbol, "abstract") ? PRIOR.declaration : logicShare(symbol));
      case "class":
        return hasLogic.has(index) ? prior : prior * PRIOR.dataClass;
      default:
        return prior;
    }
  });
  const valueLists = findValueLists(file.symbols);
  for (const index of valueLists) priors[index] ||= PRIOR.fieldWithValues * FILE_PRIOR[file.kind];
  return { priors, valueLists };
}

function findValueLists(symbols: readonly OutlineSymbol[]): number[] {
  const constants = symbols.map(() => 0);
  const others = symbols.map(() => 0);
  for (const { kind, parent } of symbols) if (parent >= 0) (kind === "constant" ? constants : others)[parent]!++;
  const found: number[] = [];
  symbols.forEach(({ kind, doc, uses }, index) => {
    const isList = kind === "field" || kind === "column"
      ? listsValues(doc) || uses?.some(annotatesValues)
      : kind === "enum" || ((kind === "class" || kind === "interface") && constants[index]! > 1 && others[index] === 0);
    if (isList) found.push(index);
  });
  return found;
}

function annotatesValues(use: Use): boolean {
  return use.form === "annotation" && (use.arguments ?? use.named) !== undefined &&
    literalArguments(use).some(([, text]) => listsValues(text));
}

function listsValues(text: string): boolean {
  return text.length > 6 && (text.match(CODED_VALUE)?.length ?? 0) > 1;
}

/** Only a program in a language without a parser, or markup, is left to the language "text". */
function isData({ language, symbols: [first] }: FileOutline): boolean {
  return first?.kind === "window" && (language !== "text" || /^\s*</.test(first.strings?.[0] ?? ""));
}

function codeUses({ uses = [] }: OutlineSymbol): number {
  return uses.reduce((count, { form }) => form === "annotation" || form === "type" ? count : count + 1, 0);
}

function isLogic(symbol: OutlineSymbol): boolean {
  return symbol.kind === "method" && codeUses(symbol) > 0 &&
    !BOILERPLATE.test(symbol.name) && !/^[gs]et[A-Z]/.test(symbol.name);
}

function logicShare(symbol: OutlineSymbol): number {
  if (BOILERPLATE.test(symbol.name)) return PRIOR.boilerplate;
  const shareOf = (amount: number, full: number): number => Math.min(1, Math.log1p(amount) / Math.log1p(full));
  const [lines, uses] = [symbol.endLine - symbol.line, codeUses(symbol)];
  const amount = (shareOf(lines, PRIOR.fullLogicLines) + shareOf(uses, PRIOR.fullLogicUses)) / 2;
  return PRIOR.noLogic + (1 - PRIOR.noLogic) * amount;
}
