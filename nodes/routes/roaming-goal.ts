import { bool, defineNode, input, type Goal } from '../../src/sdk';
import { arrivalInputs, countLegs, groupInputs, spotWithin } from '../shared/routes/goals';

export default defineNode({
  type: 'roaming-goal',
  title: 'Roaming Goal',
  help: 'A random goal in a box for each group. When one member arrives, the whole group gets a new one, as it does when none of them can reach it.',
  formula: 'goal = centre + size × random within ±½',
  keywords: ['random', 'destination', 'wander', 'explore', 'group', 'errands'],
  inputs: {
    centre: input.vector([0, 15, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    size: input.vector([48, 20, 48], { unit: 'm', min: 0, rate: 'constant' }),
    ...arrivalInputs(1.5, 2),
    ...groupInputs(1),
  },
  sizes: { size: 'across' },
  outputs: { goal: 'goal' },
  build(inputs, own) {
    const { centre, size, within, spread } = inputs;
    own.show({ kind: 'spawn', region: { shape: 'box', centre, half: size.mul(0.5) } });
    const pursue: Goal['pursue'] = (context, share) => {
      const { leg, random, settle } = countLegs(inputs, own.key, share, context);
      return {
        centre: centre.add(random.inCube().mul(size).mul(0.5)),
        offset: spotWithin(spread, own.key, leg),
        radius: within,
        isLast: bool(false),
        isOptional: bool(true),
        settle,
      };
    };
    return { goal: { pursue } };
  },
});
