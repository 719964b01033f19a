/** Works out what a caller means by a name, a URL, a key or a place in a file. */

import { sourcePathForms } from "../../files/paths.ts";
import type { Access, ChannelName } from "../facts/fact.ts";
import { preferring } from "../facts/nearest.ts";
import type { SymbolKind } from "../outline.ts";
import type { Structure } from "../structure/structure.ts";
import { KEY_CHANNELS, keySubject } from "./keys.ts";
import type { Subject } from "./subject.ts";
import { similarKeys, similarNames, similarRoutes } from "./suggestions.ts";

export interface Subjects {
  subjects: Subject[];
  isUrl: boolean;
  /** What was looked for, without the quotes or the question around it. */
  wanted: string;
  /** Targets that exist and may have been meant. */
  suggest(): string[];
}

interface Named {
  ids: number[];
  only?: Access;
  heir?: number;
}

const REQUEST = /^(?:(GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS)\s+)?(\S*\/\S*)/i;
const PLACE = /^(.+\.\w+)(?:(?::|#L)(\d+)(?:-L?(\d+)|:\d+)?)?$/;
const PLAIN_NAME = /^[\w$.]+$/;
const NAME = /[A-Za-z_$][\w$]*(\.[\w$]+)*/g;
/** These share their names with the code that a bare name far more often means. */
const MINOR_KINDS: readonly SymbolKind[] = ["constructor", "module", "column"];

export function findSubjects(structure: Structure, given: string, includeTests: boolean): Subjects {
  const typed = given.trim().replace(/^[`"'“]+|[`"'”]+$/g, "");
  const found = (subjects: Subject[], wanted: string, suggest = (): string[] => []): Subjects => (
    { subjects, isUrl: false, wanted, suggest }
  );
  // Most targets are a symbol's name as it is written, and need none of the readings below.
  const ids = PLAIN_NAME.test(typed) ? structure.find(typed) : [];
  if (ids.length > 0) return found(byNameOrKey(structure, typed, typed, includeTests, { ids }), typed);
  const placed = atPlace(structure, typed.replaceAll("\\", "/").replace(/：(?=[\d-]+$)/, ":"));
  if (placed.length > 0) return found(placed.map((ids) => symbolSubject(structure, { ids })), typed);
  // A Chinese input method types full-width letters and brackets, and 。 for a dot.
  const text = typed.normalize("NFKC").replace(/(?<=\w)。(?=\w)/g, ".");
  const name = text.replace(/\(\*?(\w+)\)\./, "$1.").replace(/^[\\@]/, "").replace(/\s*(#|::|->|\\)\s*\$?/g, ".")
    .replace(/\s*\(.*$/s, "");
  const direct = byNameOrKey(structure, name, text.replace(/^\$\{([^:}]+).*\}$/, "$1"), includeTests);
  const [, method = "", url] = REQUEST.exec(text.replace(/^[^\w/]*\s/, "")) ?? [];
  const handlers = url ? new Set(structure.matchRoutes(url, method.toUpperCase()).map(({ symbol }) => symbol)) : [];
  const endpoints = [...handlers].map((id) => symbolSubject(structure, { ids: [id] }));
  if (url && (endpoints.length > 0 || direct.length === 0)) {
    return { ...found(endpoints, url, () => similarRoutes(structure, url)), isUrl: true };
  }
  // A question such as "谁调用了 cancelOrder" holds one name.
  const words = name.match(NAME);
  const wanted = direct.length === 0 && words?.length === 1 && /[\s\p{Script=Han}]/u.test(name) ? words[0] : undefined;
  const subjects = wanted ? byNameOrKey(structure, wanted, wanted, includeTests) : direct;
  return found(
    subjects,
    wanted ?? text,
    () => [...similarKeys(structure, text), ...similarNames(structure, wanted ?? name)],
  );
}

/** A key that is spelt exactly so comes before a function or field, but after a type. */
function byNameOrKey(
  structure: Structure,
  name: string,
  key: string,
  includeTests: boolean,
  named = byName(structure, name),
): Subject[] {
  let ids = preferring(named.ids, (id) => includeTests || !structure.isInTest(id));
  ids = preferring(ids, (id) => !MINOR_KINDS.includes(structure.kindOf(id)));
  const member = name.slice(name.lastIndexOf(".") + 1);
  const exact = ids.filter((id) => structure.nameOf(id) === member && !MINOR_KINDS.includes(structure.kindOf(id)));
  const isSpelt = (channel: ChannelName): boolean =>
    structure.facts.withKey(channel, key).some((fact) => fact.key.replaceAll(":", ".") === key.replaceAll(":", "."));
  for (const channel of exact.some((id) => structure.isType(id)) ? [] : KEY_CHANNELS) {
    const isData = channel === "table" || channel === "message" || (channel === "config" && key.includes("."));
    const comesFirst = exact.length === 0
      ? ids.length === 0 || isData || key.includes(".") || isSpelt(channel)
      : isData && isSpelt(channel);
    const subject = comesFirst ? keySubject(structure, channel, key) : undefined;
    if (subject) return [subject];
  }
  const subjects = groupByMeaning(structure, ids).map((group) => symbolSubject(structure, { ...named, ids: group }));
  return subjects.filter(({ keys: [own] }, index) =>
    !own || subjects.findIndex(({ keys }) => keys[0] === own) === index
  );
}

/** A table, a column and an entity's field also stand for their key, and an event's class for its messages. */
export function symbolSubject(structure: Structure, { ids, only, heir }: Named): Subject {
  const first = ids[0]!;
  const isData = ids.every((id) => /^(field|table|column)$/.test(structure.kindOf(id)));
  const own: Subject = { targets: ids.map((id) => ({ id })), symbols: ids, keyUses: [], keys: [], isData, only, heir };
  if (structure.isType(first)) {
    const senders = structure.facts.withKey("message", structure.nameOf(first), "consumes");
    const listeners = structure.facts.withKey("message", structure.nameOf(first), "provides");
    const isNear = ({ symbol }: { symbol: number }): boolean =>
      structure.named(structure.nameOf(first)).filter((id) => structure.isType(id)).length === 1 ||
      structure.project(structure.fileOf(symbol)) === structure.project(structure.fileOf(first));
    own.keyUses = [...senders, ...listeners].filter(isNear).map(({ symbol: id, line, certainty, role }) => (
      { id, from: first, line, certainty, relation: role === "consumes" ? "notifies" : "references" }
    ));
  }
  const provided = isData && !only
    ? structure.facts.of(first, "provides").filter(({ channel }) => channel === "table")
    : [];
  // A field of a base entity is a column of many tables.
  const ofHeir = heir === undefined
    ? undefined
    : structure.facts.of(heir, "provides").find(({ channel }) => channel === "table");
  const columns = provided.filter(({ key }) => !ofHeir || key.startsWith(`${ofHeir.key}.`));
  const shared = columns.length === 1 ? keySubject(structure, "table", columns[0]!.key) : undefined;
  if (!shared) return own;
  if (structure.kindOf(first) !== "field") return shared;
  return {
    ...own,
    keys: shared.keys,
    wholeRows: shared.wholeRows,
    keyUses: shared.keyUses.map((use) => ({ ...use, from: first })),
  };
}

/** "path:60-80" is the symbols on those lines, and a path alone the file's top symbols. The path may be an ending. */
function atPlace(structure: Structure, text: string): number[][] {
  const [, path, first, last] = PLACE.exec(text) ?? [];
  if (!path || (!first && structure.find(path).length > 0)) return [];
  let files = sourcePathForms(path).map((form) => structure.fileNumber(form)).filter((file) => file >= 0);
  if (files.length === 0) files = structure.filesEndingWith(path);
  return files.flatMap((file) => {
    if (first) return [structure.symbolsOn(file, Number(first), Number(last ?? first))];
    const { start, end } = structure.symbolRange(file);
    return Array.from({ length: end - start }, (_, index) => [start + index]).filter(([id]) =>
      structure.parentOf(id!) < 0
    );
  }).map((ids) => ids.filter((id) => structure.kindOf(id) !== "window")).filter((ids) => ids.length > 0);
}

/** Also finds an inherited member by its heir's name, and a generated accessor as its field. */
function byName(structure: Structure, name: string): Named {
  const ids = structure.find(name);
  if (ids.length > 0) return { ids };
  const dot = name.lastIndexOf(".");
  const member = name.slice(dot + 1);
  const [, verb, property = ""] = /^(get|set|is)([A-Z].*)$/.exec(member) ?? [];
  const fields = structure.named(property).filter((id) => structure.kindOf(id) === "field");
  const only = verb === "set" ? "writes" : "reads";
  if (dot < 0) return { ids: fields, only };
  const declared = structure.named(member);
  const heirs = structure.find(name.slice(0, dot));
  const owners = new Set(heirs);
  for (const owner of owners) {
    const within = (candidates: number[]): number[] => candidates.filter((id) => structure.parentOf(id) === owner);
    const members = within(declared).length > 0 ? within(declared) : within(fields);
    if (members.length > 0) ids.push(...members);
    else for (const { to } of structure.outgoing(owner, ["extends"])) owners.add(to);
  }
  const types = heirs.filter((id) => structure.isType(id));
  return {
    ids,
    only: ids.some((id) => fields.includes(id)) ? only : undefined,
    heir: types.length === 1 ? types[0] : undefined,
  };
}

/** Hand-written code first, then the most used. */
function groupByMeaning(structure: Structure, ids: number[]): number[][] {
  if (ids.length === 1) return [ids];
  const present = new Set(ids);
  const groups = Map.groupBy(ids, (id) => {
    const top = structure.overridden(id).findLast((other) => present.has(other)) ?? id;
    return structure.parentOf(top) < 0 ? `${top}` : `in ${structure.parentOf(top)}`;
  });
  return [...groups.values()]
    .map((group) => ({
      group: group.sort((a, b) => structure.overridden(a).length - structure.overridden(b).length),
      isOwn: structure.fileKind(structure.fileOf(group[0]!)) === "hand-written",
      uses: group.reduce((sum, id) => sum + structure.incomingCount(id), 0),
    }))
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || b.uses - a.uses)
    .map(({ group }) => group);
}
