import { defineNode, input, self, vec3 } from '../../src/sdk';
import { moverInput } from '../shared/steering/inputs';
import { thePlayer } from '../shared/steering/mover';
import { OTHER_PLAYERS } from '../shared/steering/other-players';

const AT_REST = 0.05;

export default defineNode({
  type: 'track',
  title: 'Track',
  help: 'Where something that moves is, and where it is going to be by the time the agent could get there.',
  formula: 'predicted = offset + velocity × min(distance / maxSpeed, lookAhead)',
  keywords: ['predict', 'lead', 'mover', 'target', 'split'],
  hostValues: [OTHER_PLAYERS],
  inputs: {
    mover: moverInput(),
    lookAhead: input.amount(1, 's', [0, 5], {
      help: 'The furthest ahead that it predicts. At 0 it goes by where the other is now.',
    }),
  },
  outputs: {
    offset: 'vec3',
    predicted: 'vec3',
    distance: 'float',
    position: 'vec3',
    velocity: 'vec3',
    heading: 'vec3',
    present: 'bool',
  },
  build(inputs, context) {
    const { lookAhead, mover = thePlayer(context) } = inputs;
    const offset = mover.position.sub(self.position).mul(self.freedom);
    const velocity = mover.velocity.mul(self.freedom);
    const distance = offset.length();
    const predicted = offset.add(velocity.mul(distance.div(self.maxSpeed).min(lookAhead)));
    // One that stops keeps its heading, so that a formation does not swing round behind it.
    const before = context.remember('heading', vec3(1, 0, 0));
    const heading = velocity.length().gt(AT_REST).select(velocity.unit(), before.value);
    before.keep(heading);
    return { ...mover, offset, predicted, distance, heading };
  },
});
