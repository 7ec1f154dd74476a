import { defineNode, input, self } from '../../src/sdk';
import { orderedVelocity } from '../shared/agents/orders';
import { lessDrift, overGround } from '../shared/crowds/drift';
import { steadily } from '../shared/crowds/gait';
import { MOVED_SOLIDS } from '../shared/crowds/moved-solids';
import { avoidCollisions, nearestTo, ORCA_INPUTS, swayed } from '../shared/crowds/orca';
import { Planar } from '../shared/crowds/planar';
import { valuesBehind } from '../shared/maths/values-behind';

export default defineNode({
  type: 'orca',
  title: 'ORCA',
  help: "Turns a preferred velocity into the nearest one that hits no walker and no obstacle. Make its force the Species' only steering.",
  formula: 'the v nearest to velocity in every half-plane of ORCA; in a jam, the v that breaks those of agents least',
  keywords: ['rvo', 'crowd', 'collision avoidance', 'reciprocal', 'velocity obstacle', 'pedestrian', 'safe'],
  hostValues: [MOVED_SOLIDS],
  inputs: {
    velocity: input.vector([1.33, 0, 0], {
      unit: 'm/s',
      isCapped: true,
      rate: 'agent',
      help: 'The one it would like.',
    }),
    ...ORCA_INPUTS,
  },
  outputs: { force: 'vec3', velocity: 'vec3', jammed: 'bool' },
  build(inputs, context) {
    const heedsOrders = context.isInGame && !valuesBehind([inputs.velocity]).has(self.ownGoal);
    const velocity = heedsOrders ? self.hasOrder.select(orderedVelocity(), inputs.velocity) : inputs.velocity;
    const wanted = lessDrift(swayed(overGround(Planar.of(velocity)), inputs, context));
    return avoidCollisions(steadily(nearestTo(wanted)), velocity, inputs, context);
  },
});
