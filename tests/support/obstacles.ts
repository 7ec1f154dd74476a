// Obstacles as a graph file describes them, in geometry that shares no code with the product's.

import { library } from '../../nodes';
import { distance } from './graphs';
import { cornersOf, onMap, pairsOf, sidesOf, toSegment } from './towns';

/** A tree's crown, in heights of the tree. */
const CROWN_RADIUS = 0.22;

/** Whether a point of the map is inside an outline, by the edges that a ray from it crosses. */
function isInside([x, z], outline) {
  const crossed = sidesOf(outline).filter(
    ([a, b]) => a[1] > z !== b[1] > z && x < a[0] + ((b[0] - a[0]) * (z - a[1])) / (b[1] - a[1]),
  );
  return crossed.length % 2 === 1;
}

const toLines = (point, lines) => Math.min(...lines.map((line) => toSegment(point, line)));

/** A shape of the map that is drawn upwards. `reach` bounds it about `middle`. */
const upright = (middle, reach, bottom, top, gapOnMap) => ({
  middle,
  reach,
  gap: (point, isFlat) =>
    Math.max(gapOnMap(onMap(point)), isFlat ? -Infinity : Math.max(bottom - point[1], point[1] - top)),
});
const cylinder = ([x, y, z], radius, height) =>
  upright([x, z], radius, y, y + height, (point) => Math.hypot(point[0] - x, point[1] - z) - radius);
const reachOf = (points) => Math.max(...points.map(([x, z]) => Math.hypot(x - points[0][0], z - points[0][1])));
const prism = (outline, bottom, top) =>
  upright(
    outline[0],
    reachOf(outline),
    bottom,
    top,
    (point) => toLines(point, sidesOf(outline)) * (isInside(point, outline) ? -1 : 1),
  );
const block = ({ centre, half, yaw }) =>
  prism(cornersOf({ centre, half, yaw }), centre[1] - half[1], centre[1] + half[1]);

const SHAPES = {
  sphere: ({ centre: [x, y, z], radius }) => [
    {
      middle: [x, z],
      reach: radius,
      gap: (point, isFlat) => Math.hypot(point[0] - x, isFlat ? 0 : point[1] - y, point[2] - z) - radius,
    },
  ],
  column: ({ base, radius, height }) => [cylinder(base, radius, height)],
  box: ({ centre, size, turn }) => [block({ centre, half: size.map((side) => side / 2), yaw: (turn * Math.PI) / 180 })],
  polygon: ({ outline, height }) => [prism(outline, 0, height)],
  wall: ({ line, closed, thickness, height }) =>
    (closed ? sidesOf(line) : pairsOf(line)).map(([from, to]) => {
      const run = Math.hypot(to[0] - from[0], to[1] - from[1]);
      const aside = [(from[1] - to[1]) / run, (to[0] - from[0]) / run];
      const corner = (end, side) => end.map((value, axis) => value + (aside[axis] * side * thickness) / 2);
      return prism([corner(from, -1), corner(to, -1), corner(to, 1), corner(from, 1)], 0, height);
    }),
  'game-obstacles': (_, { gameSolids }) =>
    gameSolids.map((solid) => {
      const { centre, half } = solid;
      return solid.shape === 'box' ? block(solid) : cylinder(centre.with(1, centre[1] - half[1]), half[0], half[1] * 2);
    }),
  // Where its trees and houses stand is not in the file, so this takes them from what is drawn.
  terrain: (_, { scenery }) =>
    scenery.flatMap(({ kind, trees, town }) => {
      if (kind === 'town') return town.buildings.map(block);
      if (kind !== 'trees') return [];
      return Array.from({ length: trees.table.length / 4 }, (__, row) => {
        const [x, y, z, height] = trees.table.subarray(row * 4);
        return cylinder([x, y, z], height * CROWN_RADIUS, height);
      });
    }),
};

const sourcesOf = (input) => [input?.from ?? []].flat().map((source) => source.split('.')[0]);

/** The ids of the nodes that are wired as solid obstacles into anything that steers a species. */
export function obstacleIdsOf({ nodes }, species) {
  const steering = new Set(sourcesOf(nodes[species].inputs.steering));
  for (const id of steering)
    if (nodes[id].type !== 'species')
      for (const source of Object.values(nodes[id].inputs ?? {}).flatMap(sourcesOf)) steering.add(source);
  const heeding = [...steering].filter((id) => nodes[id].inputs?.solid !== false);
  return [...new Set(heeding.flatMap((id) => sourcesOf(nodes[id].inputs?.obstacles)))];
}

/** In metres: how deep a point must be to count as inside, which is far over the rounding of a position. */
const DEPTH = 1e-3;
const CELL = 8;

function cellsOver([x, z], reach) {
  const cells = [];
  for (let row = Math.floor((z - reach) / CELL); row * CELL <= z + reach; row++)
    for (let column = Math.floor((x - reach) / CELL); column * CELL <= x + reach; column++)
      cells.push(row * 4096 + column);
  return cells;
}

/** The obstacles of some nodes, to a species that keeps to the map, where heights do not count, or to one that flies. */
export function obstaclesOf(simulation, ids, isFlat, gameSolids) {
  const byCell = new Map();
  for (const id of ids) {
    const { type, inputs } = simulation.document.nodes[id];
    const defaults = Object.entries(library.get(type).inputs).map(([name, spec]) => [name, spec.default]);
    for (const shape of SHAPES[type](
      { ...Object.fromEntries(defaults), ...inputs },
      { ...simulation.scene(), gameSolids },
    ))
      for (const cell of cellsOver(shape.middle, shape.reach)) byCell.set(cell, [...(byCell.get(cell) ?? []), shape]);
  }
  /** Whether any of a straight move is inside one. No gap is over the true distance, so no stride skips a shape. */
  const meet = (from, to) => {
    const length = distance(from, to);
    const at = (along) => from.map((value, axis) => value + ((to[axis] - value) * along) / length);
    const isMet = ({ middle, reach, gap }) => {
      if ((from[0] - middle[0]) ** 2 + (from[2] - middle[1]) ** 2 > (reach + length) ** 2) return false;
      for (let along = 0, free; along < length; along += Math.max(free, 0.005)) {
        free = gap(at(along), isFlat);
        if (free < -DEPTH) return true;
      }
      return gap(to, isFlat) < -DEPTH;
    };
    return cellsOver(onMap(from), length).some((cell) => byCell.get(cell)?.some(isMet));
  };
  return { meet, hold: (point) => meet(point, point) };
}

/** The height between the four nearest samples of a ground. Beyond its edges, the edge goes on. */
export function heightOf({ resolution, size, table }, [x, , z]) {
  const last = resolution - 1;
  const [across, down] = [x / size[0], z / size[2]].map((part) => Math.min(Math.max(part + 0.5, 0), 1) * last);
  let height = 0;
  for (const row of new Set([Math.floor(down), Math.ceil(down)]))
    for (const column of new Set([Math.floor(across), Math.ceil(across)]))
      height += table[(row * resolution + column) * 4] * (1 - Math.abs(row - down)) * (1 - Math.abs(column - across));
  return height;
}
