import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'ramp',
  title: 'Ramp',
  help: 'Rises in a straight line from 0 at start to 1 at end, and stays there. Start may be above end.',
  formula: 'clamp((value − start) / (end − start), 0, 1)',
  keywords: ['inverse lerp', 'falloff', 'map range', 'fade'],
  inputs: { value: input.float(0), start: input.float(0), end: input.float(1) },
  outputs: { result: 'float' },
  build: ({ value, start, end }) => ({ result: value.sub(start).div(end.sub(start)).saturate() }),
});
