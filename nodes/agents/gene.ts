import { defineNode, input, Random } from '../../src/sdk';

export default defineNode({
  type: 'gene',
  title: 'Gene',
  help: 'A number that an agent keeps for life, and passes on to its Offspring with a random change. Wire it into what it should decide, and into a Histogram to watch it evolve.',
  formula: 'child = parent + mutation × a normal random number, kept between low and high',
  keywords: ['trait', 'evolve', 'evolution', 'mutation', 'inherit', 'heredity', 'selection', 'genome'],
  inputs: {
    start: input.float(1, { range: [0, 10], rate: 'agent', help: 'For agents that have no parent.' }),
    mutation: input.float(0.1, {
      min: 0,
      range: [0, 1],
      rate: 'agent',
      isEssential: true,
      whenIdle: 'Only a species that has an Offspring node in its life passes genes on.',
      help: 'The standard deviation of the change from parent to child.',
    }),
    low: input.float(0, { range: [0, 10], rate: 'agent' }),
    high: input.float(100, { range: [0, 100], rate: 'agent' }),
  },
  outputs: { value: 'float' },
  build({ start, mutation, low, high }, context) {
    const gene = context.remember('value', start.clamp(low, high));
    context.offer(gene.value);
    gene.passOn(gene.value.add(Random.byStep(context.key).normal().mul(mutation)).clamp(low, high));
    context.warn('This lies outside low and high, so agents start at the nearer of those.', {
      input: 'start',
      when: low.lt(high).and(start.lt(low).or(start.gt(high))),
    });
    context.warn('This is not above low, so the gene cannot change.', { input: 'high', when: high.le(low) });
    return { value: gene.value };
  },
});
