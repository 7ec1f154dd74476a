import { defineNode, input, vec3, type Float, type Numeric } from '../../src/sdk';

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
    child: input.delayed('number', {
      rate: 'agent',
      help: 'What its Offspring start with, as the parent works it out. Unwired, the same as next.',
      whenIdle: 'Only a species that has an Offspring node in its life has children.',
    }),
  },
  outputs: { value: 'number' },
  build({ start, next, child }, context) {
    const memory = context.remember('value', start);
    context.offer(memory.value);
    const fitted = (value: Numeric, name: string): Numeric => {
      if (value.type === 'vec3' && start.type !== 'vec3')
        context.fail('This is a vector, but start is a number. Make start a vector too.', name);
      return value.type === start.type ? value : vec3(value as Float);
    };
    context.afterwards(() => {
      const kept = fitted(next() ?? memory.value, 'next');
      memory.keep(kept);
      const given = child();
      memory.passOn(fitted(given ?? kept, 'child'), given === undefined);
    });
    return { value: memory.value };
  },
});
