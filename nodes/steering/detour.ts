import { defineNode, input, self, vec3, world, type Bool, type Float } from '../../src/sdk';
import { detourOf } from '../shared/steering/detour';

/** A target that moves at less than this share of the agent's top speed stands still. */
const STILL = 0.01;
/** The cosine within which a surface faces the agent's way. */
const HEAD_ON = 0.7;
/** After this many tries it waits. A flier has twice as many sides to try. */
const TRIES = 4;
/** The cosine within which the normals of two steps belong to one surface. */
const SAME_SURFACE = 0.5;

export default defineNode({
  type: 'detour',
  title: 'Detour',
  help: 'The offset to a target, unless Avoid holds the agent at an obstacle that stands between them. It then points along the surface until the way is clear. It does not lead out of a hollow, or to a target that moves. Seek and Arrive start with this.',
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
    // One that something else holds, with an obstacle off to one side, has nothing to go round.
    const isBarred = self.isSwerving.and(way.unit().dot(self.obstacleNormal).lt(-HEAD_ON));
    const mayTry = (failures: Float): Bool =>
      isBeyond.and(isBarred.or(failures.gt(0))).and(failures.lt(self.freedom.y.add(1).mul(TRIES)));
    // The nearest surface changes by a jump only in a hollow, and leading out of one is a planner's job.
    const lastNormal = context.remember('last normal', vec3(0));
    lastNormal.keep(self.obstacleNormal);
    const givesUp = lastNormal.value.dot(self.obstacleNormal).lt(SAME_SURFACE);
    const { isTaken, direction } = detourOf(
      { wanted: way.unit(), gain, isOnItsWay: isStill, mayTry, givesUp },
      context,
    );
    return {
      offset: self.maySwerve.select(isTaken.select(direction.mul(way.length().max(self.maxSpeed)), offset), offset),
    };
  },
});
