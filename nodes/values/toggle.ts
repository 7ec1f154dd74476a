import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'toggle',
  role: 'parameter',
  title: 'Toggle',
  help: 'A named yes or no, with a switch on the blackboard. As a number it is 1 or 0.',
  keywords: ['switch', 'checkbox', 'boolean', 'blackboard'],
  inputs: { value: input.bool(true, { rate: 'constant' }) },
  outputs: { value: 'bool' },
  build: ({ value }) => ({ value }),
});
