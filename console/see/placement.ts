/** Places labelled nodes in a frame so that links run one way and no label covers another. */

import { type Box, layOut, type Point } from "./layout.ts";

export interface Placement {
  centres: Map<string, Point>;
  width: number;
  /** At least the frame's. It grows only downwards, where the page can scroll. */
  height: number;
}

/** The share of the picture that labels may cover before it grows past the frame. */
const MOST_COVERED = 0.36;
const MOST_ROUNDS = 200;

export function place(boxes: Box[], links: { from: string; to: string }[], frame: Omit<Box, "id">): Placement {
  const covered = boxes.reduce((sum, { width, height }) => sum + width * height, 0) / (frame.width * frame.height);
  const [width, height] = [frame.width, frame.height * Math.max(1, covered / MOST_COVERED)];
  const [ranked] = (["LR", "TB"] as const)
    .map((direction) => layOut(boxes, links, { direction, boxGap: 8, rankGap: 20, margin: 0 }))
    .sort((a, b) => Math.max(a.width / width, a.height / height) - Math.max(b.width / width, b.height / height));
  // A few nodes stay together in the middle.
  const stretch = (room: number, needed: number): number => Math.min(room / needed, 3);
  const placed = boxes.map((box) => {
    const { x, y } = ranked!.centres.get(box.id)!;
    return {
      ...box,
      x: width / 2 + (x - ranked!.width / 2) * stretch(width, ranked!.width),
      y: height / 2 + (y - ranked!.height / 2) * stretch(height, ranked!.height),
    };
  });
  function keepInside(box: Box & Point): void {
    box.x = Math.min(Math.max(box.x, box.width / 2), width - box.width / 2);
    box.y = Math.min(Math.max(box.y, box.height / 2), height - box.height / 2);
  }
  for (let round = 0, moved = true; moved && round < MOST_ROUNDS; round++) {
    placed.forEach(keepInside);
    moved = pushApart(placed);
  }
  placed.forEach(keepInside);
  stack(placed);
  const bottom = Math.max(height, ...placed.map((box) => box.y + box.height / 2));
  return { centres: new Map(placed.map(({ id, x, y }) => [id, { x, y }])), width, height: bottom };
}

/** Settles a crowd that pushing did not: each box drops below those that it still overlaps. */
function stack(boxes: (Box & Point)[]): void {
  const settled: (Box & Point)[] = [];
  for (const box of [...boxes].sort((a, b) => a.y - b.y)) {
    for (const other of settled.sort((a, b) => a.y - b.y)) {
      const { x, y } = overlapOf(box, other);
      if (x > 0 && y > 0) box.y = other.y + (other.height + box.height) / 2 + 1;
    }
    settled.push(box);
  }
}

function overlapOf(a: Box & Point, b: Box & Point): Point {
  return { x: (a.width + b.width) / 2 - Math.abs(a.x - b.x), y: (a.height + b.height) / 2 - Math.abs(a.y - b.y) };
}

/** Moves each overlapping pair apart the shorter way, and returns whether there was one. */
function pushApart(boxes: (Box & Point)[]): boolean {
  let moved = false;
  boxes.forEach((a, index) => {
    for (const b of boxes.slice(index + 1)) {
      const overlap = overlapOf(a, b);
      if (overlap.x <= 0 || overlap.y <= 0) continue;
      const axis = overlap.x < overlap.y ? "x" : "y";
      const step = (overlap[axis] / 2 + 1) * (a[axis] <= b[axis] ? 1 : -1);
      a[axis] -= step;
      b[axis] += step;
      moved = true;
    }
  });
  return moved;
}
