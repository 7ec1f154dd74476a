import { DEFAULT_NEIGHBOURS, defineNode, input, neighbourIn, self, sumOf } from '../../src/sdk';
import { NEIGHBOURS_INPUT, weightInput, metresInput } from '../shared/inputs';
import { rightOf } from '../shared/pose';

export default defineNode({
  type: 'avoid-agents',
  title: 'Avoid Agents',
  help: 'Predicts which neighbours it would run into, and steps aside in good time. Head on, both keep to their right.',
  formula:
    'weight × maxSpeed × Σ (1 − t / lookAhead) × (1 − miss / distance) × away, where t and miss are the time and the gap of closest approach',
  keywords: ['unaligned collision avoidance', 'predictive', 'dodge', 'pedestrians', 'crossing'],
  inputs: {
    neighbours: NEIGHBOURS_INPUT,
    distance: metresInput(2, 10, 'The gap between middles to pass at.'),
    lookAhead: input.float(2, {
      unit: 's',
      min: 0,
      range: [0, 5],
      help: "It sees no further than its neighbours' radius.",
    }),
    weight: weightInput(6, 20),
  },
  outputs: { force: 'vec3' },
  build({ neighbours = DEFAULT_NEIGHBOURS, distance, lookAhead, weight }) {
    const other = neighbourIn(neighbours);
    const relative = other.velocity.sub(self.velocity);
    const time = other.offset.dot(relative).neg().div(relative.dot(relative));
    const miss = other.offset.add(relative.mul(time));
    const urgency = lookAhead
      .sub(time)
      .div(lookAhead)
      .saturate()
      .mul(distance.sub(miss.length()).div(distance).saturate());
    const away = rightOf(other.direction).mul(0.01).sub(miss).unit();
    const steer = sumOf(neighbours, away.mul(urgency), time.gt(0));
    return { force: steer.limit(1).mul(weight).mul(self.maxSpeed) };
  },
});
