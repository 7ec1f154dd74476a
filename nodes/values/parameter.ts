import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'parameter',
  role: 'parameter',
  title: 'Parameter',
  help: 'A named number or vector for several inputs to share. It has a slider on the blackboard.',
  keywords: ['slider', 'property', 'blackboard', 'number', 'constant', 'value'],
  inputs: {
    value: input.number(1, { rate: 'constant' }),
    low: input.float(0, { rate: 'constant', isForEditor: true, help: 'The left end of its slider.' }),
    high: input.float(10, { rate: 'constant', isForEditor: true, help: 'The right end of its slider.' }),
    unit: input.text('', { isForEditor: true, help: 'Shown after its value, such as m/s.' }),
    whole: input.bool(false, { rate: 'constant', isForEditor: true, help: 'Its slider stops only at whole numbers.' }),
  },
  outputs: { value: 'number' },
  build: ({ value }) => ({ value }),
});
