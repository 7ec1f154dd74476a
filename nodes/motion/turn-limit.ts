import { defineNode, input, radians, self, world, type Vec3 } from '../../src/sdk';
import { rightOf } from '../shared/agents/pose';

export default defineNode({
  type: 'turn-limit',
  title: 'Turn Limit',
  help: 'Lets the heading turn no faster than a rate, however hard the agent is steered.',
  formula: 'the angle between one velocity and the next is at most rate × Δt',
  keywords: ['turn rate', 'agility', 'angular speed', 'steering limit', 'vehicle'],
  inputs: { rate: input.amount(120, '°/s', [0, 720], { rate: 'agent' }) },
  outputs: { motion: 'motion' },
  build({ rate }) {
    const most = radians(rate).mul(world.timeStep).clamp(0, Math.PI);
    const turn = (wanted: Vec3): Vec3 => {
      const { heading } = self;
      const speed = wanted.length();
      const ahead = wanted.dot(heading);
      const across = wanted.sub(heading.mul(ahead));
      const isReversal = across.length().le(speed.mul(1e-4));
      const side = isReversal.select(rightOf(self.facing), across.unit());
      const held = heading.mul(most.cos()).add(side.mul(most.sin())).mul(speed);
      // Comparing sines stays exact at small angles, where cosines are all but 1.
      const isTooSharp = across.length().mul(most.cos()).gt(ahead.mul(most.sin())).and(most.lt(Math.PI));
      return isTooSharp.select(held, wanted);
    };
    return { motion: { turn } };
  },
});
