import { defineNode, world } from '../../src/sdk';

export default defineNode({
  type: 'time',
  title: 'Time',
  help: 'The seconds since the start, the steps since the start, and the length of a step.',
  keywords: ['clock', 'frame', 'delta'],
  inputs: {},
  outputs: { seconds: 'float', step: 'float', timeStep: 'float' },
  build: () => ({ seconds: world.time, step: world.step.toFloat(), timeStep: world.timeStep }),
});
