import { INSTANCE, instancesIn, STRIDE, type Instances } from '../ir/instances';
import type { SpeciesInfo } from '../simulation/bound-graph';
import type { Poses } from '../simulation/poses';
import type { DrawnSpecies } from '../viewport/types';

/** Poses as the viewport draws them. */
export function drawnSpeciesOf(species: readonly SpeciesInfo[], poses: readonly Poses[]): DrawnSpecies[] {
  return species.flatMap(({ look }, index) => (poses[index] ? [{ look, instances: instancesOf(poses[index]) }] : []));
}

function instancesOf({ ids, positions, velocities, orientations, phases, tints, styles, playing }: Poses): Instances {
  const stride = playing ? STRIDE.playing : styles ? STRIDE.styled : STRIDE.plain;
  const instances = new Float32Array(ids.length * stride);
  for (let agent = 0, at = 0; agent < ids.length; agent++, at += stride) {
    for (let axis = 0; axis < 3; axis++) {
      instances[at + INSTANCE.position + axis] = positions[agent * 3 + axis]!;
      instances[at + INSTANCE.velocity + axis] = velocities[agent * 3 + axis]!;
    }
    const turn = agent * 4;
    const x = orientations[turn]!;
    const y = orientations[turn + 1]!;
    const z = orientations[turn + 2]!;
    const w = orientations[turn + 3]!;
    const yaw = Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
    instances[at + INSTANCE.id] = ids[agent]!;
    instances[at + INSTANCE.phase] = phases[agent]!;
    instances[at + INSTANCE.facingX] = Math.sin(yaw);
    instances[at + INSTANCE.facingZ] = Math.cos(yaw);
    instances[at + INSTANCE.bank] = Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z));
    instances[at + INSTANCE.tint] = tints[agent]!;
    if (styles) instances.set(styles.subarray(agent * 4, agent * 4 + 4), at + INSTANCE.colour);
    if (!playing) continue;
    const { clips, blends, previousClips, previousPhases } = playing;
    const fields = [
      clips[agent]!,
      playing.phases[agent]!,
      blends[agent]!,
      0,
      previousClips[agent]!,
      previousPhases[agent]!,
    ];
    instances.set(fields, at + INSTANCE.playing);
  }
  return instancesIn(instances, stride);
}
