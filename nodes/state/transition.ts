import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'transition',
  title: 'Transition',
  help: 'A way from one mode to another, for Modes.',
  formula: 'mode = from, and when holds, and the time in the mode ≥ after',
  keywords: ['state machine', 'change', 'switch', 'trigger', 'rule'],
  inputs: {
    from: input.text('fly', { help: 'The name of a mode, or "any".' }),
    to: input.text('eat'),
    when: input.bool(true, { rate: 'agent' }),
    after: input.amount(2, 's', [0, 30], { rate: 'agent', help: 'The least time to stay in the mode first.' }),
  },
  outputs: { transition: 'transition' },
  build: (transition) => ({ transition }),
});
