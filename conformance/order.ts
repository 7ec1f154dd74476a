import { vec3 } from 'gl-matrix';
import type { Agents } from '../src/simulation/agents';

export interface Order {
  /** The length of the mean unit heading. */
  readonly polarisation: number;
  /** The length of the mean of (unit vector from the centroid) × (unit heading). */
  readonly milling: number;
}

/** The papers' two measures, kept apart from the product's own so that they can judge it. */
export function orderOf({ ids, positions, velocities }: Agents): Order {
  const meanOver = (part: (row: number) => vec3): vec3 => {
    const sum = vec3.create();
    ids.forEach((_, row) => vec3.scaleAndAdd(sum, sum, part(row), 1 / ids.length));
    return sum;
  };
  const scratch = [vec3.create(), vec3.create()] as const;
  const position = (row: number): vec3 => positions.subarray(row * 3, row * 3 + 3);
  const heading = (row: number): vec3 => vec3.normalize(scratch[0], velocities.subarray(row * 3, row * 3 + 3));
  const centroid = meanOver(position);
  const outwards = (row: number): vec3 =>
    vec3.normalize(scratch[1], vec3.subtract(scratch[1], position(row), centroid));
  return {
    polarisation: vec3.length(meanOver(heading)),
    milling: vec3.length(meanOver((row) => vec3.cross(scratch[1], outwards(row), heading(row)))),
  };
}
