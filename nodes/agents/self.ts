import { defineNode, self } from '../../src/sdk';
import { levelWings } from '../shared/agents/pose';

export default defineNode({
  type: 'self',
  title: 'Self',
  help: 'The agent that is being steered, as it was on the step before. Right and up are its own, and lean with it as it banks.',
  keywords: ['agent', 'me', 'position', 'velocity', 'speed', 'heading', 'wings', 'bank'],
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
    right: 'vec3',
    up: 'vec3',
  },
  build() {
    const { right, up } = levelWings();
    const [cos, sin] = [self.bank.cos(), self.bank.sin()];
    return { ...self, right: right.mul(cos).sub(up.mul(sin)), up: up.mul(cos).add(right.mul(sin)) };
  },
});
