/** Turns the links that were found into columns, without their repeats. */

import { LINK, type Links } from "../resolving/links.ts";
import { certaintyOf, groupPositions, relationOf, type StructureColumns } from "./columns.ts";

/** One link for each target, relation and receiver, at its first line; but every line that writes. */
export function linkColumns(links: Links, symbolCount: number): StructureColumns["links"] {
  const { cells, end } = links.rows;
  const byLine = (a: number, b: number): number => cells[a + LINK.line]! - cells[b + LINK.line]!;
  /** The places of the rows that are kept. */
  const kept = new Int32Array(end / LINK.width);
  // Lists of the kept links that have one target, from the last back.
  const [lastTo, previous] = [new Int32Array(symbolCount).fill(-1), new Int32Array(kept.length)];
  const firstOutgoing = new Uint32Array(symbolCount + 1);
  let count = 0;
  for (let from = 0; from < symbolCount; from++) {
    const first = count;
    const places = links.placesFrom(from);
    if (places.some((at, index) => index > 0 && byLine(places[index - 1]!, at) > 0)) places.sort(byLine);
    for (const at of places) {
      const to = cells[at + LINK.to]!;
      let known = lastTo[to]!;
      while (known >= first && !isAlike(cells, kept[known]!, at)) known = previous[known]!;
      if (known < first || (relationOf(cells[at + LINK.kind]!) === "writes" && byLine(kept[known]!, at) !== 0)) {
        previous[count] = lastTo[to]!;
        lastTo[to] = count;
        kept[count++] = at;
      } else if (isGuess(cells, kept[known]!) && !isGuess(cells, at)) kept[known] = at;
    }
    firstOutgoing[from + 1] = count;
  }
  const [from, to, lines] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
  const [kinds, receivers] = [new Uint8Array(count), new Int32Array(count)];
  for (let link = 0; link < count; link++) {
    const at = kept[link]!;
    from[link] = cells[at + LINK.from]!;
    to[link] = cells[at + LINK.to]!;
    kinds[link] = cells[at + LINK.kind]!;
    lines[link] = cells[at + LINK.line]!;
    receivers[link] = cells[at + LINK.receiver]!;
  }
  return { from, to, kinds, lines, receivers, firstOutgoing, incoming: groupPositions(to, symbolCount) };
}

function isAlike(cells: Int32Array, one: number, other: number): boolean {
  return relationOf(cells[one + LINK.kind]!) === relationOf(cells[other + LINK.kind]!) &&
    cells[one + LINK.receiver] === cells[other + LINK.receiver];
}

function isGuess(cells: Int32Array, at: number): boolean {
  return certaintyOf(cells[at + LINK.kind]!) === "guessed";
}
