import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'arctangent',
  title: 'Arctangent',
  help: 'The angle of the point (x, y) from the x axis, in degrees between −180 and 180. That of (0, 0) is 0.',
  formula: 'atan2(y, x)',
  keywords: ['atan2', 'arctan', 'inverse tangent', 'trigonometry'],
  inputs: { y: input.float(0), x: input.float(1) },
  outputs: { angle: 'float' },
  build: ({ y, x }) => ({ angle: y.atan2(x).mul(180 / Math.PI) }),
});
