import { bool, defineNode, float, input, Random, saltOf, self, world } from '../../src/sdk';
import { ageOf } from '../shared/agents/age';
import { arrangeBirths, type Breeding } from '../shared/agents/births';
import { nameOthers } from '../shared/neighbours/other-party';

/** Of the distance at which two bodies touch. */
const CLEARANCE = 1.05;

export default defineNode({
  type: 'offspring',
  title: 'Offspring',
  help: 'Living agents give birth beside themselves, and pass on every Memory, Gene and Attribute. Wire life into the Species, whose count is then the most alive at once. Gave birth holds on the step on which a child really gets a place, so that the parent can pay for it.',
  formula: 'chance of a birth = Δt / meanWait a step, while when holds and the agent has rested',
  keywords: ['breed', 'reproduce', 'birth', 'hatch', 'child', 'parent', 'divide', 'evolution', 'population', 'inherit'],
  inputs: {
    when: input.bool(true, {
      rate: 'agent',
      help: 'Whether an agent can give birth now, such as when it has the energy.',
    }),
    meanWait: input.amount(5, 's', [0, 60], {
      rate: 'agent',
      help: 'How long, on average, it then waits. At 0 it gives birth at once.',
    }),
    rest: input.amount(0, 's', [0, 30], {
      rate: 'agent',
      help: 'The least time from its own birth to its first child, and between children.',
    }),
    lifetime: input.amount(0, 's', [0, 60], { rate: 'agent', help: '0 means for ever.' }),
    death: input.bool(false, { rate: 'agent', help: 'An agent dies when this holds, such as when it starves.' }),
    startWith: input.count(20, [0, 1000], { rate: 'constant', help: 'How many are alive at the start.' }),
    distance: input.amount(0, 'm', [0, 10], {
      rate: 'agent',
      help: 'From parent to child, unless an obstacle is nearer. At 0 it fits the body.',
    }),
  },
  outputs: { life: 'life', gaveBirth: 'bool', generation: 'float' },
  build({ when, meanWait, rest, lifetime, death, startWith, distance }, context) {
    const gaveBirth = self.birthRule.eq(saltOf(context.key));
    const rested = context.remember('rested', float(0));
    rested.keep(gaveBirth.select(0, rested.value.add(1)));
    const generation = context.remember('generation', float(0));
    generation.passOn(generation.value.add(1));

    const hasRested = rested.value.add(1.5).mul(world.timeStep).gt(rest);
    const isLucky = Random.byStep(context.key).uniform().mul(meanWait).lt(world.timeStep);
    let isTaken = false;
    const breeding: Breeding = {
      key: context.key,
      wants: when.and(hasRested).and(isLucky),
      distance: distance.gt(0).select(distance, self.size.max(self.radius.mul(2 * CLEARANCE))),
      taken: () => void (isTaken = true),
      arrange: arrangeBirths,
    };

    context.afterwards(() => isTaken || context.warn("Nobody is born until its life is wired into a Species' life."));
    context.warn('This is off, so nobody gives birth. Turn it on, or wire a condition in.', {
      input: 'when',
      when: when.not(),
      fix: 'reset',
    });
    context.warn('Agents die before they have rested, so nobody gives birth. Make this shorter than lifetime.', {
      input: 'rest',
      when: lifetime.gt(0).and(rest.gt(lifetime)),
    });
    const isOld = lifetime.gt(0).and(ageOf(context).add(world.timeStep.mul(1.5)).gt(lifetime));
    const life = {
      startsAlive: self.id.lt(startWith),
      birth: () => bool(false),
      death: death.or(isOld),
      breeding,
      blame: nameOthers,
    };
    return { life, gaveBirth, generation: generation.value };
  },
});
