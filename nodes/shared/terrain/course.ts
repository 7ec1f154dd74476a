import { direction, gapsAlong } from '../../../src/geometry/segments';
import { bool, FIELD_LANE, sampleField, surfaceAt, world } from '../../../src/sdk';
import type {
  Bool,
  BuildContext,
  Deferred,
  Field,
  Float,
  Job,
  JobDefinition,
  Pair,
  Path,
  Triple,
} from '../../../src/sdk';
import type { Station } from '../../../src/geometry/profile';
import { subdivide } from '../../../src/geometry/spline';
import { lineIndexJob } from './line-index';
import { splineOf } from './outlines';
import { polylineJob } from '../maths/polyline';
import { measureToLine, type ToLine } from './sampling';

/** A course has about so many stations in the width of the world. */
const STATIONS_ACROSS = 128;

/** Places along a line that are near enough together to follow the land. The table is their line index. */
export type Stations = { readonly points: readonly Pair[]; readonly table: Float32Array };

/** The line of a road or a river. */
interface Course {
  readonly path: Path;
  readonly stations: Job<Stations>;
  /** From a terrain sample to the flat line, or to a table from `lineAt`. */
  measure(levelled?: Job): ToLine;
}

const stationsJob: JobDefinition<{ points: readonly Pair[]; size: Triple }, Stations> = {
  name: 'stations',
  run({ points: corners, size }) {
    const points = subdivide(corners, Math.max(size[0], size[2]) / STATIONS_ACROSS);
    return { points, ...lineIndexJob.run({ points, closed: false, size }) };
  },
};

/** `margin` is how far beyond its half width it changes the ground. */
export function courseOf(
  line: Deferred<readonly Pair[]>,
  curved: Bool,
  halfWidth: Float,
  margin: Float,
  context: BuildContext,
): Course {
  const points = splineOf(line, false, curved, context);
  const table = context.job(polylineJob, { points, closed: false, flat: true });
  const stations = context.job(stationsJob, { points, size: world.size });
  const reach = halfWidth.add(margin);
  return {
    path: { table, closed: bool(false), halfWidth, onGround: true },
    stations,
    measure: (levelled) =>
      levelled
        ? measureToLine(levelled, stations, reach)
        : measureToLine(table, context.job(lineIndexJob, { points, closed: false, size: world.size }), reach),
  };
}

export interface LineOverLand {
  readonly stations: Stations;
  readonly beneath: Field;
}

/** The land at each station, with the lowest surface within `aside` of the line. */
export function survey({ stations: { points }, beneath }: LineOverLand, aside: number): Station[] {
  return points.map(([x, z], index): Station => {
    const [aheadX, aheadZ] = direction(points[index - 1] ?? [x, z], points[index + 1] ?? [x, z]);
    const top = (across: number): number => surfaceAt(beneath, x - aheadZ * across, z + aheadX * across);
    const isWet = sampleField(beneath, x, z, FIELD_LANE.water) > 0;
    return { isWet, surface: Math.min(top(-aside), top(0), top(aside)) };
  });
}

/** A polyline's table through the points, at some heights. */
export function lineAt(points: readonly Pair[], heights: readonly number[]): Float32Array {
  const table = new Float32Array(points.length * 4);
  let along = 0;
  gapsAlong(points).forEach((gap, index) => {
    along += gap;
    table.set([points[index]![0], heights[index]!, points[index]![1], along], index * 4);
  });
  return table;
}
