/** How likely a symbol is to hold the logic that someone asks for, judged without the question. */

import { type FileOutline, hasModifier, type OutlineSymbol } from "../outline.ts";
import { FILE_PRIOR, KIND_PRIOR, PRIOR } from "./weights.ts";

const FRONT_END = /\.(vue|[cm]?[jt]sx?|html?|wxml|wxss|s?css|less)$/i;
const NOT_CODE = /\.(json|ya?ml|xml|properties|sql|csv|html?|wxml|wxss|s?css|less|vm|ftl|pd[mb]|toml|ini|conf)$/i;

export function isFrontEnd({ path }: FileOutline): boolean {
  return FRONT_END.test(path);
}

export function priorsOf(file: FileOutline): number[] {
  const hasLogic = new Set(file.symbols.filter(isLogic).map(({ parent }) => parent));
  return file.symbols.map((symbol, index) => {
    const prior = KIND_PRIOR[symbol.kind] * FILE_PRIOR[file.kind];
    switch (symbol.kind) {
      case "method":
      case "function":
        return prior * (hasModifier(symbol, "abstract") ? PRIOR.declaration : logicShare(symbol));
      case "class":
        return hasLogic.has(index) ? prior : prior * PRIOR.dataClass;
      case "window":
        return NOT_CODE.test(file.path) ? prior * PRIOR.notCode : prior;
      default:
        return prior;
    }
  });
}

function codeUses({ uses = [] }: OutlineSymbol): number {
  return uses.filter(({ form }) => form !== "annotation" && form !== "type").length;
}

function isLogic(symbol: OutlineSymbol): boolean {
  return symbol.kind === "method" && codeUses(symbol) > 0 &&
    !/^(toString|equals|hashCode|[gs]et[A-Z]\w*)$/.test(symbol.name);
}

function logicShare(symbol: OutlineSymbol): number {
  const amount = Math.min(1, Math.log1p(codeUses(symbol)) / Math.log1p(PRIOR.fullLogicUses));
  return PRIOR.noLogic + (1 - PRIOR.noLogic) * amount;
}
