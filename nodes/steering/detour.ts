import { defineNode, input, self, world } from '../../src/sdk';
import { detourOf } from '../shared/steering/detour';

/** A target that moves at less than this share of the agent's top speed stands still. */
const STILL = 0.01;

export default defineNode({
  type: 'detour',
  title: 'Detour',
  help: 'The offset to a target, unless Avoid holds the agent at an obstacle that stands between them. It then points along the surface until the way is clear. A target that moves gets no detour. Seek and Arrive start with this.',
  formula: 'target − p, or along the obstacle after 2 s without headway',
  keywords: ['go round', 'stuck', 'wall following', 'obstacle'],
  inputs: { target: input.vector([0, 15, 0], { unit: 'm', isPlace: true }) },
  outputs: { offset: 'vec3' },
  build({ target }, context) {
    const offset = target.sub(self.position);
    // An agent cannot remember a detour for each of its neighbours.
    if (target.rate === 'neighbour') return { offset };
    const lastTarget = context.remember('last target', target.rate === 'constant' ? target : self.position);
    lastTarget.keep(target);
    const isStill = target.sub(lastTarget.value).length().le(self.maxSpeed.mul(STILL).mul(world.timeStep));
    const way = offset.mul(self.freedom);
    const moved = self.velocity.add(self.drift).mul(self.freedom).mul(world.timeStep);
    const gain = way.add(moved).length().sub(way.length());
    // One whose target lies in the obstacle, or before it, is as near as it can get.
    const isBeyond = way.dot(self.obstacleNormal).neg().gt(self.obstacleDepth);
    const { isTaken, direction } = detourOf({ wanted: way.unit(), gain, isOnItsWay: isStill, isBeyond }, context);
    return { offset: isTaken.select(direction.mul(way.length().max(self.maxSpeed)), offset) };
  },
});
