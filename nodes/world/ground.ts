import { defineNode, float, input, ownGround, sampleGround, self, slopeOf, vec3 } from '../../src/sdk';

export default defineNode({
  type: 'ground',
  title: 'Ground',
  help: 'The terrain below a point. With no Terrain in the graph, it is level at height 0.',
  formula: 'altitude = y − height;  slope in degrees;  water is a depth;  forest and road run from 0 to 1',
  keywords: ['height', 'altitude', 'slope', 'water', 'terrain'],
  readsGround: true,
  inputs: { position: input.optional('vec3', { unit: 'm', help: "Unwired, the agent's own." }) },
  outputs: {
    height: 'float',
    altitude: 'float',
    normal: 'vec3',
    water: 'float',
    forest: 'float',
    road: 'float',
    slope: 'float',
  },
  build({ position = self.position }, { ground }) {
    const none = float(0);
    const below = ground
      ? sampleGround(position.rate === 'agent' ? ownGround(ground) : ground.field, position)
      : { height: none, normal: vec3(0, 1, 0), water: none, forest: none, road: none };
    return { ...below, slope: slopeOf(below.normal), altitude: position.y.sub(below.height) };
  },
});
