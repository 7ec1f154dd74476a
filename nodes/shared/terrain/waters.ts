import { widened, type Bounds, type Point } from '../../../src/geometry/polygon';
import { gapBetween } from '../../../src/geometry/segments';
import { boundsOfWater, gapToBasin, joinedLevels, type Water } from '../../../src/geometry/water-levels';
import { world } from '../../../src/sdk';
import type { Field, Float, JobDefinition, JoinedWaters, Pair, Triple, WaterBody } from '../../../src/sdk';

/** Samples along each side of the ground that fitted features look at. */
export const BENEATH_RESOLUTION = 129;
/** In cells: enough for a bank to hold every sample that lies next to water, corner to corner. */
const RIM_CELLS = 1.5;

/** The width of the strip round a water that is never below it, on a grid with so many samples a side. */
export function rimWidth(resolution?: Float): Float {
  const widest = world.size.x.max(world.size.z).mul(RIM_CELLS);
  return widest.div(resolution?.clamp(2, BENEATH_RESOLUTION).sub(1) ?? BENEATH_RESOLUTION - 1);
}

interface WatersInput {
  /** A water's `rank` is its place in the order in which features take effect. */
  readonly bodies: readonly { readonly key: string; readonly rank: number; readonly water: WaterBody }[];
  /** For each sample, the height and the rank of the last dry replace feature that is at full strength there. */
  readonly fixed: Field | undefined;
  readonly seaLevel: number;
  readonly rim: number;
}

/** Finds the level of every lake and river, once they have met each other. */
export const watersJob: JobDefinition<WatersInput, JoinedWaters> = {
  name: 'waters',
  run({ bodies, fixed, seaLevel, rim }) {
    const waters = bodies.map(({ water }) => water);
    const limits = bodies.map(({ water, rank }) => limitsOf(water, rank, fixed, rim));
    const levels = joinedLevels(waters, limits, rim);
    return { bodies: bodies.map(({ key, water }, index) => ({ key, water, levels: levels[index]! })), seaLevel, rim };
  },
};

/** No bank can be built on ground whose height a later feature fixes, so water beside it stands no higher. */
function limitsOf(water: Water, rank: number, fixed: Field | undefined, rim: number): number[] {
  const lowest = (bounds: Bounds, isBank: (point: Point) => boolean): number =>
    fixed ? lowestFixed(fixed, rank, bounds, isBank) : Infinity;
  // The grid shows the edge of such ground up to a cell late.
  const reach = rim * 2;
  if ('outline' in water) {
    const gapToShore = gapToBasin(water);
    const isBank = (point: Point): boolean => Math.abs(gapToShore(point) - reach / 2) <= reach / 2;
    return [lowest(widened(boundsOfWater(water), reach), isBank)];
  }
  const radius = water.halfWidth + reach;
  return water.points.map((middle) =>
    lowest(widened({ low: middle, high: middle }, radius), (point) => gapBetween(point, middle) < radius),
  );
}

function lowestFixed(fixed: Field, rank: number, bounds: Bounds, isCounted: (point: Point) => boolean): number {
  let lowest = Infinity;
  forEachSampleIn(fixed, bounds, (at, point) => {
    const height = fixed.table[at]!;
    if (fixed.table[at + 1]! > rank && height < lowest && isCounted(point)) lowest = height;
  });
  return lowest;
}

/** `at` is where the sample's row starts in the table. */
export function forEachSampleIn(
  { resolution, size }: Field,
  { low, high }: Bounds,
  visit: (at: number, point: Pair) => void,
): void {
  const last = resolution - 1;
  const indexOf = (metres: number, axis: 0 | 2): number => (metres / size[axis] + 0.5) * last;
  const lastRow = Math.min(indexOf(high[1], 2), last);
  const lastColumn = Math.min(indexOf(high[0], 0), last);
  for (let row = Math.max(Math.ceil(indexOf(low[1], 2)), 0); row <= lastRow; row++)
    for (let column = Math.max(Math.ceil(indexOf(low[0], 0)), 0); column <= lastColumn; column++)
      visit((row * resolution + column) * 4, [(column / last - 0.5) * size[0], (row / last - 0.5) * size[2]]);
}

/** The longer side of a field's cells. */
export function cellOf({ size, resolution }: { size: Triple; resolution: number }): number {
  return Math.max(size[0], size[2]) / (resolution - 1);
}

/** How far outside a water its bank and the banking of roads need its distance, at any resolution that is usable. */
export function shoreReach(): Float {
  return rimWidth().mul(6);
}

/** The levels that one lake or river has come to. */
export function levelsOf({ bodies }: JoinedWaters, key: string): readonly number[] {
  return bodies.find((body) => body.key === key)!.levels;
}

/** The level of the highest lake or river within `reach` of each point, or −Infinity. */
export function levelsBeside({ bodies }: JoinedWaters, points: readonly Point[], reach: number): number[] {
  const highest = points.map(() => -Infinity);
  for (const { water, levels } of bodies) {
    const { low, high } = widened(boundsOfWater(water), reach);
    const gapToShore = 'outline' in water ? gapToBasin(water) : undefined;
    points.forEach((point, at) => {
      if (point[0] < low[0] || point[0] > high[0] || point[1] < low[1] || point[1] > high[1]) return;
      levels.forEach((level, place) => {
        const gap = 'points' in water ? gapBetween(point, water.points[place]!) - water.halfWidth : gapToShore!(point);
        if (gap < reach) highest[at] = Math.max(highest[at]!, level);
      });
    });
  }
  return highest;
}
