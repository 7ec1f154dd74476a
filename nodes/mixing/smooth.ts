import { defineNode, input, world } from '../../src/sdk';

export default defineNode({
  type: 'smooth',
  title: 'Smooth',
  help: 'Follows a number or a force with a lag, which takes the jitter out of it.',
  formula: 'result ← result + (value − result) × (1 − exp(−Δt / seconds))',
  keywords: ['jitter', 'low pass', 'filter', 'lag', 'ease', 'damp'],
  inputs: {
    value: input.number(0, { rate: 'agent' }),
    seconds: input.float(0.2, {
      unit: 's',
      min: 0,
      range: [0, 2],
      rate: 'agent',
      help: 'How long it takes to go 63% of the way.',
    }),
  },
  outputs: { result: 'number' },
  build({ value, seconds }, context) {
    const before = context.remember('value', value);
    const result = value.mix(before.value, world.timeStep.div(seconds.max(1e-9)).neg().exp());
    before.keep(result);
    return { result };
  },
});
