/** Judges `OrderService`, `OrderService.cancel` and `com.shop.OrderService`. */

import { weakMemo } from "../../base/weak_memo.ts";
import { nearest } from "../../text/nearest.ts";
import { splitIdentifier } from "../../text/tokens.ts";
import type { Structure } from "../structure/structure.ts";
import { type CheckedCode, FOREIGN, occursInCode, PRESENT, type Verdict } from "./verdict.ts";

const SUGGESTIONS = 3;
/** Endings that an application gives its own classes. */
const ROLE = /.(Controller|Service|ServiceImpl|Mapper|Dao|DAO|Repository|Facade|Job|DTO|Dto|VO|DO|Entity|Enum)$/;
const BEHAVIOUR = /(Controller|Service|Impl|Manager|Facade|Job|Task|Handler|Listener)$/;
/** Beginnings under which frameworks and textbooks use those endings. */
const NOT_APPLICATION = new RegExp(
  "^(Abstract|Base|I|Xx+|XX+|My|Foo|Demo|Test|Hello|Rest|Web|Remote|Micro|Object|Row|Request|Response|Http|Jpa|Crud|" +
    "Mongo|Elasticsearch|PagingAndSorting|UserDetails|Conversion|Completion|Cron|\\w*Executor)(Base)?$",
);
/** Members that the compiler, Object or Lombok supply. */
const UNDECLARED = new Set(
  ("class this super new values valueOf name ordinal equals hashCode toString getClass clone builder toBuilder of " +
    "log prototype").split(" "),
);
/** How the methods of a persistence framework's base classes begin. */
const INHERITED_QUERY = /^(select|insert|update|delete|save|remove|find|get|list|page|count|exists|lambda)/;

interface Types {
  byName: Map<string, number[]>;
  /** The names under their first word, and under their last. */
  byFirstWord: Map<string, string[]>;
  byLastWord: Map<string, string[]>;
  packages: Set<string>;
}

const typesOf = weakMemo((structure: Structure): Types => {
  const ids: number[] = [];
  const packages = new Set<string>();
  for (let file = 0; file < structure.fileCount; file++) {
    if (structure.fileKind(file) === "vendored") continue;
    packages.add(structure.namespace(file));
    const { start, end } = structure.symbolRange(file);
    for (let id = start; id < end; id++) if (structure.isType(id)) ids.push(id);
  }
  const byName = Map.groupBy(ids, (id) => structure.nameOf(id));
  return {
    byName,
    byFirstWord: Map.groupBy(byName.keys(), firstWord),
    byLastWord: Map.groupBy(byName.keys(), lastWord),
    packages,
  };
});

export function judgeSymbol(checked: CheckedCode, mention: string): Verdict {
  const [, packageName = "", name = "", member] = /^(?:([a-z][\w.]*?)\.)?([A-Z]\w*)(?:\.(\w+))?$/.exec(mention) ?? [];
  const { structure } = checked;
  const types = typesOf(structure);
  if (packageName !== "" && !types.packages.has(packageName)) return FOREIGN;
  const ids = types.byName.get(name);
  if (!ids) return judgeMissingType(checked, name, packageName !== "");
  const fullName = (id: number): string =>
    `${structure.namespace(structure.fileOf(id))}.${structure.qualifiedNameOf(id)}`;
  if (packageName !== "" && !ids.some((id) => fullName(id) === `${packageName}.${name}`)) {
    return { status: "missing", confidence: "sure", suggest: () => ids.slice(0, SUGGESTIONS).map(fullName) };
  }
  return member === undefined ? PRESENT : judgeMember(checked, name, ids, member);
}

function firstWord(name: string): string {
  return /^[A-Z]+[a-z]*/.exec(name)?.[0] ?? "";
}

function lastWord(name: string): string {
  return /[A-Z]+[a-z]*$/.exec(name)?.[0] ?? "";
}

function judgeMissingType(checked: CheckedCode, name: string, isInOwnPackage: boolean): Verdict {
  const { byFirstWord, byLastWord } = typesOf(checked.structure);
  const sameStart = byFirstWord.get(firstWord(name)) ?? [];
  const sameEnd = byLastWord.get(lastWord(name)) ?? [];
  const role = ROLE.exec(name)?.[1];
  const hasOwnRole = role !== undefined && sameEnd.length > 0 && !NOT_APPLICATION.test(name.slice(0, -role.length));
  // Otherwise it takes a class that differs in one word only, out of three or more.
  const words = splitIdentifier(name);
  const hasSibling = (): boolean =>
    words.length >= 3 &&
    sameStart.some((other) => other.endsWith(lastWord(name)) && sharedWords(words, other) >= words.length - 1);
  if (!isInOwnPackage && !hasOwnRole && !hasSibling()) return FOREIGN;
  return {
    status: "missing",
    confidence: isInOwnPackage ? "sure" : hasOwnRole ? "likely" : "possible",
    isInText: isInOwnPackage ? undefined : () => occursInCode(checked, name),
    suggest: () => similarNames(name, [...sameStart, ...sameEnd]),
  };
}

