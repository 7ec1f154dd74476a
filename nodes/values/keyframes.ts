import { defineNode, input, world } from '../../src/sdk';
import { readCurve } from '../shared/maths/curve';

export default defineNode({
  type: 'keyframes',
  title: 'Keyframes',
  help: 'A number that changes with time, along straight lines between keys.',
  formula: 'value = keys(seconds)',
  keywords: ['animate', 'timeline', 'envelope', 'schedule', 'over time'],
  inputs: {
    keys: input.curve(
      [
        [0, 0],
        [5, 1],
        [10, 0],
      ],
      { help: 'Each is a time in seconds and a value.' },
    ),
    loop: input.bool(true),
  },
  outputs: { value: 'float' },
  build({ keys, loop }, context) {
    const curve = readCurve(keys, context);
    const period = curve.last.sub(curve.first);
    const lapped = world.time.sub(curve.first).div(period).fract().mul(period).add(curve.first);
    return { value: curve.at(loop.select(lapped, world.time)) };
  },
});
