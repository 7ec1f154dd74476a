import { defineNode, self } from '../../src/sdk';

export default defineNode({
  type: 'self',
  title: 'Self',
  help: 'The agent that is being steered, as it was on the step before.',
  keywords: ['agent', 'me', 'position', 'velocity', 'speed', 'heading'],
  inputs: {},
  outputs: {
    position: 'vec3',
    velocity: 'vec3',
    speed: 'float',
    heading: 'vec3',
    maxSpeed: 'float',
    size: 'float',
    id: 'float',
    mass: 'float',
  },
  build: () => self,
});
