import { scatter } from '../../src/geometry/scatter';
import { boundsOf, contains } from '../../src/geometry/polygon';
import { FIELD_LANE, sampleField, type Field, type JobDefinition, type Pair, type Solid } from '../../src/sdk';

const MOST_TREES = 50_000;
const STEEPEST = 1;
const CROWN_RADIUS = 0.22;

interface Planting {
  readonly outline: readonly Pair[];
  readonly spacing: number;
  readonly height: number;
  readonly variation: number;
  readonly field: Field;
}

/** Scatters trees evenly inside an outline, off water, roads and cliffs. */
export const treesJob: JobDefinition<Planting, { table: Float32Array; solids: readonly Solid[] }> = {
  name: 'trees',
  run({ outline, spacing, height, variation, field }) {
    const { low, high } = boundsOf(outline);
    const [halfX, halfZ] = [field.size[0] / 2, field.size[2] / 2];
    const area = {
      low: [Math.max(low[0], -halfX), Math.max(low[1], -halfZ)],
      high: [Math.min(high[0], halfX), Math.min(high[1], halfZ)],
    } as const;
    const rows: number[] = [];
    const solids: Solid[] = [];
    for (const { x, z, chance } of scatter(area, spacing, variation, MOST_TREES)) {
      const at = (lane: number, dx = 0, dz = 0): number => sampleField(field, x + dx, z + dz, lane);
      const y = at(FIELD_LANE.height);
      const slope = Math.hypot(at(FIELD_LANE.height, 1) - y, at(FIELD_LANE.height, 0, 1) - y);
      const isClear = at(FIELD_LANE.water) === 0 && at(FIELD_LANE.road) === 0 && at(FIELD_LANE.forest) > 0.3;
      if (!isClear || slope > STEEPEST || !contains(outline, x, z)) continue;
      const tall = height * (0.7 + 0.6 * chance);
      rows.push(x, y, z, tall);
      solids.push({
        shape: 'column',
        centre: [x, y + tall / 2, z],
        half: [tall * CROWN_RADIUS, tall / 2, tall * CROWN_RADIUS],
      });
    }
    return { table: Float32Array.from(rows), solids };
  },
};
