import { spend } from './effort';
import type { FreeSpace } from './free-space';
import { KdTree, type PointIndex } from './kd-tree';
import { findGaps, mouthsOf } from './narrow-gaps';
import type { Bounds } from './polygon';
import type { Point3 } from './vectors';

/** Points in free space, linked where an agent can go straight from one to the other. */
export interface Roadmap {
  readonly space: FreeSpace;
  readonly points: readonly Point3[];
  readonly links: readonly (readonly number[])[];
  /** Equal for two points where some chain of links joins them. */
  readonly islands: Int32Array;
  readonly index: PointIndex;
}

export interface RoadmapOptions {
  readonly samples: number;
  /** How many of its nearest each point tries to link to. */
  readonly neighbours: number;
  /** The most points to add in and around narrow gaps. */
  readonly gapSamples: number;
  readonly random: () => number;
  readonly indexOf?: (points: readonly Point3[]) => PointIndex;
}

export const MOST_SAMPLES = 100_000;
const TRIES_PER_SAMPLE = 8;
const SLICE = 8;
/** How many times further down its nearest a stranded point looks. */
const SECOND_LOOK = 6;
const MANY_BOUNDS = 64;

/** A probabilistic roadmap (Kavraki et al. 1996). It yields often, so that its caller can do other things. */
export function* buildRoadmap(space: FreeSpace, options: RoadmapOptions): Generator<void, Roadmap> {
  const { samples, neighbours, gapSamples, random, indexOf = (points) => new KdTree(points) } = options;
  const points: Point3[] = [];
  for (let tries = 1; points.length < samples && tries <= samples * TRIES_PER_SAMPLE; tries++) {
    const point = space.pointAt(random(), random(), random());
    if (space.isFree(point)) points.push(point);
    if (tries % (SLICE * 16) === 0) yield;
  }

  const passages: [number, number][] = [];
  const most = points.length + gapSamples;
  for (const gap of gapSamples > 0 ? yield* findGaps(space, widestGap(space, samples), gapSamples * 2, random) : []) {
    if (points.length >= most) break;
    const middle = points.push(gap.middle) - 1;
    for (const mouth of mouthsOf(space, gap)) passages.push([middle, points.push(mouth) - 1]);
    yield;
  }

  const index = indexOf(points);
  spend(points.length * 300);
  yield;
  const links = points.map((): number[] => []);
  const islands = Int32Array.from(points.keys());
  const islandOf = (point: number): number => {
    while (islands[point] !== point) point = islands[point] = islands[islands[point]!]!;
    return point;
  };
  const join = (a: number, b: number): void => {
    links[a]!.push(b);
    links[b]!.push(a);
    islands[islandOf(a)] = islandOf(b);
  };
  for (const [middle, mouth] of passages) join(middle, mouth);
  for (const [at, point] of points.entries()) {
    for (const other of index.nearest(point, neighbours + 1))
      if (other !== at && !links[at]!.includes(other) && space.sees(point, points[other]!)) join(at, other);
    if (at % SLICE === 0) yield;
  }

  // The points of a gap can be each other's nearest, and so miss the rest.
  const sizes = new Int32Array(points.length);
  for (const at of points.keys()) sizes[islandOf(at)]!++;
  const mainland = sizes.reduce((largest, size, at) => (size > sizes[largest]! ? at : largest), 0);
  for (const [at, point] of points.entries()) {
    if (islandOf(at) === islandOf(mainland)) continue;
    for (const other of index.nearest(point, neighbours * SECOND_LOOK))
      if (islandOf(other) !== islandOf(at) && space.sees(point, points[other]!)) join(at, other);
    yield;
  }
  return { space, points, links, index, islands: islands.map((_, at) => islandOf(at)) };
}

/** The roadmap in a space with more solids, which lie within some bounds. It has the same points, and the links that are left. */
export function* withoutBarredLinks(
  roadmap: Roadmap,
  space: FreeSpace,
  barred: readonly Bounds[],
): Generator<void, Roadmap> {
  const { points } = roadmap;
  const links = [...roadmap.links];
  const islands = Int32Array.from(points.keys());
  const islandOf = (point: number): number => {
    while (islands[point] !== point) point = islands[point] = islands[islands[point]!]!;
    return point;
  };
  const isOpen = (from: Point3, to: Point3): boolean =>
    !mayMeet(barred, from, to) || (space.isFree(from) && space.isFree(to) && space.sees(from, to));
  for (const [at, point] of points.entries()) {
    for (const other of links[at]!) {
      if (other < at) continue;
      if (isOpen(point, points[other]!)) {
        islands[islandOf(at)] = islandOf(other);
        continue;
      }
      links[at] = links[at]!.filter((each) => each !== other);
      links[other] = links[other]!.filter((each) => each !== at);
    }
    if (at % (SLICE * 4) === 0) yield;
  }
  return { ...roadmap, space, links, islands: islands.map((_, at) => islandOf(at)) };
}

/** Whether the box round a line meets any of some bounds. With many of those, it is quicker to look along the line. */
export function mayMeet(all: readonly Bounds[], from: Point3, to: Point3): boolean {
  if (all.length > MANY_BOUNDS) return true;
  spend(50 + all.length * 10);
  for (const { low, high } of all) {
    const isBeside = Math.max(from[0], to[0]) < low[0] || Math.min(from[0], to[0]) > high[0];
    if (!isBeside && Math.max(from[2], to[2]) >= low[1] && Math.min(from[2], to[2]) <= high[1]) return true;
  }
  return false;
}

/** Even samples find any gap that is wider than they are apart, once the agent's own width is taken off. */
function widestGap({ size, isFlat, radius }: FreeSpace, samples: number): number {
  const room = (size[0] * size[2] * (isFlat ? 1 : size[1])) / Math.max(samples, 1);
  return radius * 2 + (isFlat ? Math.sqrt(room) : Math.cbrt(room));
}