function judgeMember(checked: CheckedCode, typeName: string, ids: number[], member: string): Verdict {
  const { structure, source } = checked;
  if (UNDECLARED.has(member)) return PRESENT;
  // People name an interface for its implementation's methods, and the other way round.
  const lineage = new Set(ids);
  for (const id of ids) for (const { from } of structure.incoming(id, ["extends"])) lineage.add(from);
  for (const id of lineage) for (const { to } of structure.outgoing(id, ["extends"])) lineage.add(to);
  const memberIds = [...lineage].flatMap((id) => structure.childrenOf(id));
  const members = memberIds.map((id) => structure.nameOf(id));
  const property = member.replace(/^(?:get|set|is|with)([A-Z])/, "$1").replaceAll("_", "").toLowerCase();
  if (members.some((name) => name === member || name.replaceAll("_", "").toLowerCase() === property)) return PRESENT;

  const inheritsFromLibrary = [...lineage].some((id) => {
    const parents = structure.outgoing(id, ["extends"]).map(({ to }) => structure.nameOf(to));
    const parent = /\bextends\s+(?:\w+\.)*(\w+)/.exec(structure.signatureOf(id).replace(/<.*?>/g, ""))?.[1];
    return parent !== undefined && !parents.includes(parent);
  });
  const similar = similarMembers(structure, member, ids, memberIds);
  // A library's base class may supply it, unless one of the class's own members looks like its new name.
  if (inheritsFromLibrary && (similar.length === 0 || INHERITED_QUERY.test(member))) return FOREIGN;
  return {
    status: "missing",
    // Libraries have their own StringUtils and RateLimiter, with other methods.
    confidence: ROLE.test(typeName) ? "sure" : similar.length > 0 ? "likely" : "possible",
    // The outlines may be a moment behind the files, and the code may call a library's class of the same name.
    isInText: async () =>
      ids.some((id) => source.text(structure.pathOf(id))?.includes(` ${member}(`)) ||
      await occursInCode(checked, `${typeName}.${member}`),
    suggest(): string[] {
      const moved = structure.find(member).filter((id) => structure.kindOf(id) === "method");
      const elsewhere = moved.length <= SUGGESTIONS ? moved.map((id) => structure.qualifiedNameOf(id)) : [];
      return [...new Set([...elsewhere, ...similar])].slice(0, SUGGESTIONS);
    },
  };
}

/** Qualified names. An interface has no fields of an implementation, and a service's fields are its collaborators. */
function similarMembers(structure: Structure, member: string, typeIds: number[], memberIds: number[]): string[] {
  const hasData = typeIds.some((id) => structure.kindOf(id) !== "interface" && !BEHAVIOUR.test(structure.nameOf(id)));
  const alike = memberIds.filter((id) =>
    (hasData || structure.kindOf(id) !== "field") && /^[a-z]/.test(structure.nameOf(id)) === /^[a-z]/.test(member)
  );
  // The named type's own members come first, so a name is given under its implementation only if it is there alone.
  return similarNames(member, alike.map((id) => structure.nameOf(id)))
    .map((name) => structure.qualifiedNameOf(alike.find((id) => structure.nameOf(id) === name)!));
}

function sharedWords(words: string[], other: string): number {
  return new Set(splitIdentifier(other)).intersection(new Set(words)).size;
}

/** Near spellings first, then names that share most of their words. */
function similarNames(name: string, candidates: string[]): string[] {
  const words = splitIdentifier(name);
  const overlapping = candidates
    .map((other) => ({
      other,
      share: sharedWords(words, other) / Math.max(words.length, splitIdentifier(other).length),
    }))
    .filter(({ other, share }) =>
      share > 0.5 || (share === 0.5 && !(ROLE.test(other) && firstWord(other) !== firstWord(name)))
    )
    .sort((a, b) => b.share - a.share)
    .map(({ other }) => other);
  return [...new Set([...nearest(name, candidates), ...overlapping])].slice(0, SUGGESTIONS);
}
