/** The complete lists of a system's endpoints, pages, jobs, consumers, tables, enums, settings and documents. */

import { weakMemo } from "../../base/weak_memo.ts";
import { allEntries, type EntryKind } from "../../code/structure/entries.ts";
import type { StoredFact } from "../../code/structure/facts.ts";
import type { Structure } from "../../code/structure/structure.ts";
import type { IndexedDocument } from "../../documents/library.ts";
import { SOURCE_PREFIX } from "../../files/layout.ts";
import { lowerBound } from "../../text/sorted.ts";
import type { CodeListName, Item } from "./items.ts";

const VALUES_SHOWN = 12;

const BUILDERS: Record<CodeListName, (structure: Structure) => Item[]> = {
  endpoints: (structure) => entryItems(structure, "endpoint"),
  pages: (structure) => entryItems(structure, "page"),
  jobs: (structure) => entryItems(structure, "job"),
  consumers: (structure) => entryItems(structure, "consumer"),
  tables: tableItems,
  enums: enumItems,
  config: settingItems,
};

/** With each item the number of its file, which is far quicker to compare than its path. */
const builtLists = weakMemo((_: Structure) => new Map<CodeListName, { items: Item[]; files: Int32Array }>());

/** The numbers of the files in a folder, or of one file, from `first` up to but not including `end`. "" is all. */
export function filesUnder(structure: Structure, path: string): { first: number; end: number } {
  const file = structure.fileNumber(path);
  if (file >= 0) return { first: file, end: file + 1 };
  const folder = path && `${path}/`;
  const firstFrom = (bound: string): number => lowerBound(structure.fileCount, (at) => structure.filePath(at) < bound);
  return { first: firstFrom(folder), end: firstFrom(`${folder}\uffff`) };
}

/** `path` is a folder or a file, relative to source/, or "" for all. */
export function codeItems(list: CodeListName, structure: Structure, path: string): readonly Item[] {
  const { items, files } = builtLists(structure).getOrInsertComputed(list, () => {
    const items = BUILDERS[list](structure);
    return { items, files: Int32Array.from(items, ({ path }) => structure.fileNumber(path)) };
  });
  if (!path) return items;
  const { first, end } = filesUnder(structure, path);
  return items.filter((_, at) => first <= files[at]! && files[at]! < end);
}

/** `path` may also be relative to the KB. */
export function documentItems(documents: readonly IndexedDocument[], path: string): readonly Item[] {
  const forms = [path, SOURCE_PREFIX + path];
  const holds = (form: string, inner: string): boolean => (inner[form.length] ?? "/") === "/" && inner.startsWith(form);
  const under = path
    ? documents.filter((each) => holds(forms[0]!, each.path) || holds(forms[1]!, each.path))
    : documents;
  return under.map(({ path, title, domain, type }) => {
    const detail = domain && type ? `${domain}, ${type}` : domain || type;
    return { kind: "document", name: title, summary: "", path, line: 1, domain, type, detail };
  });
}

function placeOf(structure: Structure, id: number): Pick<Item, "path" | "line"> {
  return { path: structure.pathOf(id), line: structure.lineOf(id) };
}

function entryItems(structure: Structure, wanted: EntryKind): Item[] {
  return allEntries(structure, wanted).map(({ kind, name, method, detail, id, certainty }) => {
    const owner = structure.parentOf(id);
    // A job or a listener is usually the one method of a class that has the comment.
    const summary = structure.summaryOf(id);
    const ofOwner = owner >= 0 && (!summary || structure.overridden(id).length > 0) ? structure.summaryOf(owner) : "";
    return {
      kind,
      name,
      method,
      summary: (kind === "page" && detail) || (kind === "endpoint" ? summary || ofOwner : ofOwner || summary),
      symbol: structure.qualifiedNameOf(id),
      ...placeOf(structure, id),
      detail: (kind !== "page" && detail) || undefined,
      certainty: certainty === "guessed" ? certainty : undefined,
    };
  });
}

function outsideTests(structure: Structure, facts: StoredFact[]): StoredFact[] {
  return facts.filter(({ symbol }) => !structure.isInTest(symbol));
}

/** A table stands where its entity is, so that a module lists its own; else at its DDL, or else its first use. */
function tableItems(structure: Structure): Item[] {
  const facts = outsideTests(structure, structure.facts.inChannel("table").filter(({ key }) => !key.includes(".")));
  return [...Map.groupBy(facts, ({ key }) => key.toLowerCase()).values()].flatMap((same) => {
    const providers = same.filter(({ role }) => role === "provides");
    const entity = providers.find(({ symbol }) => structure.isType(symbol));
    const first = entity ?? providers[0] ?? same.find(({ certainty }) => certainty === "resolved");
    if (!first) return [];
    const summary = providers.map(({ symbol, detail }) => structure.summaryOf(symbol) || detail).find(Boolean) ?? "";
    const symbol = entity && structure.qualifiedNameOf(entity.symbol);
    return { kind: "table", name: first.key, summary, symbol, path: structure.pathOf(first.symbol), line: first.line };
  }).sort(byPlace);
}

function enumItems(structure: Structure): Item[] {
  const items: Item[] = [];
  for (let id = 0; id < structure.symbolCount; id++) {
    if (structure.kindOf(id) !== "enum" || structure.isInTest(id)) continue;
    const values = structure.childrenOf(id).filter((child) =>
      structure.kindOf(child) === "constant" && !/\bstatic\b/.test(structure.signatureOf(child))
    );
    const shown = values.slice(0, VALUES_SHOWN).map((value) =>
      `${structure.nameOf(value)} ${structure.summaryOf(value)}`.trim()
    );
    const detail = [...shown, ...values.length > shown.length ? [`${values.length - shown.length} more`] : []].join(
      ", ",
    );
    items.push({
      kind: "enum",
      name: structure.qualifiedNameOf(id),
      summary: structure.summaryOf(id),
      detail,
      ...placeOf(structure, id),
    });
  }
  return items;
}

/** Each place where a key is set, and the keys that code reads and no file sets. */
function settingItems(structure: Structure): Item[] {
  const { facts } = structure;
  const isUnset = ({ key }: StoredFact): boolean =>
    facts.withKey("config", key, "provides").length + facts.below("config", key, "provides").length === 0;
  const unset = new Map(
    outsideTests(structure, facts.inChannel("config", "consumes")).filter(isUnset).map((fact) => [fact.key, fact]),
  );
  return [...outsideTests(structure, facts.inChannel("config", "provides")), ...unset.values()].map(
    ({ key, role, symbol, line, detail }) => {
      const holders = [symbol, ...facts.withKey("config", key, "consumes").map((reader) => reader.symbol)];
      const summary = holders.filter((id) => /^(field|constant|variable)$/.test(structure.kindOf(id))).map((id) =>
        structure.summaryOf(id)
      ).find(Boolean);
      return {
        kind: "config",
        name: key,
        summary: summary ?? "",
        detail: role === "provides" ? detail : "(not set in any file)",
        path: structure.pathOf(symbol),
        line,
      };
    },
  ).sort(byPlace);
}

function byPlace(a: Item, b: Item): number {
  return a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1;
}
