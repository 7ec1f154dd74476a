import { clamp } from '../../../src/geometry/clamp';
import { boundsOf, widened } from '../../../src/geometry/polygon';
import { envelopeAbove } from '../../../src/geometry/profile';
import { direction, gapsAlong, gapTo, sideOf } from '../../../src/geometry/segments';
import { subdivide } from '../../../src/geometry/spline';
import { FIELD_LANE, sampleField, surfaceAt } from '../../../src/sdk';
import type { Bridges, Field, JobDefinition, JobResult, Street, Triple } from '../../../src/sdk';
import type { Stations } from './course';
import { cellOf, forEachSampleIn } from './waters';

/** How far a road's deck stays above the water, and how steeply it climbs to that. */
const HEADROOM = 0.9;
const RAMP = 0.2;
/** How far a deck reaches onto each bank, in metres, beyond a cell of the ground. */
const ABUTMENT = 1;
/** In cells: a deck is at least this far from its middle to its edge, so that the grid shows it dry all along. */
const LEAST_REACH = 1.45;

/** A bridge over each stretch of a road that the finished land leaves in water. */
export const roadBridgesJob: JobDefinition<{ line: Stations; width: number; land: Field }, Bridges> = {
  name: 'road bridges',
  run({ line, width, land }) {
    const cell = cellOf(land);
    const points = subdivide(line.points, cell);
    const gaps = gapsAlong(points);
    const aside = Math.max(width / 2 - cell, 0);
    const waterLevels = points.map(([x, z], at) => {
      if (sampleField(land, x, z, FIELD_LANE.road) === 0) return -Infinity;
      const [aheadX, aheadZ] = direction(points[at - 1] ?? [x, z], points[at + 1] ?? [x, z]);
      const levels = [-1, -0.5, 0, 0.5, 1].map((side) =>
        levelAt(land, x - aheadZ * aside * side, z + aheadX * aside * side),
      );
      return Math.max(...levels);
    });
    const grounds = points.map(([x, z]) => surfaceAt(land, x, z));
    const clear = envelopeAbove(
      waterLevels.map((level) => level + HEADROOM),
      gaps,
      RAMP,
    );
    const footing = envelopeAbove(
      waterLevels.map((level) => (level > -Infinity ? cell + ABUTMENT : -Infinity)),
      gaps,
      1,
    );
    const isDecked = points.map((_, at) => footing[at]! > 0 || clear[at]! > grounds[at]!);

    const streets: Street[] = [];
    for (let first = isDecked.indexOf(true); first >= 0;) {
      const beyond = isDecked.indexOf(false, first);
      const from = Math.max(first - 1, 0);
      const to = beyond < 0 ? points.length - 1 : beyond;
      const [start, end] = [from, to].map((at) => Math.max(grounds[at]!, clear[at]!)) as [number, number];
      const deck = points.slice(from, to + 1).map(([x, z], step): Triple => {
        const straight = start + ((end - start) * step) / (to - from);
        return [x, Math.max(straight, clear[from + step]!, grounds[from + step]!), z];
      });
      if (to > from) streets.push({ points: deck, width, isBridge: true });
      first = beyond < 0 ? -1 : isDecked.indexOf(true, beyond);
    }
    return { streets };
  },
};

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
