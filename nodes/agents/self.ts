import { defineNode, self } from '../../src/sdk';
import { rightOf } from '../shared/agents/pose';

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
    const level = rightOf(self.facing);
    const across = level.sub(self.heading.mul(level.dot(self.heading))).unit();
    const above = across.cross(self.heading);
    const [cos, sin] = [self.bank.cos(), self.bank.sin()];
    return { ...self, right: across.mul(cos).sub(above.mul(sin)), up: above.mul(cos).add(across.mul(sin)) };
  },
});
