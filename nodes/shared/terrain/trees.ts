import { boundsOf, contains, withinWorld } from '../../../src/geometry/polygon';
import { scatter, type ScatteredPoint } from '../../../src/geometry/scatter';
import { areaOf } from '../../../src/geometry/segments';
import { FIELD_LANE, sampleField } from '../../../src/sdk';
import type { Field, JobDefinition, JobResult, Pair, Solid, Triple } from '../../../src/sdk';

const MOST_TREES = 50_000;
const STEEPEST = 1;
/** In heights of the tree. */
const CROWN_RADIUS = 0.22;

interface SpotsInput {
  readonly outline: readonly Pair[];
  readonly spacing: number;
  readonly variation: number;
  /** The world's. */
  readonly size: Triple;
}

interface TreeSpots extends JobResult {
  readonly spots: readonly ScatteredPoint[];
}

/** Where trees would stand on perfect ground. It need not run again when the ground changes. */
export const spotsJob: JobDefinition<SpotsInput, TreeSpots> = {
  name: 'tree spots',
  demand({ outline, spacing, size }) {
    const { low, high } = withinWorld(boundsOf(outline), size);
    const area = Math.max(high[0] - low[0], 0) * Math.max(high[1] - low[1], 0);
    const tried = Math.min(area / spacing ** 2, MOST_TREES);
    const trees = tried * Math.min(Math.abs(areaOf(outline)) / area, 1);
    return { effort: tried * (2500 + outline.length * 5), bytes: tried * 350, trees };
  },
  run({ outline, spacing, variation, size }) {
    const spots = scatter(withinWorld(boundsOf(outline), size), spacing, variation, MOST_TREES);
    return { spots: spots.filter(({ x, z }) => contains(outline, x, z)) };
  },
};

export interface Trees {
  /** A row for each: the x, y and z of its foot, and its height. */
  readonly table: Float32Array;
  readonly solids: readonly Solid[];
}

export const treesJob: JobDefinition<{ scattered: TreeSpots; height: number; field: Field }, Trees> = {
  name: 'trees',
  run({ scattered, height, field }) {
    const wooded = scattered.spots.filter(({ x, z }) => sampleField(field, x, z, FIELD_LANE.forest) > 0.3);
    return plant(wooded, height, field);
  },
};

/** Stands a tree on each spot that is off water, roads and cliffs. */
export function plant(spots: readonly ScatteredPoint[], height: number, field: Field): Trees {
  const rows: number[] = [];
  const solids: Solid[] = [];
  for (const { x, z, chance } of spots) {
    const at = (lane: number, dx = 0, dz = 0): number => sampleField(field, x + dx, z + dz, lane);
    const y = at(FIELD_LANE.height);
    const slope = Math.hypot(at(FIELD_LANE.height, 1) - y, at(FIELD_LANE.height, 0, 1) - y);
    if (at(FIELD_LANE.water) !== 0 || at(FIELD_LANE.road) !== 0 || slope > STEEPEST) continue;
    const tall = height * (0.7 + 0.6 * chance);
    rows.push(x, y, z, tall);
    solids.push({
      shape: 'column',
      centre: [x, y + tall / 2, z],
      half: [tall * CROWN_RADIUS, tall / 2, tall * CROWN_RADIUS],
    });
  }
  return { table: Float32Array.from(rows), solids };
}
