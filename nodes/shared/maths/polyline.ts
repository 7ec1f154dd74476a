import { float, int, procedure, vec3 } from '../../../src/sdk';
import type { Float, Int, Job, JobDefinition, Pair, Triple, Vec3 } from '../../../src/sdk';
import { lastWhere } from './tables';

export const MOST_SEGMENTS = 4097;

interface PolylineInput {
  readonly points: readonly (Triple | Pair)[];
  readonly closed: boolean;
  /** Whether to drop the heights. */
  readonly flat: boolean;
}

/** A row for each point: x, y, z, and the distance along the line. A closed line repeats its first point. */
export const polylineJob: JobDefinition<PolylineInput, { table: Float32Array; points: readonly Triple[] }> = {
  name: 'polyline',
  run({ points: given, closed, flat }) {
    const points = given.map((point): Triple => [point[0], flat || point.length === 2 ? 0 : point[1], point.at(-1)!]);
    const stops = closed ? [...points, points[0]!] : points;
    const table = new Float32Array(stops.length * 4);
    let along = 0;
    stops.forEach((point, index) => {
      const before = stops[Math.max(0, index - 1)]!;
      along += Math.hypot(point[0] - before[0], point[1] - before[1], point[2] - before[2]);
      table.set([...point, along], index * 4);
    });
    return { table, points };
  },
};

interface NearestOnLine {
  readonly point: Vec3;
  readonly distance: Float;
  readonly along: Float;
  /** For a closed line on the map, 1 where the point lies inside it. */
  readonly inside: Float;
}

interface LineSearch {
  /** The run of segments to look at, if not all. */
  readonly first?: Int;
  readonly count?: Int;
  /** Makes some places along the line seem further away. */
  readonly penalty?: (along: Float) => Float;
}

/** `mask` is 0 along the axes that do not count. */
export function nearestOnLine(line: Job, from: Vec3, mask: Vec3, search: LineSearch = {}): NearestOnLine {
  const { first = int(0), count = line.rowCount.sub(1), penalty } = search;
  const { point, along, inside } = procedure((block) => {
    const least = block.variable(float(3e38));
    const best = block.variable(vec3(0));
    const bestAlong = block.variable(float(0));
    const crossings = block.variable(int(0));
    block.repeat(count, MOST_SEGMENTS, (segment, turn) => {
      const index = first.add(turn);
      const start = line.row(index);
      const end = line.row(index.add(1));
      const edge = end.xyz.sub(start.xyz);
      const offset = from.sub(start.xyz).mul(mask);
      const fraction = offset.dot(edge).div(edge.mul(mask).dot(edge)).saturate();
      const miss = offset.sub(edge.mul(mask).mul(fraction));
      const here = start.w.mix(end.w, fraction);
      const cost = penalty ? miss.length().add(penalty(here)) : miss.dot(miss);
      const isBetter = cost.lt(segment.get(least));
      segment.set(least, cost.min(segment.get(least)));
      segment.set(best, isBetter.select(start.xyz.add(edge.mul(fraction)), segment.get(best)));
      segment.set(bestAlong, isBetter.select(here, segment.get(bestAlong)));

      const straddles = start.z.le(from.z).toFloat().eq(end.z.le(from.z).toFloat()).not();
      const crosses = straddles.and(offset.x.lt(edge.x.mul(offset.z).div(edge.z)));
      segment.set(crossings, segment.get(crossings).add(crosses.select(int(1), 0)));
    });
    return { point: block.get(best), along: block.get(bestAlong), inside: block.get(crossings).bitAnd(1).toFloat() };
  });
  return { point, along, inside, distance: from.sub(point).mul(mask).length() };
}

export function lengthOfLine(line: Job): Float {
  return line.row(line.rowCount.sub(1)).w;
}

/** The place at a distance along the line, found by bisection. */
export function pointAlongLine(line: Job, along: Float): Vec3 {
  const first = lastWhere(line.rowCount.sub(1), (index) => line.row(index).w.le(along));
  const start = line.row(first);
  const end = line.row(first.add(1));
  return start.xyz.mix(end.xyz, along.sub(start.w).div(end.w.sub(start.w)).saturate());
}
