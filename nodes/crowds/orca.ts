import { defineNode, input } from '../../src/sdk';
import { lessDrift, overGround } from '../shared/crowds/drift';
import { MOVED_SOLIDS } from '../shared/crowds/moved-solids';
import { avoidCollisions, nearestTo, ORCA_INPUTS, swayed } from '../shared/crowds/orca';
import { Planar } from '../shared/crowds/planar';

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
    const wanted = lessDrift(swayed(overGround(Planar.of(inputs.velocity)), inputs, context));
    return avoidCollisions(nearestTo(wanted), inputs.velocity, inputs, context);
  },
});
