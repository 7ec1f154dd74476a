import { defineNode, input, self, vec3 } from '../../src/sdk';
import { paintedAt, PLACE_INPUT } from '../shared/fields/painting';
import { weightInput } from '../shared/steering/inputs';

export default defineNode({
  type: 'painted-flow',
  title: 'Painted Flow',
  help: 'Steers along strokes that you paint in the viewport, the way that the brush went. Where nothing is painted it leaves agents alone.',
  formula: 'weight × |flow| × (maxSpeed × unit(flow) − v), on the level;  flow is at most 1 long',
  keywords: ['brush', 'paint', 'flow map', 'flow field', 'vector field', 'current', 'comb', 'direct'],
  inputs: {
    picture: input.file('flow', { help: 'A flow map: red runs from −x to x, and green from −z to z.' }),
    weight: weightInput(2),
    position: PLACE_INPUT,
  },
  outputs: { force: 'vec3', flow: 'vec3' },
  build({ picture, weight, position }, context) {
    const [x, z] = paintedAt(picture, 'flow', position, context);
    const flow = vec3(x!, 0, z!).limit(1);
    return { force: flow.mul(self.maxSpeed).sub(self.velocity.flat().mul(flow.length())).mul(weight), flow };
  },
});
