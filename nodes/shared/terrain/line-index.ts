import { samplePosition, vec3, world } from '../../../src/sdk';
import type { Float, Int, Job, JobDefinition, Pair, Triple } from '../../../src/sdk';
import { contains } from '../../../src/geometry/polygon';

// A coarse grid over the world, so that a terrain sample measures only to the segments that could be its nearest.

const CELLS = 32;

interface IndexInput {
  readonly points: readonly Pair[];
  readonly closed: boolean;
  readonly size: Triple;
}

export interface IndexCell {
  readonly first: Int;
  readonly count: Int;
  /** No sample in the cell is nearer to the line than this. */
  readonly nearest: Float;
  /** −1 inside a closed line, 0 where it may cross the cell, and otherwise 1. */
  readonly side: Float;
}

export const lineIndexJob: JobDefinition<IndexInput, { table: Float32Array }> = {
  name: 'line index',
  run({ points, closed, size }) {
    const stops = Float64Array.from((closed ? [...points, points[0]!] : points).flat());
    const distances = new Float64Array(stops.length / 2 - 1);
    // A little over the cell's half diagonal, to allow for rounding.
    const slack = (Math.hypot(size[0], size[2]) / CELLS) * 0.51;
    const table = new Float32Array(CELLS * CELLS * 4);
    for (let cell = 0; cell < CELLS * CELLS; cell++) {
      const x = (((cell % CELLS) + 0.5) / CELLS - 0.5) * size[0];
      const z = ((Math.floor(cell / CELLS) + 0.5) / CELLS - 0.5) * size[2];
      const least = measureSegments(stops, x, z, distances);
      const side = !closed ? 1 : least <= slack ? 0 : contains(points, x, z) ? -1 : 1;
      let first = 0;
      let last = distances.length - 1;
      // Telling inside from outside takes every segment.
      while (side !== 0 && distances[first]! > least + slack * 2) first++;
      while (side !== 0 && distances[last]! > least + slack * 2) last--;
      table.set([first, last - first + 1, least - slack, side], cell * 4);
    }
    return { table };
  },
};

/** Fills in the distance to each segment, and returns the least. */
function measureSegments(stops: Float64Array, x: number, z: number, distances: Float64Array): number {
  let least = Infinity;
  for (let segment = 0; segment < distances.length; segment++) {
    const offsetX = x - stops[segment * 2]!;
    const offsetZ = z - stops[segment * 2 + 1]!;
    const edgeX = stops[segment * 2 + 2]! - stops[segment * 2]!;
    const edgeZ = stops[segment * 2 + 3]! - stops[segment * 2 + 1]!;
    const part = Math.min(Math.max((offsetX * edgeX + offsetZ * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ) || 0, 0), 1);
    distances[segment] = Math.sqrt((offsetX - edgeX * part) ** 2 + (offsetZ - edgeZ * part) ** 2);
    least = Math.min(least, distances[segment]!);
  }
  return least;
}

export function cellOfSample(index: Job): IndexCell {
  const cell = samplePosition
    .mul(vec3(CELLS).div(world.size))
    .add(CELLS / 2)
    .floor()
    .clamp(0, CELLS - 1);
  const row = index.row(cell.z.mul(CELLS).add(cell.x).toInt());
  return { first: row.x.toInt(), count: row.y.toInt(), nearest: row.z, side: row.w };
}
