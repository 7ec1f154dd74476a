import { defineGroup, from, input } from '../../src/sdk';

export default defineGroup({
  type: 'smooth',
  title: 'Smooth',
  help: 'Follows a number or a force with a lag, which takes the jitter out of it.',
  formula: 'result ← result + (value − result) × (1 − exp(−Δt / seconds))',
  keywords: ['jitter', 'low pass', 'filter', 'lag', 'ease', 'damp'],
  inputs: {
    value: input.number(0, { rate: 'agent' }),
    seconds: input.amount(0.2, 's', [0, 2], { rate: 'agent', help: 'How long it takes to go 63% of the way.' }),
  },
  outputs: { result: 'number' },
  nodes: {
    in: { type: 'group-input' },
    clock: { type: 'time' },
    lag: { type: 'maximum', inputs: { a: from('in.seconds'), b: 1e-9 } },
    ratio: { type: 'divide', inputs: { a: from('clock.timeStep'), b: from('lag') } },
    decay: { type: 'negate', inputs: { value: from('ratio') } },
    kept: { type: 'exponential', inputs: { value: from('decay') } },
    before: { type: 'memory', inputs: { start: from('in.value'), next: from('eased'), child: from('eased') } },
    eased: { type: 'mix', inputs: { a: from('in.value'), b: from('before'), amount: from('kept') } },
    out: { type: 'group-output', inputs: { result: from('eased') } },
  },
});
