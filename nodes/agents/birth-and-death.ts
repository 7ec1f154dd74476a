import { defineNode, input, Random, self, world } from '../../src/sdk';
import { nameOthers } from '../shared/neighbours/other-party';

export default defineNode({
  type: 'birth-and-death',
  title: 'Birth and Death',
  help: 'Removes agents, and fills their empty places again from the spawn region. The dead are not drawn and are nobody\'s neighbour. Each death is reported as "died".',
  formula: 'chance of a birth in an empty place = birthRate × Δt a step',
  keywords: ['life', 'kill', 'die', 'eaten', 'respawn', 'population', 'despawn'],
  inputs: {
    death: input.bool(false, { rate: 'agent', help: 'An agent dies when this holds.' }),
    birthRate: input.amount(0, '/s', [0, 5], {
      rate: 'agent',
      isReadBeforeBirth: true,
      help: 'The chance a second that an empty place is filled.',
    }),
    startWith: input.float(-1, {
      integer: true,
      min: -1,
      range: [-1, 1000],
      rate: 'constant',
      help: 'How many are alive at the start. −1 means all, unless another rule of life says how many.',
    }),
  },
  outputs: { life: 'life' },
  build({ death, birthRate, startWith }, context) {
    const isBorn = Random.byStep(context.key).uniform().lt(birthRate.mul(world.timeStep));
    const isStartUnsaid = startWith.lt(0);
    return {
      life: {
        startsAlive: isStartUnsaid.or(self.id.lt(startWith)),
        isStartUnsaid,
        birth: () => isBorn,
        death,
        blame: nameOthers,
      },
    };
  },
});
