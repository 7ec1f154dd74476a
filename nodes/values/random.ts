import { defineNode, input, Random, self, vec3, type Float } from '../../src/sdk';

export default defineNode({
  type: 'random',
  title: 'Random',
  help: 'Random numbers and vectors, which the seed fixes. Each agent keeps its own for good, or draws again on every step.',
  formula: 'value is even between low and high;  normal has mean 0 and deviation 1',
  keywords: ['chance', 'dice', 'variation', 'jitter', 'gaussian', 'stochastic'],
  inputs: { per: input.choice(['agent', 'step']), low: input.float(0), high: input.float(1) },
  outputs: { value: 'float', direction: 'vec3', normal: 'float', normalVector: 'vec3' },
  build({ per, low, high }, context) {
    const random = per === 'agent' ? Random.byAgent(context.key) : Random.byStep(context.key);
    const normal = (channel: number): Float => random.fork(channel).normal();
    return {
      value: low.mix(high, random.uniform()),
      direction: random.fork(0).direction(),
      normal: normal(1),
      normalVector: vec3(normal(2), normal(3), normal(4)).mul(self.freedom),
    };
  },
});
