import { INSTANCE_FLOATS } from '../ir/instances';
import { COLUMN } from '../ir/plan';
import type { SpeciesInfo } from '../simulation/binding';
import type { Poses } from '../simulation/poses';
import type { Flock } from '../viewport/types';

/** Poses as the viewport draws them. */
export function flocksOf(species: readonly SpeciesInfo[], poses: readonly Poses[]): Flock[] {
  return species.flatMap(({ look }, index) =>
    poses[index] ? [{ look, count: poses[index].ids.length, instances: instancesOf(poses[index]) }] : [],
  );
}

function instancesOf({ ids, positions, velocities, orientations, phases, tints }: Poses): Float32Array {
  const instances = new Float32Array(ids.length * INSTANCE_FLOATS);
  for (let agent = 0, at = 0; agent < ids.length; agent++, at += INSTANCE_FLOATS) {
    for (let axis = 0; axis < 3; axis++) {
      instances[at + COLUMN.position + axis] = positions[agent * 3 + axis]!;
      instances[at + COLUMN.velocity + axis] = velocities[agent * 3 + axis]!;
    }
    const turn = agent * 4;
    const x = orientations[turn]!;
    const y = orientations[turn + 1]!;
    const z = orientations[turn + 2]!;
    const w = orientations[turn + 3]!;
    const yaw = Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
    instances[at + COLUMN.id] = ids[agent]!;
    instances[at + COLUMN.phase] = phases[agent]!;
    instances[at + COLUMN.facingX] = Math.sin(yaw);
    instances[at + COLUMN.facingZ] = Math.cos(yaw);
    instances[at + COLUMN.bank] = Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z));
    instances[at + COLUMN.status] = tints[agent]!;
  }
  return instances;
}
