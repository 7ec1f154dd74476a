import { clamp } from '../../../src/geometry/clamp';
import { boundsOf, widened } from '../../../src/geometry/polygon';
import { envelopeAbove, smoothed } from '../../../src/geometry/profile';
import { direction, gapsAlong, gapTo, sideOf } from '../../../src/geometry/segments';
import { subdivide } from '../../../src/geometry/spline';
import { FIELD_LANE, sampleField, surfaceAt } from '../../../src/sdk';
import type { Bridges, Field, JobDefinition, JobResult, Pair, Street, Triple } from '../../../src/sdk';
import type { Stations } from './course';
import { cellOf, forEachSampleIn } from './waters';

/** How far a road's deck stays above the water, and how steeply it climbs to that. */
const HEADROOM = 0.9;
const RAMP = 0.2;
/** How far a deck reaches onto each bank, in metres, beyond a cell of the ground. */
const ABUTMENT = 1;
/** In cells: a deck is at least this far from its middle to its edge, so that the grid shows it dry all along. */
const LEAST_REACH = 1.45;
/** The corners of a deck are rounded over about this many metres. */
const ROUNDING = 1.2;
const MOST_PASSES = 200;

/** A bridge over each stretch of a road that the finished land leaves in water. */
export const roadBridgesJob: JobDefinition<{ line: Stations; width: number; land: Field }, Bridges> = {
  name: 'road bridges',
  run({ line, width, land }) {
    const cell = cellOf(land);
    const points = subdivide(line.points, cell);
    const gaps = gapsAlong(points);
    const levels = levelsUnder(points, Math.max(width / 2 - cell, 0), land);
    const grounds = points.map(([x, z]) => surfaceAt(land, x, z));
    const headroom = levels.map((level) => level + HEADROOM);
    const clear = envelopeAbove(headroom, gaps, RAMP);
    const abutments = levels.map((level) => (level > -Infinity ? cell + ABUTMENT : -Infinity));
    const isDecked = envelopeAbove(abutments, gaps, 1).map((left, at) => left > 0 || clear[at]! > grounds[at]!);
    const passes = Math.min(Math.floor(2 * (ROUNDING / cell) ** 2), MOST_PASSES);
    const streets = spansOf(isDecked, gaps, width).map(([from, to]): Street => {
      const start = Math.max(grounds[from]!, clear[from]!);
      const end = Math.max(grounds[to]!, clear[to]!);
      const angular = clear
        .slice(from, to + 1)
        .map((least, step) => Math.max(least, start + ((end - start) * step) / (to - from)));
      const deck = smoothed(angular, passes).map((height, step): Triple => {
        const at = from + step;
        return [points[at]![0], Math.max(height, grounds[at]!, levels[at]! + HEADROOM / 2), points[at]![1]];
      });
      return { points: deck, width, isBridge: true };
    });
    return { streets };
  },
};

/** For each point of a road, the level of any water within `aside` of its middle, or −Infinity. */
function levelsUnder(points: readonly Pair[], aside: number, land: Field): number[] {
  return points.map(([x, z], at) => {
    if (sampleField(land, x, z, FIELD_LANE.road) === 0) return -Infinity;
    const [aheadX, aheadZ] = direction(points[at - 1] ?? [x, z], points[at + 1] ?? [x, z]);
    const levelAside = (side: number): number => levelAt(land, x - aheadZ * aside * side, z + aheadX * aside * side);
    return Math.max(...[-1, -0.5, 0, 0.5, 1].map(levelAside));
  });
}

/** The first and last point of each bridge, which stand on the road. Those less than `nearest` apart are one. */
function spansOf(isDecked: readonly boolean[], gaps: readonly number[], nearest: number): [number, number][] {
  const spans: [number, number][] = [];
  let since = Infinity;
  for (let at = 1; at < isDecked.length; at++) {
    if (!isDecked[at - 1] && !isDecked[at]) since += gaps[at]!;
    else {
      if (since > nearest) spans.push([at - 1, at]);
      spans.at(-1)![1] = at;
      since = 0;
    }
  }
  return spans;
}

/** The level of any water in the cell round a place, or −Infinity. */
function levelAt(land: Field, x: number, z: number): number {
  let level = -Infinity;
  if (sampleField(land, x, z, FIELD_LANE.water) <= 0) return level;
  forEachSampleIn(land, widened({ low: [x, z], high: [x, z] }, cellOf(land)), (at) => {
    const depth = land.table[at + FIELD_LANE.water]!;
    if (depth > 0) level = Math.max(level, land.table[at]! + depth);
  });
  return level;
}

/** The ground that walkers stand on: the land, with the deck of each bridge as dry road. `checks` only have to have run. */
export const deckedJob: JobDefinition<
  { land: Field; bridges: readonly Bridges[]; checks: readonly JobResult[] },
  Field
> = {
  name: 'decks',
  run({ land, bridges }) {
    const decks = bridges.flatMap(({ streets }) => streets).filter(({ isBridge }) => isBridge);
    if (decks.length === 0) return land;
    const table = land.table.slice();
    for (const deck of decks) {
      for (const [at, { height }] of samplesOn(deck, land)) {
        const surface = table[at]! + table[at + FIELD_LANE.water]!;
        table[at] = Math.max(table[at]!, height);
        table[at + FIELD_LANE.water] = height >= surface ? 0 : Math.max(surface - table[at]!, 0);
        table[at + FIELD_LANE.road] = 1;
      }
    }
    return { ...land, table, underBridges: land };
  },
};

/** The height of the deck's nearest point, for each sample that it covers. */
function samplesOn({ points, width }: Street, land: Field): Map<number, { gap: number; height: number }> {
  const reach = Math.max(width / 2, cellOf(land) * LEAST_REACH);
  const samples = new Map<number, { gap: number; height: number }>();
  points.slice(1).forEach((end, index) => {
    const start = points[index]!;
    const stretch = { from: [start[0], start[2]], to: [end[0], end[2]] } as const;
    const x = end[0] - start[0];
    const z = end[2] - start[2];
    const square = { from: stretch.from, to: [start[0] + z, start[2] - x] } as const;
    forEachSampleIn(land, widened(boundsOf([stretch.from, stretch.to]), reach), (at, point) => {
      const gap = gapTo(stretch, point);
      if (gap >= (samples.get(at)?.gap ?? reach)) return;
      const part = sideOf(square, point) / (x * x + z * z || 1);
      // On land its ends are square, so that it leaves no step in the road beyond.
      const isBeyond = (part < 0 && index === 0) || (part > 1 && index === points.length - 2);
      const isOff = isBeyond && land.table[at + FIELD_LANE.water] === 0;
      samples.set(at, { gap, height: isOff ? -Infinity : start[1] + (end[1] - start[1]) * clamp(part, 0, 1) });
    });
  });
  for (const [at, { height }] of samples) if (height === -Infinity) samples.delete(at);
  return samples;
}

/** The land for swimmers, where bridges make it differ from that of walkers. Otherwise it is empty, and costs nothing. */
export const underBridgesJob: JobDefinition<{ field: Field }> = {
  name: 'under bridges',
  run: ({ field }) => ({ table: field.underBridges?.table }),
};
