/** Targets that exist, for one that does not. */

import { nearest } from "../../text/nearest.ts";
import { urlParts } from "../structure/route_table.ts";
import type { Structure } from "../structure/structure.ts";

const SUGGESTIONS = 5;

export function similarNames(structure: Structure, wanted: string): string[] {
  const [member = "", owner] = wanted.split(".").reverse();
  const qualified = (ids: number[]): string[] => ids.map((id) => structure.qualifiedNameOf(id));
  const siblings = owner ? structure.find(owner).flatMap((id) => structure.childrenOf(id)) : [];
  const close = siblings.length > 0 ? similarAmong(member, siblings.map((id) => structure.nameOf(id))) : [];
  if (close.length > 0) return [...new Set(close.flatMap((name) => qualified(structure.find(`${owner}.${name}`))))];
  // A library's base class may supply the method, as for a mapper's selectById. Its calls are linked to the heir.
  const heirs = owner ? structure.find(owner).filter((id) => /\bextends\b/.test(structure.signatureOf(id))) : [];
  if (heirs.length > 0) return [...new Set(qualified(heirs))];
  const namesakes = structure.named(member);
  const names = namesakes.length > 0 ? [member] : similarAmong(member, structure.namesHolding(piecesOf(member)));
  if (!owner) return names;
  const candidates = qualified(names.flatMap((name) => structure.named(name)));
  return [...new Set([...nearest(`${owner}.${member}`, candidates), ...candidates])].slice(0, SUGGESTIONS);
}

/** A slip or two leave one piece of a name whole, so only names that hold a piece need comparing. */
function piecesOf(name: string): string[] {
  const size = Math.ceil(name.length / (name.length < 15 ? 2 : 3));
  // The letter at each cut is left out, since swapped neighbours may stand on both sides of it.
  return name.match(new RegExp(`.{1,${Math.max(1, size)}}`, "gs"))?.map((piece, at) =>
    at > 0 && piece.length > 2 ? piece.slice(1) : piece
  ) ?? [];
}

/** Misspellings first, then the shortest names that hold `wanted`. */
function similarAmong(wanted: string, names: string[]): string[] {
  const close = nearest(wanted, names, SUGGESTIONS);
  if (close.length > 0 || wanted.length < 3) return close;
  const folded = wanted.toLowerCase();
  const holding = new Set(names.filter((name) => name.toLowerCase().includes(folded)));
  return [...holding].sort((a, b) => a.length - b.length).slice(0, SUGGESTIONS);
}

/** Routes that are a misspelling of the URL's end, or else those that share most of its parts. */
export function similarRoutes(structure: Structure, url: string): string[] {
  const parts = urlParts(url);
  const paths = [...new Set(structure.routes.map(({ path }) => path))];
  for (let skipped = 0; skipped < Math.min(3, parts.length); skipped++) {
    const close = nearest(`/${parts.slice(skipped).join("/")}`, paths, SUGGESTIONS);
    if (close.length > 0) return close;
  }
  const wanted = new Set(parts);
  return paths
    .map((path) => ({ path, shared: path.toLowerCase().split("/").filter((part) => wanted.has(part)).length }))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared)
    .slice(0, SUGGESTIONS)
    .map(({ path }) => path);
}

/** The columns of a table, or the settings of a section, that are spelt like the last part of `key`. */
export function similarKeys(structure: Structure, key: string): string[] {
  const section = key.slice(0, Math.max(0, key.lastIndexOf(".")));
  const siblings = (["table", "config"] as const).flatMap((channel) =>
    section ? structure.facts.below(channel, section) : []
  );
  const names = new Set(siblings.map((fact) => fact.key.slice(section.length + 1)));
  return nearest(key.slice(section.length + 1), names, SUGGESTIONS).map((name) => `${section}.${name}`);
}
