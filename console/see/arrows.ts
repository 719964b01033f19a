/** The paths of a flow's arrows. Each leaves and enters a box at a place of its own, so that no two run as one. */

import type { Arrangement, Box, Point } from "./layout.ts";

type Shape = Pick<Arrangement, "direction"> & Omit<Box, "id">;

export function axesOf({ direction }: Shape): [along: keyof Point, across: keyof Point] {
  return direction === "LR" ? ["x", "y"] : ["y", "x"];
}

/** A route is the centre of its first box, a point in each rank that it crosses, and the centre of its last box. */
export function arrowPaths(routes: Point[][], shape: Shape): string[] {
  const [along, across] = axesOf(shape);
  const size = { x: shape.width, y: shape.height };
  const ends = routes.flatMap((route, index) => [
    { index, box: route[0]!, toward: route[1]! },
    { index, box: route.at(-1)!, toward: route.at(-2)! },
  ]);
  const sideOf = ({ box, toward }: typeof ends[number]): number => Math.sign(toward[along] - box[along]);
  const ports = ends.map((end) => {
    const sharing = ends.filter((other) => other.box === end.box && sideOf(other) === sideOf(end))
      .sort((a, b) => a.toward[across] - b.toward[across] || a.index - b.index);
    return end.box[across] + size[across] * ((sharing.indexOf(end) + 1) / (sharing.length + 1) - 0.5);
  });
  const point = (distance: number, beside: number): string =>
    along === "x" ? `${distance} ${beside}` : `${beside} ${distance}`;
  return routes.map((route, index) => {
    const half = sideOf(ends[2 * index]!) * size[along] / 2;
    const besides = [ports[2 * index]!, ...route.slice(1, -1).map((bend) => bend[across]), ports[2 * index + 1]!];
    return route.map((centre, step) => {
      const [entry, exit, beside] = [centre[along] - half, centre[along] + half, besides[step]!];
      if (step === 0) return `M${point(exit, beside)}`;
      const middle = (route[step - 1]![along] + half + entry) / 2;
      const curve = `C${point(middle, besides[step - 1]!)} ${point(middle, beside)} ${point(entry, beside)}`;
      return step === route.length - 1 ? curve : `${curve}L${point(exit, beside)}`;
    }).join("");
  });
}
