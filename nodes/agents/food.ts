import { countOf, defineNode, input, neighbourSet, neighbourValue, player, self, vec3 } from '../../src/sdk';
import type { Bool, Float } from '../../src/sdk';
import { checkFood } from '../shared/agents/food-checks';
import { nearestIn } from '../shared/neighbours/nearest';
import { remainder } from '../shared/maths/whole-numbers';
import { DROP_FOOD } from '../shared/agents/drop-food';
import { nameOthers } from '../shared/neighbours/other-party';

export default defineNode({
  type: 'food',
  title: 'Food',
  help: 'Makes one species the food of others. Wire life and spawn into the food\'s Species, and the player drops a piece with F. The nearest hungry eater in reach takes a piece, which vanishes and is reported as "ate". Eaten is how many it takes on this step.',
  formula: 'a piece goes to the nearest hungry eater within reach, and to no other',
  keywords: ['eat', 'snack', 'feed', 'drop', 'prey', 'predator', 'hunt', 'forage', 'pick up', 'game'],
  actions: [DROP_FOOD],
  inputs: {
    food: input.many('species', { help: 'The Species of the pieces. Its count is the most that can lie about.' }),
    eaters: input.many('species', { help: "The Species that eat them. Unwired, the food's own species." }),
    hungry: input.bool(true, { rate: 'agent', isWorkedOutBy: 'eaters', help: 'Whether an eater would eat now.' }),
    reach: input.amount(0.6, 'm', [0, 5], { rate: 'constant', help: 'How near an eater must come.' }),
    range: input.amount(40, 'm', [0, 100], { rate: 'agent', help: 'How far an eater sees food.' }),
    startWith: input.count(0, [0, 200], { rate: 'constant', help: 'How many pieces lie about at the start.' }),
    droppable: input.bool(true, {
      rate: 'constant',
      help: 'Whether F drops a piece. Turn it off for prey that breeds.',
    }),
  },
  outputs: {
    position: 'vec3',
    mover: 'mover',
    found: 'bool',
    ate: 'bool',
    life: 'life',
    spawn: 'spawn',
    eaten: 'float',
  },
  build({ food, eaters, hungry, reach, range, startWith, droppable }, context) {
    const [pieces, mouths] = [food.length > 0 ? food : 'own', eaters.length > 0 ? eaters : 'own'] as const;
    // Nobody writes another agent: each piece names its eater, and the eater reads that on the same step.
    const name = vec3(self.id, self.salt.bitAnd(0xffffff).toFloat(), 1);
    const around = neighbourSet(mouths, reach);
    const claim = neighbourValue(around, hungry.select(name, vec3(0)));
    const winner = nearestIn(around, claim, claim.z.gt(0));
    // The eater looks a little further, so that rounding cannot hide a piece that has named it.
    const beside = neighbourSet(pieces, reach.mul(1.01).add(0.01));
    const mismatch = neighbourValue(beside, winner.value).sub(name);
    const eaten = countOf(beside, mismatch.dot(mismatch).eq(0));
    const ate = eaten.gt(0);

    const { offset, id } = nearestIn(neighbourSet(pieces, range), vec3(0));
    const position = self.position.add(offset);
    const found = id.ge(0);
    const birth = (places: Float): Bool => {
      const behind = DROP_FOOD.count.toFloat().add(startWith).sub(self.id);
      return DROP_FOOD.now.and(droppable).and(remainder(behind, places).lt(0.5));
    };
    const isStartUnsaid = startWith.eq(0);
    const life = {
      startsAlive: self.id.lt(startWith),
      isStartUnsaid,
      birth,
      death: winner.id.ge(0),
      blame: nameOthers,
    };
    const spawn = { position: player.position, velocity: vec3(0) };
    context.afterwards(() => {
      // A piece that does not vanish would be reported on every step.
      if (context.speciesAmong().some(({ wired }) => wired?.life.includes(life))) context.count('ate', eaten, eaters);
      else context.event('ate', ate, eaters);
    });
    nameOthers('ate', [ate], context);
    checkFood({ food, eaters, life, spawn, droppable }, context);
    return {
      position,
      mover: { position, velocity: vec3(0), present: found },
      found,
      ate,
      eaten,
      life,
      spawn,
    };
  },
});
