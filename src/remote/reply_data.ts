/**
 * Walks the data of another server's reply without knowing its tool. A field is checked unless it is listed here, so
 * a new one is safe by default.
 */

import { isRecord } from "../base/json_file.ts";

export type Item = Record<string, unknown>;

/** In an item that has a file, these are that file's own text and names. */
const OWN_FIELDS = new Set(
  "path source_file id symbol name label text before after summary signature docstring title heading mention".split(
    " ",
  ),
);
/** These hold the product's own words or the caller's, and never a name from the KB. */
const FIXED_FIELDS = new Set(
  ("kb kind type relation certainty confidence trust access direction method evidence source_location " +
    "original_query extracted_keywords tokenization_method missing_words").split(" "),
);
/** These hold the `id` of another item. */
const ID_FIELDS = ["from", "to", "source", "target"];
/** These say how an item was reached. */
const PROVENANCE_FIELDS = [...ID_FIELDS, "from_symbol", "via", "reaches", "reason"];
/** The lists that a `total` beside them counts. */
const COUNTED_LISTS = ["matches", "hits", "steps", "items", "findings", "entries"];

/** Whether a path starts at the KB's root, as a document's does, and not at `source/`. */
export function isKbRelative(path: string): boolean {
  return /^(source|domains|knowledgeBase)\//.test(path);
}

export function fileOf({ path, source_file }: Item): string | undefined {
  return [path, source_file].find((name): name is string => typeof name === "string" && name !== "");
}

/** Every object in the data, outermost first. */
export function* itemsIn(value: unknown): Generator<Item> {
  if (isRecord(value)) yield value;
  if (isRecord(value) || Array.isArray(value)) { for (const part of Object.values(value)) yield* itemsIn(part); }
}

/** The strings that may name something in another file than their item's. */
export function* referencesIn(value: unknown, inFile = false): Generator<string> {
  if (typeof value === "string") yield value;
  else if (Array.isArray(value)) { for (const part of value) yield* referencesIn(part, inFile); }
  else if (isRecord(value)) {
    const hasFile = inFile || fileOf(value) !== undefined;
    for (const [name, field] of Object.entries(value)) {
      if (!isExempt(value, name, hasFile)) yield* referencesIn(field, hasFile);
    }
  }
}

function isExempt(item: Item, field: string, inFile: boolean): boolean {
  return FIXED_FIELDS.has(field) ||
    (OWN_FIELDS.has(field) && (fileOf(item) !== undefined || (inFile && field === "text")));
}

export interface Hidden {
  path(path: string): boolean;
  /** Whether a text names something hidden. */
  reference(text: string, field: string): boolean;
}

/** The data without the items that are in hidden files, that name something hidden, or that refer to such an item. */
export function withoutHidden(data: Item, hidden: Hidden): Item {
  const isInHiddenFile = (item: Item): boolean => fileOf(item) !== undefined && hidden.path(fileOf(item)!);
  const goneIds = new Set<unknown>([...itemsIn(data)].filter(isInHiddenFile).flatMap(({ id }) => id ?? []));
  const keptIds = new Set<unknown>();

  function isShown(value: unknown, field: string, inFile: boolean): boolean {
    if (typeof value === "string") return !hidden.reference(value, field);
    // A list within a list is a chain, which would be false without one of its steps.
    if (Array.isArray(value)) return value.every((part) => isShown(part, field, inFile));
    if (!isRecord(value)) return true;
    // An item of a visible file stays, with such a field emptied, unless that is how it was reached.
    const deciding = fileOf(value) === undefined ? Object.keys(value) : PROVENANCE_FIELDS;
    const namesHidden = deciding.some((name) =>
      typeof value[name] === "string" && !isExempt(value, name, inFile) && hidden.reference(value[name], name)
    );
    const shown = !isInHiddenFile(value) && !namesHidden && !goneIds.has(value.id) &&
      !ID_FIELDS.some((name) => goneIds.has(value[name]));
    if (value.id === undefined) return shown;
    if (shown) keptIds.add(value.id);
    else if (!keptIds.has(value.id)) goneIds.add(value.id);
    return shown;
  }

  function visit(item: Item, inFile: boolean): Item {
    const hasFile = inFile || fileOf(item) !== undefined;
    const kept: Item = {};
    const dropped = new Map<string, number>();
    for (const [name, field] of Object.entries(item)) {
      if (isExempt(item, name, hasFile)) kept[name] = field;
      else if (Array.isArray(field)) {
        const shown = field.filter((part) => isShown(part, name, hasFile));
        kept[name] = shown.map((part) => isRecord(part) ? visit(part, hasFile) : part);
        if (shown.length < field.length) dropped.set(name, field.length - shown.length);
      } else if (isRecord(field)) kept[name] = isShown(field, name, hasFile) ? visit(field, hasFile) : null;
      else kept[name] = isShown(field, name, hasFile) ? field : "";
    }
    for (const [list, count] of dropped) lowerTotals(kept, list, count);
    return kept;
  }

  return visit(data, false);
}

function lowerTotals(item: Item, list: string, by: number): void {
  const lower = (holder: unknown, name: string): void => {
    if (isRecord(holder) && typeof holder[name] === "number") holder[name] = Math.max(0, holder[name] - by);
  };
  lower(item, `total_${list}`);
  lower(item.totals, list);
  if (!COUNTED_LISTS.includes(list)) return;
  lower(item, "total");
  if ("total_is_exact" in item && typeof item.next_offset === "number") item.total_is_exact = false;
}

/** A copy with each string changed. `item` is the nearest object around it that has a file. */
export function mapStrings(
  value: unknown,
  change: (text: string, field: string, item: Item | undefined) => string,
  field = "",
  item?: Item,
): unknown {
  if (typeof value === "string") return change(value, field, item);
  if (Array.isArray(value)) return value.map((part) => mapStrings(part, change, field, item));
  if (!isRecord(value)) return value;
  const nearest = fileOf(value) === undefined ? item : value;
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, mapStrings(part, change, name, nearest)]),
  );
}
