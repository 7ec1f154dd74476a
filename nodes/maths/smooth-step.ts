import { defineNode, input, smoothStep } from '../../src/sdk';

export default defineNode({
  type: 'smooth-step',
  title: 'Smooth Step',
  help: 'Eases from 0 at start to 1 at end, and stays there.',
  formula: 't² × (3 − 2t), where t = clamp((value − start) / (end − start), 0, 1)',
  keywords: ['ease', 's-curve', 'falloff', 'soft threshold'],
  inputs: { value: input.float(0), start: input.float(0), end: input.float(1) },
  outputs: { result: 'float' },
  build: ({ value, start, end }) => ({ result: smoothStep(start, end, value) }),
});
