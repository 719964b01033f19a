/** Finds the messages that each symbol holds or raises. */

import { literalArguments, type OutlineSymbol, type Use } from "../../outline.ts";
import type { Structure } from "../../structure/structure.ts";
import { piecesOf, SHORTEST_MESSAGE } from "../messages.ts";
import { HAN } from "./symbol_text.ts";

/** By position in a file, for the symbols that have any. */
export type FileMessages = [index: number, templates: string[]][];

const LONGEST_MESSAGE = 200;
const MOST_PER_SYMBOL = 60;

/** The strings of a symbol that read as sentences, each as its bare pieces parted by spaces. */
export function messageTemplates({ kind, strings, uses }: OutlineSymbol, translations: readonly string[]): string[] {
  const rules = uses?.some(isValidationRule) ? uses.filter(isValidationRule) : undefined;
  if (kind === "window" || (!strings && !rules && translations.length === 0)) return [];
  const ofRules = rules?.flatMap(literalArguments).flatMap(([name, text]) => name === "message" ? text : []);
  return [...strings ?? [], ...ofRules ?? [], ...translations]
    .filter(isSentence)
    .slice(0, MOST_PER_SYMBOL)
    .map((text) => piecesOf(text).join(" "));
}

function isValidationRule({ form, named }: Use): boolean {
  return form === "annotation" && named !== undefined && named.some(([name]) => name === "message");
}

function isSentence(text: string): boolean {
  return text.length >= SHORTEST_MESSAGE && text.length <= LONGEST_MESSAGE &&
    (HAN.test(text) || /\w \w+ \w/.test(text));
}

/** By symbol, one to a line. A constant's messages also go to its users, and a field's to its class. */
export function messagesOf(
  structure: Structure,
  files: readonly { messages: FileMessages }[],
  priors: Float32Array,
): string[] {
  const bySymbol = new Array<string[] | undefined>(structure.symbolCount).fill(undefined);
  files.forEach(({ messages }, file) => {
    for (const [index, templates] of messages) bySymbol[structure.symbolRange(file).start + index] = [...templates];
  });
  bySymbol.forEach((own, id) => {
    if (!own) return;
    const raisers = structure.kindOf(id) === "constant" ? structure.incoming(id, ["uses"]).map(({ from }) => from) : [];
    if (priors[id] === 0 && structure.parentOf(id) >= 0) raisers.push(structure.parentOf(id));
    for (const raiser of raisers) if (structure.kindOf(raiser) !== "constant") (bySymbol[raiser] ??= []).push(...own);
  });
  return bySymbol.map((own, id) => own && priors[id] !== 0 ? [...new Set(own)].join("\n") : "");
}
