import { defineNode, float, input, sampleGround, self, vec3 } from '../../src/sdk';

/** In body lengths: the height up to which the ground counts. */
const LOW = 6;
/** The climb for each metre along the way, on the ground itself. */
const STEEPEST = 4;

export default defineNode({
  type: 'take-off',
  title: 'Take Off',
  help: 'Tilts a direction upwards for a flier that is on or near the ground, so that it flies off and does not slide. Walkers and swimmers keep the direction as it is.',
  formula: 'direction + up × 4 × |direction| × (1 − height above the ground / 6 lengths), below that height',
  keywords: ['flush', 'startle', 'launch', 'fly up', 'perch'],
  readsGround: true,
  inputs: { direction: input.vector([1, 0, 0], { rate: 'agent' }) },
  outputs: { direction: 'vec3' },
  build({ direction }, { ground, edges }) {
    // With no terrain, only a world that bounces has a floor.
    if (!ground && edges !== 'bounce') return { direction };
    const height = self.position.y.sub(ground ? sampleGround(ground.field, self.position).surface : 0);
    const lowness = float(1).sub(height.div(self.size.mul(LOW)));
    const climb = height.lt(0).select(0, lowness.max(0).mul(STEEPEST).mul(self.freedom.y));
    return { direction: direction.add(vec3(0, climb.mul(direction.length()), 0)) };
  },
});
