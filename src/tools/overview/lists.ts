/** The complete lists of a system's endpoints, pages, jobs, consumers, tables, enums, settings and documents. */

import { perIndex } from "../../code/mentions/verdict.ts";
import { allEntries, type EntryKind } from "../../code/structure/entries.ts";
import type { StoredFact } from "../../code/structure/facts.ts";
import type { Structure } from "../../code/structure/structure.ts";
import type { DocumentIndex } from "../../documents/document_index.ts";
import { SOURCE_PREFIX } from "../../files/layout.ts";
import type { CODE_LISTS, Item, ListName } from "./items.ts";

const VALUES_SHOWN = 12;

const BUILDERS: Record<typeof CODE_LISTS[number], (structure: Structure) => Item[]> = {
  endpoints: (structure) => entryItems(structure, "endpoint"),
  pages: (structure) => entryItems(structure, "page"),
  jobs: (structure) => entryItems(structure, "job"),
  consumers: (structure) => entryItems(structure, "consumer"),
  tables: tableItems,
  enums: enumItems,
  config: settingItems,
};

const builtLists = perIndex((_: Structure) => new Map<string, Item[]>());

export function itemsOf(list: ListName, structure: Structure, documents: DocumentIndex | undefined): readonly Item[] {
  if (list !== "documents") return builtLists(structure).getOrInsertComputed(list, () => BUILDERS[list](structure));
  return (documents?.documents ?? []).map(({ path, title, domain, type }) => (
    {
      kind: "document",
      name: title,
      summary: "",
      path,
      line: 1,
      domain,
      type,
      detail: [domain, type].filter(Boolean).join(", "),
    }
  ));
}

/** `path` is a folder or a file, relative to source/ or for documents to the KB. */
export function itemsUnder(path: string, items: readonly Item[]): readonly Item[] {
  const forms = [path, SOURCE_PREFIX + path];
  const holds = (form: string, inner: string): boolean => inner.startsWith(form) && (inner[form.length] ?? "/") === "/";
  return path ? items.filter((item) => holds(forms[0]!, item.path) || holds(forms[1]!, item.path)) : items;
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
