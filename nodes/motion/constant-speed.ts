import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'constant-speed',
  title: 'Constant Speed',
  help: "Holds the speed, so that steering only turns. It stands in for the species' minSpeed and maxSpeed.",
  formula: '|v| = speed',
  keywords: ['fixed speed', 'self-propelled', 'vicsek', 'unit speed'],
  inputs: { speed: input.amount(6, 'm/s', [0, 40], { rate: 'agent' }) },
  outputs: { motion: 'motion' },
  build: ({ speed }) => ({ motion: { speed: speed.max(0) } }),
});
