import { contains } from '../../../src/geometry/polygon';
import { shapeOf } from '../../../src/geometry/solids';
import type { Point3 } from '../../../src/geometry/vectors';
import { groundHeight } from '../../../src/sdk';
import { nextSide, NONE, triangleOf, type Level, type Surface } from './level';
import type { Survey } from './survey';
import type { Carved, Standing } from './voxels';

/** An island with less than this share of the largest's area does not say where the ground floor is. */
const SLIGHT = 0.1;

export interface Islands {
  readonly surface: Surface;
  /** Of each triangle of the surface. */
  readonly regions: Int32Array;
  readonly home: number;
  /** The regions of the islands that are large enough to be a storey, as the top of a lamp is not. */
  readonly storeys: ReadonlySet<number>;
  readonly reaches: number[];
}

interface Tally {
  cells: number;
  /** Those that are on the level's own floors, and not the ground. */
  built: number;
  lowest: number;
  highest: number;
  /** The least height above the ground. */
  leastLift: number;
  reach: number;
  /** One of its places. */
  place: Point3;
  /** Those that have another floor above, and the cell of one. */
  covered: number;
  column: number;
}

/** Joins the triangles up, and leaves out the floor that the hollow inside of a block or a pillar seems to have. */
export function findIslands(carved: Carved, level: Level, survey: Survey): Islands {
  const all = islandsOf(twinsOf(carved.corners));
  const tallies = tally(carved, all, level, survey);
  const sealed = sealedAmong(tallies, level, survey);
  const home = homeAmong(
    [...tallies].filter(([island]) => !sealed.has(island)),
    level,
    survey,
  );
  if (level.hasGround) for (const island of buriedAmong(tallies, home, carved.standing)) sealed.add(island);
  const kept = [...all.keys()].filter((triangle) => !sealed.has(all[triangle]!));
  const corners = Int32Array.from(
    kept.flatMap((triangle) => [...carved.corners.subarray(triangle * 3, triangle * 3 + 3)]),
  );
  const islands = Int32Array.from(kept, (triangle) => all[triangle]!);
  const leastStorey = (survey.gait.headroom / survey.grid.cell) ** 2;
  return {
    surface: { grid: survey.grid, points: carved.points, corners, twins: twinsOf(corners), islands },
    regions: Int32Array.from(kept, (triangle) => carved.regions[triangle]!),
    home,
    storeys: new Set(
      kept
        .filter((triangle) => tallies.get(all[triangle]!)!.cells > leastStorey)
        .map((triangle) => carved.regions[triangle]!),
    ),
    reaches: Array.from({ length: all.length }, (_, island) => tallies.get(island)?.reach ?? NONE),
  };
}

function twinsOf(corners: Int32Array): Int32Array {
  const twins = new Int32Array(corners.length).fill(NONE);
  const lone = new Map<number, number>();
  const keyOf = (from: number, to: number): number => from * 2 ** 26 + to;
  corners.forEach((from, side) => {
    const to = corners[nextSide(side)]!;
    const twin = lone.get(keyOf(to, from));
    if (twin === undefined) return void lone.set(keyOf(from, to), side);
    lone.delete(keyOf(to, from));
    twins[side] = twin;
    twins[twin] = side;
  });
  return twins;
}

/** An island has the number of its first triangle. */
function islandsOf(twins: Int32Array): Int32Array {
  const islands = new Int32Array(twins.length / 3).fill(NONE);
  for (let first = 0; first < islands.length; first++) {
    const pending = [first];
    for (let triangle = pending.pop(); triangle !== undefined; triangle = pending.pop()) {
      if (islands[triangle] !== NONE) continue;
      islands[triangle] = first;
      for (const twin of twins.subarray(triangle * 3, triangle * 3 + 3))
        if (twin !== NONE) pending.push(triangleOf(twin));
    }
  }
  return islands;
}

