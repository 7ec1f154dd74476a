import { defineNode, input } from '../../src/sdk';
import { nameOthers } from '../shared/neighbours/other-party';

export default defineNode({
  type: 'event',
  role: 'reporter',
  title: 'Event',
  help: 'Tells the host each time that a condition turns true for an agent. Wire it into the events of a Species, or into anything that feeds one.',
  formula: 'reported where when holds and did not on the step before',
  keywords: ['report', 'signal', 'trigger', 'notify', 'count', 'callback'],
  inputs: { name: input.text('event'), when: input.bool(false, { rate: 'agent', isNeeded: true }) },
  outputs: { happening: 'bool' },
  build({ name, when }, context) {
    context.event(name, when);
    nameOthers(name, [when], context);
    return { happening: when };
  },
});
