import { defineNode, input } from '../../src/sdk';
import { readCurve } from '../shared/maths/curve';

export default defineNode({
  type: 'curve',
  title: 'Curve',
  help: 'Reshapes a number by a curve that you draw. Beyond its ends the curve stays level.',
  formula: 'result = curve(value)',
  keywords: ['response', 'lookup', 'remap', 'falloff', 'ramp', 'function'],
  inputs: {
    value: input.float(0),
    points: input.curve([
      [0, 0],
      [0.5, 0.8],
      [1, 1],
    ]),
  },
  outputs: { result: 'float' },
  build: ({ value, points }, context) => ({ result: readCurve(points, context).at(value) }),
});