function tally({ standing, regions }: Carved, islands: Int32Array, level: Level, survey: Survey): Map<number, Tally> {
  const { left, near, cell, across } = survey.grid;
  const tallies = new Map<number, Tally>();
  const byRegion: Tally[] = [];
  regions.forEach((region, triangle) => {
    const island = islands[triangle]!;
    if (!tallies.has(island))
      tallies.set(island, { cells: 0, built: 0, lowest: Infinity, highest: -Infinity, leastLift: Infinity, reach: NONE, place: [0, 0, 0], covered: 0, column: 0 }); // prettier-ignore
    byRegion[region] = tallies.get(island)!;
  });
  for (let column = 0; column < standing.starts.length - 1; column++) {
    const x = left + ((column % across) + 0.5) * cell;
    const z = near + (Math.floor(column / across) + 0.5) * cell;
    for (let at = standing.starts[column]!; at < standing.starts[column + 1]!; at++) {
      const own = byRegion[standing.regions[at]!];
      if (!own) continue;
      const y = standing.heights[at]!;
      const lift = y - groundHeight(level.terrain, x, z);
      if (own.cells++ === 0) own.place = [x, y, z];
      if (at + 1 < standing.starts[column + 1]! && own.covered++ === 0) own.column = column;
      if (Math.abs(lift) > survey.layer * 1.5) own.built++;
      own.lowest = Math.min(own.lowest, y);
      own.highest = Math.max(own.highest, y);
      own.leastLift = Math.min(own.leastLift, lift);
      own.reach = standing.reaches[at]!;
    }
  }
  return tallies;
}

function sealedAmong(tallies: ReadonlyMap<number, Tally>, { obstacles, shaped }: Level, { gait }: Survey): Set<number> {
  const solids = obstacles.flatMap((obstacle) => (obstacle.mesh ? [] : obstacle.solids.map((solid) => shapeOf(solid))));
  const isInside = ([x, y, z]: Point3): boolean =>
    shaped.some(({ shape }) => shape.isInside([x, y, z])) ||
    solids.some((solid) => solid.distance(x, y, z) < 0) ||
    obstacles.some(
      ({ outlines = [], filled }) =>
        filled && y > filled.bottom && y < filled.top && outlines.some((outline) => contains(outline, x, z)),
    );
  const sealed = new Set<number>();
  for (const [island, { place, lowest, highest, leastLift, built }] of tallies) {
    // One with stairs of its own is a building, whichever way its walls face.
    const hasStairs = built > 0 && highest - lowest > gait.headroom && leastLift > -gait.step;
    if (!hasStairs && isInside([place[0], place[1] + gait.headroom / 2, place[2]])) sealed.add(island);
  }
  return sealed.size < tallies.size ? sealed : new Set();
}

/** The bare ground beneath a mesh that is itself the land, such as a hillside. */
function buriedAmong(tallies: ReadonlyMap<number, Tally>, home: number, { starts, reaches }: Standing): number[] {
  const land = tallies.get(home);
  if (!land) return [];
  // A small one that a gap leads into is a room with a narrow door.
  const isBuried = ({ built, cells, covered, reach, column }: Tally): boolean =>
    built === 0 &&
    covered > cells * (1 - SLIGHT) &&
    (reach !== land.reach || cells > land.cells / 2) &&
    reaches.subarray(starts[column]! + 1, starts[column + 1]).includes(land.reach);
  return [...tallies].flatMap(([island, own]) => (island !== home && isBuried(own) ? island : []));
}

/** Of the islands that come down to the ground floor, the one that takes in most of the level, or else the largest. */
function homeAmong(islands: readonly [number, Tally][], { hasGround }: Level, { gait }: Survey): number {
  const largest = islands.reduce((most, [, { cells }]) => Math.max(most, cells), 0);
  const large = islands.filter(([, { cells }]) => cells >= largest * SLIGHT);
  const groundFloor = hasGround ? 0 : large.reduce((least, [, { leastLift }]) => Math.min(least, leastLift), Infinity);
  const worth = ({ cells, built, leastLift }: Tally): number =>
    (cells + built / SLIGHT ** 2) * (leastLift < groundFloor + gait.step ? 1 : 1e-9);
  return islands.reduce((best, each) => (worth(each[1]) > worth(best![1]) ? each : best), islands[0])?.[0] ?? NONE;
}
