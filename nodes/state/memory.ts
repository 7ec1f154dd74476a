import { defineNode, input, vec3, type Float } from '../../src/sdk';

export default defineNode({
  type: 'memory',
  title: 'Memory',
  help: 'A number or a vector that each agent keeps from step to step. Its output may be wired round into next.',
  formula: 'value = start at first, and then what next was on the step before',
  keywords: ['state', 'variable', 'remember', 'feedback', 'previous', 'accumulate', 'energy'],
  keepsPositions: true,
  inputs: {
    start: input.number(0, { rate: 'agent', help: 'Give it a vector to remember a vector.' }),
    next: input.delayed('number', { rate: 'agent', help: 'Unwired, it keeps its start.' }),
  },
  outputs: { value: 'number' },
  build({ start, next }, context) {
    const memory = context.remember('value', start);
    context.afterwards(() => {
      const value = next() ?? memory.value;
      if (value.type === 'vec3' && start.type !== 'vec3')
        context.fail('This is a vector, but start is a number. Make start a vector too.', 'next');
      memory.keep(value.type === start.type ? value : vec3(value as Float));
    });
    return { value: memory.value };
  },
});
