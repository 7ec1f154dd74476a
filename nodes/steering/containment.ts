import { defineNode, input, self, smoothStep } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';
import { sidewaysTo } from '../shared/agents/pose';

export default defineNode({
  type: 'containment',
  title: 'Containment',
  help: 'Turns agents back before they leave a box or a sphere.',
  formula: 'weight × the way back inside from p + v × lookAhead, turned aside for agents that cannot stop',
  keywords: ['bounds', 'boundary', 'keep inside', 'fence', 'tank', 'cage', 'edge'],
  inputs: {
    shape: input.choice(['box', 'sphere']),
    centre: input.vector([0, 15, 0], { unit: 'm', isPlace: true }),
    size: input.vector([50, 22, 50], {
      unit: 'm',
      min: 0,
      help: 'From side to side. Unequal sides make the sphere an ellipsoid.',
    }),
    lookAhead: input.amount(0.8, 's', [0, 3], { help: 'It turns this long before it would leave.' }),
    weight: weightInput(6, 30),
  },
  outputs: { force: 'vec3' },
  build({ shape, centre, size, lookAhead, weight }) {
    const half = size.mul(0.5).max(1e-3);
    const ahead = self.position.add(self.velocity.mul(lookAhead)).sub(centre).mul(self.freedom);
    const inside = shape === 'box' ? ahead.clamp(half.neg(), half) : ahead.div(half).limit(1).mul(half);
    const back = inside.sub(ahead);
    const headOn = self.minSpeed.gt(0).select(back.dot(self.heading).neg().max(0), 0);
    // Turning along the nearest wall would lead it deeper into a corner, so when nearly head on it turns for the centre.
    const squareness = smoothStep(0.7, 0.9, back.unit().dot(self.heading).neg());
    const home = centre.sub(self.position).mul(self.freedom).unit();
    const aside = sidewaysTo(home).mul(squareness);
    return { force: back.add(aside.mul(headOn)).mul(weight) };
  },
});
