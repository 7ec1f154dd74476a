import { FIELD_LANE, sampleField, sampleGround, self } from '../../../src/sdk';
import type { BuildContext, Field, Float, Ground, JobDefinition, JobResult, Rows, Vec3 } from '../../../src/sdk';
import { signedDistances } from '../../../src/geometry/distance-map';

export const COVERS = ['water', 'road', 'forest'] as const;
type Cover = (typeof COVERS)[number];

/** The distance to a cover that the terrain has none of. */
export const NOWHERE = 1e6;
const LARGEST = 257;
const THRESHOLDS: Readonly<Record<Cover, number>> = { water: 1e-4, road: 0.5, forest: 0.5 };

/** A field whose height is the distance to the cover's edge, so that its slope points away from the cover. */
const coverDistanceJob: JobDefinition<{ field: Field; cover: Cover; above?: number }, Field> = {
  name: 'cover distance',
  run({ field, cover, above = THRESHOLDS[cover] }) {
    const { size } = field;
    const resolution = Math.min(field.resolution, LARGEST);
    const cell = [size[0] / (resolution - 1), size[2] / (resolution - 1)] as const;
    const values = new Float32Array(resolution * resolution);
    for (let at = 0; at < values.length; at++) {
      const x = (at % resolution) * cell[0] - size[0] / 2;
      values[at] = sampleField(field, x, Math.floor(at / resolution) * cell[1] - size[2] / 2, FIELD_LANE[cover]);
    }
    if (cover === 'water') floodSpecks(values, resolution, above);
    const table = new Float32Array(values.length * 4);
    signedDistances(values, cell, above, NOWHERE).forEach((distance, at) => (table[at * 4] = distance));
    return { resolution, size, table };
  },
};

/** A dry sample that is no corner of a dry cell has water all round it, and so is no shore to make for. */
function floodSpecks(depths: Float32Array, side: number, deepest: number): void {
  const isLand = new Uint8Array(depths.length);
  const isDry = (at: number): boolean => depths[at]! <= deepest;
  for (let at = 0; at + side + 1 < depths.length; at++) {
    if ((at + 1) % side === 0 || !(isDry(at) && isDry(at + 1) && isDry(at + side) && isDry(at + side + 1))) continue;
    isLand.fill(1, at, at + 2);
    isLand.fill(1, at + side, at + side + 2);
  }
  for (let at = 0; at < depths.length; at++) if (isDry(at) && !isLand[at]) depths[at] = Math.floor(deepest) + 1;
}

/** The same for swimmers, or nothing where there is no bridge to make it differ. */
const swimmersDistanceJob: JobDefinition<{ field: Field }, JobResult> = {
  name: 'water distance',
  run: ({ field }) => (field.underBridges ? coverDistanceJob.run({ field: field.underBridges, cover: 'water' }) : {}),
};

export interface ToCover {
  /** On the map, and negative inside the cover. */
  readonly distance: Float;
  /** Level, of unit length, and out of the cover. Zero where there is none. */
  readonly outwards: Vec3;
}

/**
 * Measures from any point to the edge of all the terrain's water, roads or forest. A bridge is dry land, unless
 * `maySwim` and the agent is a swimmer.
 */
export function coverMeasure(
  { field, underBridges }: Ground,
  cover: Cover,
  context: BuildContext,
  maySwim = false,
): (point: Vec3) => ToCover {
  let distances: Rows = context.job(coverDistanceJob, { field, cover });
  if (maySwim && underBridges && cover === 'water') {
    const swimmers = context.job(swimmersDistanceJob, { field });
    distances = swimmers.where(self.isSwimmer.and(swimmers.rowCount.gt(0)), distances);
  }
  return measureIn(distances);
}

/** The same for the water that is deeper than a constant. */
export function depthMeasure({ field }: Ground, depth: Float, context: BuildContext): (point: Vec3) => ToCover {
  return measureIn(context.job(coverDistanceJob, { field, cover: 'water', above: depth }));
}

function measureIn(distances: Rows): (point: Vec3) => ToCover {
  return (point) => {
    const { height, normal } = sampleGround(distances, point);
    return { distance: height, outwards: normal.flat().unit().neg() };
  };
}
