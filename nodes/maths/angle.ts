import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'angle',
  title: 'Angle Between',
  help: 'The angle between two vectors, in degrees. Turn is the one about y from a to b, between −180 and 180.',
  formula: 'angle = atan2(|a × b|, a · b)',
  keywords: ['arccos', 'atan2', 'bearing', 'direction'],
  inputs: { a: input.vector([1, 0, 0]), b: input.vector([1, 0, 0]) },
  outputs: { angle: 'float', turn: 'float' },
  build: ({ a, b }) => ({
    angle: a
      .cross(b)
      .length()
      .atan2(a.dot(b))
      .mul(180 / Math.PI),
    turn: a
      .cross(b)
      .y.atan2(a.flat().dot(b))
      .mul(180 / Math.PI),
  }),
});
