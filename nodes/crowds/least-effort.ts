import { defineNode, float, input, self, vec3, world, type Float } from '../../src/sdk';
import { drift, isDrifting, overGround } from '../shared/crowds/drift';
import { steadily } from '../shared/crowds/gait';
import type { Aim } from '../shared/crowds/half-planes';
import { MOVED_SOLIDS } from '../shared/crowds/moved-solids';
import { avoidCollisions, ORCA_INPUTS, swayed } from '../shared/crowds/orca';
import { Planar } from '../shared/crowds/planar';
import { journeyOf, POWER, WALKING_INPUTS, walkingAt } from '../shared/crowds/walking';

const REFINEMENTS = 4;

export default defineNode({
  type: 'least-effort',
  role: 'navigator',
  title: 'Least Effort',
  help: 'Walks to a goal by whichever of ORCA\'s safe velocities costs the least energy. Make its force the Species\' only steering. It reports "arrived".',
  formula: 'the safe v with the least  τ (eₛ + e𝓌 |v|²) + 2 |goal − p − τ v| √(eₛ e𝓌),  where √(eₛ / e𝓌) is speed',
  keywords: ['pledestrians', 'crowd', 'walk', 'pedestrian', 'energy', 'orca', 'people', 'collision avoidance'],
  hostValues: [MOVED_SOLIDS],
  inputs: {
    ...WALKING_INPUTS,
    ...ORCA_INPUTS,
    foresight: input.amount(0.5, 's', [0.1, 3], {
      rate: 'agent',
      help: 'τ: how long it reckons to keep a velocity before it goes on to the goal.',
    }),
  },
  outputs: { force: 'vec3', velocity: 'vec3', arrived: 'bool', jammed: 'bool', energy: 'float' },
  build(inputs, context) {
    const { offset, speed, arrived } = journeyOf(inputs, context);
    const arriving = swayed(Planar.of(offset.div(inputs.foresight.max(world.timeStep))), inputs, context);
    const safe = avoidCollisions(steadily(leastEffort(arriving, speed)), vec3(0), inputs, context);
    const energy = context.remember('energy', float(0));
    const power = safe.velocity.dot(safe.velocity).mul(POWER.moving).add(POWER.resting);
    energy.keep(energy.value.add(arrived.select(0, power.mul(world.timeStep))));
    return { ...safe, arrived, energy: energy.value };
  },
});

/**
 * But for constants, the effort is |v|² + 2 × speed × |arriving − v|, where `arriving` reaches the goal in τ. In a wind
 * all three are over the ground.
 */
function leastEffort(arriving: Planar, preferred: Float): Aim {
  const calm = arriving.limit(preferred.min(self.maxSpeed));
  const upwind = Planar.of(walkingAt(calm.atHeight(0), preferred)).limit(self.maxSpeed);
  const speed = isDrifting.select(overGround(upwind).length(), preferred);
  return {
    ideal: Planar.select(isDrifting, upwind, calm),
    bestAlong({ normal, least }) {
      const along = arriving.dot(normal.right());
      const across = arriving.dot(normal).sub(least).sub(drift.dot(normal));
      // At the best t, t = speed × along / (speed + the distance left). Each round of this lowers the effort.
      let best = along.clamp(speed.neg(), speed);
      for (let round = 0; round < REFINEMENTS; round++) {
        const left = along.sub(best);
        best = speed.mul(along).div(speed.add(left.mul(left).add(across.mul(across)).sqrt()));
      }
      return isDrifting.select(best.sub(drift.dot(normal.right())), best);
    },
  };
}
