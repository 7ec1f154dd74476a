import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'attribute',
  title: 'Attribute',
  help: 'A number for each agent, from the column of this name in a start file.',
  keywords: ['csv', 'column', 'individual'],
  inputs: {
    name: input.text('value'),
    fallback: input.float(0, { rate: 'agent', help: 'For agents that no start file gave a value.' }),
  },
  outputs: { value: 'float' },
  build: ({ name, fallback }, context) => ({ value: context.attribute(name, fallback) }),
});
